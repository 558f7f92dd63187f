/* The shortest decimal that reads back as a given double, by Giulietti's Schubfach method.
 *
 * The reals that round to a double form an interval. Measured in the largest power of ten that is
 * no wider than it, the interval holds at least one integer and at most one multiple of ten. That
 * multiple is the answer if it exists; otherwise the integer nearest to the double is. Powers of
 * ten rounded up to 128 bits are precise enough to decide every comparison. Nothing collects. */
#include <stdbool.h>

#include "double.h"

typedef unsigned _BitInt(128) uint128;

/* ---- Powers of ten, each computed when first needed, so that they take no room on disk ---- */

enum { MIN_POWER = -292, MAX_POWER = 324 };

/* A binary fraction, most significant word first, wide enough to hold 5^MAX_POWER exactly. */
enum { WIDE_WORDS = 28 };
typedef struct {
    uint32_t words[WIDE_WORDS];
} wide;

static void wide_multiply(wide *n, uint32_t factor) {
    uint64_t carry = 0;
    for (int i = WIDE_WORDS - 1; i >= 0; i--) {
        carry += (uint64_t)n->words[i] * factor;
        n->words[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static void wide_divide(wide *n, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = 0; i < WIDE_WORDS; i++) {
        rest = rest << 32 | n->words[i];
        n->words[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
}

/* The first 128 bits of `n`, rounded up. */
static uint128 wide_leading_bits(wide n) {
    for (; n.words[0] == 0; n.words[WIDE_WORDS - 1] = 0)
        memmove(n.words, n.words + 1, sizeof n.words - sizeof n.words[0]);
    wide_multiply(&n, UINT32_C(1) << __builtin_clz(n.words[0]));
    uint128 bits = 0;
    bool has_more = false;
    for (int i = 0; i < 4; i++)
        bits = bits << 32 | n.words[i];
    for (int i = 4; i < WIDE_WORDS; i++)
        has_more |= n.words[i] != 0;
    return bits + has_more;
}

/* Powers of ten and of five have the same leading bits. */
[[gnu::cold]] static uint128 compute_power_of_ten(int power) {
    wide n = {{0}};
    n.words[power < 0 ? 0 : WIDE_WORDS - 1] = 1;
    for (; power > 0; power--)
        wide_multiply(&n, 5);
    for (; power < 0; power++)
        wide_divide(&n, 5);
    return wide_leading_bits(n);
}

static uint128 power_of_ten(int power) {
    static uint128 known[MAX_POWER - MIN_POWER + 1];
    uint128 *entry = &known[power - MIN_POWER];
    if (*entry == 0)
        *entry = compute_power_of_ten(power);
    return *entry;
}

/* ---- The search ---- */

/* Logarithms in fixed point, precise enough for the exponents of doubles. */
enum {
    LOG_PLACES = 20,
    LOG10_OF_2 = 315653,
    LOG10_OF_FOUR_THIRDS = 131008,
    LOG2_OF_10 = 3483294,
};

/* n * factor / 2^128, made odd if it has a fraction, so that it compares with any even number as
 * the true product would. The lowest bit of the fraction may come from rounding the factor. */
static uint64_t scale(uint64_t n, uint128 factor) {
    uint128 low = (uint128)(uint64_t)factor * n;
    uint128 high = (factor >> 64) * n + (low >> 64);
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
    int shift = binary.exponent + (-exponent * LOG2_OF_10 >> LOG_PLACES) + 1;
    uint128 factor = power_of_ten(-exponent);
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
