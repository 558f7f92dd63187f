/* The operations on exact integers that make no bignum. None collects. */
#include "integer.h"

#include <float.h>
#include <math.h>

#include "double.h"

/* -1, 0 or 1 as `left` is below, equal to or above `right`. */
intptr_t vv_integer_compare(vv_value left, vv_value right) {
    vv_integer a = VV_INTEGER(left), b = VV_INTEGER(right);
    if (a.is_negative != b.is_negative)
        return a.is_negative ? -1 : 1;
    return a.is_negative ? vv_compare_magnitudes(b, a) : vv_compare_magnitudes(a, b);
}

intptr_t vv_integer_bits(vv_value n) { return vv_magnitude_bits(VV_INTEGER(n)); }

bool vv_bignum_is_odd(vv_value n) { return vv_bignum_limbs(n)[0] & 1; }

/* Stein's algorithm, after one division that brings the operands to the same size. */
intptr_t vv_fixnum_gcd(intptr_t left, intptr_t right) {
    vv_limb a = vv_magnitude(left), b = vv_magnitude(right);
    vv_limb small = a < b ? a : b, large = a < b ? b : a;
    if (small == 0)
        return large;
    intptr_t odd = small, other = large % small;
    int shared_twos = __builtin_ctzl(odd | other);
    if (other == 0)
        return small;
    odd >>= __builtin_ctzl(odd);
    other >>= __builtin_ctzl(other);
    /* Counting the zeros of the signed difference need not wait for its magnitude. */
    for (intptr_t difference; (difference = other - odd) != 0;) {
        odd = other < odd ? other : odd;
        other = vv_magnitude(difference) >> __builtin_ctzl(difference);
    }
    return odd << shared_twos;
}

/* The first 64 bits of the magnitude. The last is also set if any later bit is. */
static uint64_t leading_bits(vv_integer n) {
    uint64_t bits = 0;
    intptr_t room = 64;
    intptr_t width = vv_magnitude_bits(n) - (n.length - 1) * VV_LIMB_BITS;
    for (intptr_t i = n.length - 1; i >= 0; i--, width = VV_LIMB_BITS) {
        intptr_t taken = width < room ? width : room;
        intptr_t dropped = width - taken;
        room -= taken;
        if (taken > 0)
            bits |= (uint64_t)(n.limbs[i] >> dropped) << room;
        if (dropped > 0 && n.limbs[i] << (VV_LIMB_BITS - dropped) != 0)
            return bits | 1;
    }
    return bits;
}

static double round_magnitude(vv_integer n, intptr_t scale) {
    intptr_t exponent = vv_magnitude_bits(n) + scale;
    /* A subnormal result keeps fewer bits. */
    intptr_t precision = exponent - VV_DOUBLE_MIN_EXPONENT;
    if (n.length == 0 || precision < 0)
        return 0.0;
    if (exponent > DBL_MAX_EXP)
        return INFINITY;
    if (precision > DBL_MANT_DIG)
        precision = DBL_MANT_DIG;

    const uint64_t half = UINT64_C(1) << 63;
    uint64_t bits = leading_bits(n);
    uint64_t kept = precision == 0 ? 0 : bits >> (64 - precision);
    uint64_t rest = bits << precision;
    if (rest > half || (rest == half && kept % 2 == 1))
        kept++;
    intptr_t place = exponent - precision;
    return place < DBL_MIN_EXP ? ldexp(kept, place) : (int64_t)kept * vv_power_of_two(place);
}

double vv_round_to_double(vv_integer n, intptr_t scale) {
    double magnitude = round_magnitude(n, scale);
    return n.is_negative ? -magnitude : magnitude;
}

double vv_integer_to_double(vv_value n, intptr_t scale) {
    return vv_round_to_double(VV_INTEGER(n), scale);
}
