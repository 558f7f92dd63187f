/* The parts of a double, in binary and in decimal. */
#ifndef VV_NUMBERS_DOUBLE_H
#define VV_NUMBERS_DOUBLE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define VV_DOUBLE_FRACTION_BITS 52
#define VV_DOUBLE_HIDDEN_BIT (UINT64_C(1) << VV_DOUBLE_FRACTION_BITS)

/* The smallest positive double is 2 to this power. */
#define VV_DOUBLE_MIN_EXPONENT (-1074)

/* The number significand * radix^exponent. */
typedef struct {
    uint64_t significand;
    int exponent;
} vv_scaled;

/* The magnitude of a finite double, in radix 2. */
static inline vv_scaled vv_double_parts(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    uint64_t fraction = bits % VV_DOUBLE_HIDDEN_BIT;
    int biased = bits >> VV_DOUBLE_FRACTION_BITS & 0x7ff;
    if (biased == 0)
        return (vv_scaled){fraction, VV_DOUBLE_MIN_EXPONENT};
    return (vv_scaled){VV_DOUBLE_HIDDEN_BIT + fraction, VV_DOUBLE_MIN_EXPONENT + biased - 1};
}

/* 2^exponent, which must be a normal double. */
static inline double vv_power_of_two(int exponent) {
    uint64_t biased = exponent - VV_DOUBLE_MIN_EXPONENT - VV_DOUBLE_FRACTION_BITS + 1;
    uint64_t bits = biased << VV_DOUBLE_FRACTION_BITS;
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Stores the double nearest to a decimal that is not zero, unless that takes exact arithmetic. */
bool vv_nearest_double(vv_scaled decimal, double *result);

/* Of the decimals with fewest digits that read back as the magnitude of `x`, the nearest.
 * `x` is finite and not zero. */
vv_scaled vv_shortest_decimal(double x);

#endif
