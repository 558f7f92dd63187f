/* The integer operations that need working space, or whose result has no simple length.
 *
 * Each reads its operands where they lie, leaves its result in `staged`, and returns the number
 * of limbs for the bignum that Scheme then passes to vv_take_staged. Nothing here collects. */
#include "gmp_staged.h"

#include <float.h>
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "gmp_memory.h"
#include "integer.h"

/* The stage keeps its memory between operations, up to so many limbs. */
enum { MAX_KEPT_LIMBS = 1 << 16 };

static mpz_t staged;

[[gnu::constructor]] static void initialize_stage(void) {
    vv_check_gmp_allocations();
    mpz_init(staged);
}

static mpz_srcptr borrow(mpz_ptr view, vv_integer n) {
    view->_mp_d = (vv_limb *)n.limbs;
    view->_mp_size = n.is_negative ? -n.length : n.length;
    return view;
}

/* A read-only mpz that lasts until the end of the enclosing block. */
#define MPZ(value) borrow((mpz_t)MPZ_ROINIT_N(NULL, 0), VV_INTEGER(value))

static vv_integer staged_integer(void) {
    return (vv_integer){mpz_limbs_read(staged), mpz_size(staged), mpz_sgn(staged) < 0};
}

static intptr_t staged_length(void) { return mpz_sgn(staged) == 0 ? 1 : mpz_size(staged); }

static void trim_stage(void) {
    if (staged->_mp_alloc > MAX_KEPT_LIMBS)
        mpz_realloc2(staged, 0);
}

vv_value vv_take_staged(vv_value result) {
    vv_integer n = staged_integer();
    memcpy(vv_bignum_limbs(result), n.limbs, n.length * sizeof(vv_limb));
    trim_stage();
    return vv_integer_finish(result, n.length, n.is_negative);
}

/* ---- Arithmetic. The caller has ruled out zero divisors and results that are too large. ---- */

static intptr_t stage(void operation(mpz_ptr, mpz_srcptr, mpz_srcptr), vv_value a, vv_value b) {
    operation(staged, MPZ(a), MPZ(b));
    return staged_length();
}

intptr_t vv_stage_quotient(vv_value a, vv_value b) { return stage(mpz_tdiv_q, a, b); }
intptr_t vv_stage_remainder(vv_value a, vv_value b) { return stage(mpz_tdiv_r, a, b); }
intptr_t vv_stage_gcd(vv_value a, vv_value b) { return stage(mpz_gcd, a, b); }

intptr_t vv_stage_power(vv_value base, intptr_t power) {
    mpz_pow_ui(staged, MPZ(base), power);
    return staged_length();
}

/* Rounds down. `n` is not negative. */
intptr_t vv_stage_root(vv_value n, intptr_t degree) {
    if (degree == 2)
        mpz_sqrt(staged, MPZ(n));
    else
        mpz_root(staged, MPZ(n), degree);
    return staged_length();
}

/* ---- Bits, in two's complement ---- */

intptr_t vv_stage_and(vv_value a, vv_value b) { return stage(mpz_and, a, b); }
intptr_t vv_stage_or(vv_value a, vv_value b) { return stage(mpz_ior, a, b); }
intptr_t vv_stage_xor(vv_value a, vv_value b) { return stage(mpz_xor, a, b); }

intptr_t vv_stage_shift(vv_value n, intptr_t count) {
    if (count >= 0)
        mpz_mul_2exp(staged, MPZ(n), count);
    else
        mpz_fdiv_q_2exp(staged, MPZ(n), -count);
    return staged_length();
}

/* ---- Doubles ---- */

/* `x` is an integer. */
intptr_t vv_stage_double(double x) {
    mpz_set_d(staged, x);
    return staged_length();
}

/* Enough bits that one more, set for a non-zero remainder, settles the rounding to a double. */
enum { ROUNDING_BITS = DBL_MANT_DIG + 3 };

/* Stages |n| / d * 2^scale, rounded down, and tells whether that was exact. */
static bool stage_scaled_ratio(vv_value n, vv_value d, intptr_t scale) {
    mpz_t divisor, rest;
    mpz_inits(divisor, rest, NULL);
    mpz_mul_2exp(staged, MPZ(n), scale > 0 ? scale : 0);
    mpz_abs(staged, staged);
    mpz_mul_2exp(divisor, MPZ(d), scale < 0 ? -scale : 0);
    mpz_tdiv_qr(staged, rest, staged, divisor);
    bool is_exact = mpz_sgn(rest) == 0;
    mpz_clears(divisor, rest, NULL);
    return is_exact;
}

static intptr_t ratio_bits(vv_value n, vv_value d) {
    return vv_magnitude_bits(VV_INTEGER(n)) - vv_magnitude_bits(VV_INTEGER(d));
}

static double round_staged(intptr_t scale, bool is_exact) {
    if (!is_exact)
        mpz_setbit(staged, 0);
    double x = vv_round_to_double(staged_integer(), scale);
    trim_stage();
    return x;
}

/* The double nearest to n / d, for a positive `d`. */
double vv_ratio_to_double(vv_value n, vv_value d) {
    intptr_t scale = ROUNDING_BITS - ratio_bits(n, d);
    double magnitude = round_staged(-scale, stage_scaled_ratio(n, d, scale));
    return VV_INTEGER(n).is_negative ? -magnitude : magnitude;
}

/* The double nearest to the square root of n / d, which is positive and no rational's square. */
double vv_ratio_sqrt(vv_value n, vv_value d) {
    intptr_t scale = ROUNDING_BITS - ratio_bits(n, d) / 2;
    stage_scaled_ratio(n, d, 2 * scale);
    mpz_sqrt(staged, staged);
    return round_staged(-scale, false);
}

/* ---- Text ---- */

intptr_t vv_stage_digits(const uint8_t *text, intptr_t size, int radix, intptr_t zeros) {
    size_t capacity = size + zeros + 1;
    char *digits = vv_gmp_allocate(capacity), *out = digits;
    for (intptr_t i = 0; i < size; i++)
        if (text[i] != '.')
            *out++ = text[i];
    memset(out, '0', zeros);
    out[zeros] = '\0';
    mpz_set_str(staged, digits, radix);
    vv_gmp_free(digits, capacity);
    return staged_length();
}

/* The room that vv_integer_to_text needs, with that for a sign and a NUL. */
intptr_t vv_integer_text_room(vv_value n, intptr_t radix) {
    return mpz_sizeinbase(MPZ(n), radix) + 2;
}

/* Returns the length of the text. */
intptr_t vv_integer_to_text(char *text, vv_value n, intptr_t radix) {
    return strlen(mpz_get_str(text, radix, MPZ(n)));
}
