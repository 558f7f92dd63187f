/* Integer arithmetic on GMP's limb arrays, straight into `result`, a fresh bignum of the stated
 * length. Operands are fixnums or bignums, and results are normalized. Nothing here collects. */
#include <gmp.h>

#include "gmp_memory.h"
#include "integer.h"

[[gnu::constructor]] static void initialize(void) { vv_check_gmp_allocations(); }

/* Passing the views through memory would cost more than adding short operands. */
[[gnu::always_inline]] static inline vv_value add(vv_value result, vv_integer a, vv_integer b) {
    vv_limb *limbs = vv_bignum_limbs(result);
    bool same_sign = a.is_negative == b.is_negative;
    bool b_is_larger = same_sign ? a.length < b.length : vv_compare_magnitudes(a, b) < 0;
    vv_integer large = b_is_larger ? b : a, small = b_is_larger ? a : b;
    if (same_sign)
        limbs[large.length] = mpn_add(limbs, large.limbs, large.length, small.limbs, small.length);
    else
        limbs[large.length] = mpn_sub(limbs, large.limbs, large.length, small.limbs, small.length);
    return vv_integer_finish(result, large.length + 1, large.is_negative);
}

/* `result` has one limb more than the longer operand. */
vv_value vv_integer_add(vv_value result, vv_value left, vv_value right) {
    return add(result, VV_INTEGER(left), VV_INTEGER(right));
}

/* `result` has one limb more than the longer operand. */
vv_value vv_integer_subtract(vv_value result, vv_value left, vv_value right) {
    vv_integer negated = VV_INTEGER(right);
    negated.is_negative = !negated.is_negative;
    return add(result, VV_INTEGER(left), negated);
}

/* `result` has as many limbs as both operands together. */
vv_value vv_integer_multiply(vv_value result, vv_value left, vv_value right) {
    vv_integer a = VV_INTEGER(left), b = VV_INTEGER(right);
    vv_integer large = a.length < b.length ? b : a, small = a.length < b.length ? a : b;
    vv_limb *limbs = vv_bignum_limbs(result);
    if (small.length == 0)
        return vv_fixnum(0);
    if (small.length == 1)
        limbs[large.length] = mpn_mul_1(limbs, large.limbs, large.length, small.limbs[0]);
    else if (left == right)
        mpn_sqr(limbs, a.limbs, a.length);
    else
        mpn_mul(limbs, large.limbs, large.length, small.limbs, small.length);
    return vv_integer_finish(result, a.length + b.length, a.is_negative != b.is_negative);
}

/* GMP prepares an inverse of the divisor, which two limbs do not repay. */
typedef unsigned _BitInt(2 * VV_LIMB_BITS) double_limb;

static double_limb both_limbs(vv_integer n) {
    return (double_limb)n.limbs[1] << VV_LIMB_BITS | n.limbs[0];
}

/* `result` is as long as the dividend. The divisor is not zero. */
vv_value vv_quotient_by_fixnum(vv_value result, vv_value dividend, intptr_t divisor) {
    vv_integer n = VV_INTEGER(dividend);
    vv_limb *limbs = vv_bignum_limbs(result);
    if (n.length == 2) {
        double_limb quotient = both_limbs(n) / vv_magnitude(divisor);
        limbs[0] = quotient;
        limbs[1] = quotient >> VV_LIMB_BITS;
    } else {
        mpn_divrem_1(limbs, 0, n.limbs, n.length, vv_magnitude(divisor));
    }
    return vv_integer_finish(result, n.length, n.is_negative != (divisor < 0));
}

/* The divisor is not zero. */
intptr_t vv_remainder_by_fixnum(vv_value dividend, intptr_t divisor) {
    vv_integer n = VV_INTEGER(dividend);
    intptr_t rest = n.length == 2 ? (vv_limb)(both_limbs(n) % vv_magnitude(divisor))
                                  : mpn_mod_1(n.limbs, n.length, vv_magnitude(divisor));
    return n.is_negative ? -rest : rest;
}
