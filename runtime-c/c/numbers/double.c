/* Operations on doubles that are no direct call to the C library. None collects. */
#include "double.h"

#include <math.h>

/* How many binary places a finite `x` with a fraction has. */
intptr_t vv_double_places(double x) {
    vv_scaled parts = vv_double_parts(x);
    return -parts.exponent - __builtin_ctzll(parts.significand);
}

/* x * 2^scale. */
double vv_double_scale(double x, intptr_t scale) { return scalbln(x, scale); }

/* The sign and the last three bits of the integer nearest to n / d. */
intptr_t vv_double_quotient_bits(double n, double d) {
    /* The remquo of 32-bit x86 loses a bit under emulation. */
    double quotient = round(fmod(n, 8 * d) / d - remainder(n, d) / d);
    return isfinite(quotient) ? (intptr_t)quotient % 8 : 0;
}

double vv_first_bessel(intptr_t order, double x) { return jn(order, x); }

double vv_second_bessel(intptr_t order, double x) { return yn(order, x); }
