/* Bulk operations on strings of either width. None collects. */
#include <string.h>

#include "text.h"

bool vv_string_fits_narrow(vv_value string, intptr_t start, intptr_t end) {
    vv_text text = vv_text_of(string);
    for (intptr_t i = start; i < end; i++) {
        if (vv_text_ref(text, i) > UINT8_MAX) {
            return false;
        }
    }
    return true;
}

/* The ranges may overlap. The characters must fit the width of the destination. */
void vv_string_move(vv_value to_string, intptr_t at, vv_value from_string, intptr_t start,
                    intptr_t count) {
    vv_text to = vv_text_of(to_string);
    vv_text from = vv_text_of(from_string);
    if (to.is_narrow && from.is_narrow) {
        memmove(vv_text_bytes(to) + at, vv_text_bytes(from) + start, count);
    } else if (!to.is_narrow && !from.is_narrow) {
        memmove(vv_text_codes(to) + at, vv_text_codes(from) + start, count * sizeof(uint32_t));
    } else {
        for (intptr_t i = 0; i < count; i++) {
            vv_text_set(to, at + i, vv_text_ref(from, start + i));
        }
    }
}

void vv_string_fill(vv_value string, intptr_t start, intptr_t end, intptr_t code) {
    vv_text text = vv_text_of(string);
    if (text.is_narrow) {
        memset(vv_text_bytes(text) + start, code, end - start);
        return;
    }
    for (intptr_t i = start; i < end; i++) {
        vv_text_codes(text)[i] = code;
    }
}

static intptr_t compare_prefixes(vv_text a, vv_text b, intptr_t count) {
    if (a.is_narrow && b.is_narrow) {
        int order = memcmp(a.data, b.data, count);
        return (order > 0) - (order < 0);
    }
    for (intptr_t i = 0; i < count; i++) {
        if (vv_text_ref(a, i) != vv_text_ref(b, i)) {
            return vv_text_ref(a, i) < vv_text_ref(b, i) ? -1 : 1;
        }
    }
    return 0;
}

/* The strings have the same length. */
bool vv_string_equal(vv_value a_string, vv_value b_string) {
    vv_text a = vv_text_of(a_string);
    return compare_prefixes(a, vv_text_of(b_string), a.length) == 0;
}

/* Negative, zero or positive, by the order of code points. */
intptr_t vv_string_compare(vv_value a_string, vv_value b_string) {
    vv_text a = vv_text_of(a_string);
    vv_text b = vv_text_of(b_string);
    intptr_t order = compare_prefixes(a, b, a.length < b.length ? a.length : b.length);
    return order != 0 ? order : a.length - b.length;
}
