/* The shortest decimal that reads back as a given double, by Giulietti's Schubfach method.
 *
 * The reals that round to a double form an interval. Measured in the largest power of ten that is
 * no wider than it, the interval holds at least one integer and at most one multiple of ten. That
 * multiple is the answer if it exists; otherwise the integer nearest to the double is. Powers of
 * ten rounded up to 128 bits are precise enough to decide every comparison. Nothing collects. */
#include <stdbool.h>

#include "double.h"
#include "powers_of_ten.h"

/* Logarithms in fixed point, precise enough for the exponents of doubles. */
enum {
    LOG_PLACES = 20,
    LOG10_OF_2 = 315653,
    LOG10_OF_FOUR_THIRDS = 131008,
};

/* n * factor / 2^128, made odd if it has a fraction, so that it compares with any even number as
 * the true product would. The lowest bit of the fraction may come from rounding the factor. */
static uint64_t scale(uint64_t n, vv_uint128 factor) {
    vv_uint128 low = (vv_uint128)(uint64_t)factor * n;
    vv_uint128 high = (factor >> 64) * n + (low >> 64);
    return (uint64_t)(high >> 64) | ((uint64_t)high > 1);
}

/* A double and the closed interval that rounds to it, in quarters of 10^exponent. */
typedef struct {
    uint64_t low, value, high;
    int exponent;
} interval;

static interval rounding_interval(vv_scaled binary) {
    /* Below a power of two, doubles are twice as dense. */
    bool is_lopsided =
        binary.significand == VV_DOUBLE_HIDDEN_BIT && binary.exponent > VV_DOUBLE_MIN_EXPONENT;
    /* A tie rounds to the even significand. */
    bool excludes_ends = binary.significand % 2 == 1;

    int log_of_width = binary.exponent * LOG10_OF_2 - (is_lopsided ? LOG10_OF_FOUR_THIRDS : 0);
    int exponent = log_of_width >> LOG_PLACES;
    int shift = binary.exponent + vv_log2_of_power_of_ten(-exponent) + 1;
    vv_uint128 factor = vv_power_of_ten(-exponent);
    uint64_t quarters = 4 * binary.significand;
    return (interval){
        .low = scale((quarters - (is_lopsided ? 1 : 2)) << shift, factor) + excludes_ends,
        .value = scale(quarters << shift, factor),
        .high = scale((quarters + 2) << shift, factor) - excludes_ends,
        .exponent = exponent,
    };
}

static bool contains(interval range, uint64_t n) {
    return range.low <= 4 * n && 4 * n <= range.high;
}

static uint64_t best_integer(interval range) {
    uint64_t below = range.value / 4, above = below + 1;
    if (below >= 10) {
        uint64_t tens = below - below % 10;
        if (contains(range, tens))
            return tens;
        if (contains(range, tens + 10))
            return tens + 10;
    }
    if (!contains(range, above))
        return below;
    if (!contains(range, below))
        return above;
    uint64_t middle = 4 * below + 2;
    if (range.value == middle)
        return below % 2 == 0 ? below : above;
    return range.value < middle ? below : above;
}

vv_scaled vv_shortest_decimal(double x) {
    interval range = rounding_interval(vv_double_parts(x));
    vv_scaled decimal = {best_integer(range), range.exponent};
    while (decimal.significand % 10 == 0) {
        decimal.significand /= 10;
        decimal.exponent++;
    }
    return decimal;
}
