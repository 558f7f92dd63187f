/* The binary structure of doubles. Nothing here collects. */
#include "double.h"

#include <math.h>

/* How many binary places a finite `x` with a fraction has. */
intptr_t vv_double_places(double x) {
    vv_scaled parts = vv_double_parts(x);
    return -parts.exponent - __builtin_ctzll(parts.significand);
}

/* x * 2^scale. */
double vv_double_scale(double x, intptr_t scale) { return scalbln(x, scale); }
