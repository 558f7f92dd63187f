/* Bulk operations on vectors of bare doubles. None collects. */
#include <string.h>

#include "abi.h"

static double *elements_of(vv_value vector) {
    return (double *)((char *)vv_words(vector) + VV_FLONUM_OFFSET);
}

void vv_doubles_fill(vv_value vector, double fill) {
    size_t length = vv_header_payload(vv_words(vector)[0]);
    double *elements = elements_of(vector);
    for (size_t i = 0; i < length; i++)
        elements[i] = fill;
}

void vv_doubles_move(vv_value to, intptr_t at, vv_value from, intptr_t start, intptr_t count) {
    memmove(elements_of(to) + at, elements_of(from) + start, count * sizeof(double));
}
