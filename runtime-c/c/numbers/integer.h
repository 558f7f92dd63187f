/* One view of an exact integer, fixnum or bignum, as a sign and an array of limbs.
 *
 * Integers are normalized: a bignum has no leading zero limb and lies outside the range of
 * fixnums. Nothing in this folder allocates on the Scheme heap or collects. Only the files named
 * gmp_*.c use GMP, so a program that cannot make a bignum does not link it. */
#ifndef VV_NUMBERS_INTEGER_H
#define VV_NUMBERS_INTEGER_H

#include <limits.h>

#include "../value.h"

/* The same type as GMP's mp_limb_t. */
typedef unsigned long vv_limb;
_Static_assert(sizeof(vv_limb) == VV_WORD_BYTES, "a limb is a word");

#define VV_LIMB_BITS ((intptr_t)(CHAR_BIT * sizeof(vv_limb)))

typedef struct {
    const vv_limb *limbs; /* Least significant first. */
    intptr_t length;      /* Zero has no limbs. */
    bool is_negative;
} vv_integer;

static inline vv_limb *vv_bignum_limbs(vv_value bignum) {
    return (vv_limb *)(vv_words(bignum) + 1);
}

static inline vv_limb vv_magnitude(intptr_t n) { return n < 0 ? -(vv_limb)n : (vv_limb)n; }

/* The view of a fixnum borrows `spare` for its one limb. */
static inline vv_integer vv_integer_view(vv_value value, vv_limb *spare) {
    if (vv_is_fixnum(value)) {
        intptr_t n = vv_fixnum_value(value);
        *spare = vv_magnitude(n);
        return (vv_integer){spare, n != 0, n < 0};
    }
    uintptr_t header = vv_words(value)[0];
    bool is_negative = vv_header_byte(header) == VV_HEADER_NEGATIVE_BIGNUM;
    return (vv_integer){vv_bignum_limbs(value), vv_header_payload(header), is_negative};
}

/* A view that lasts until the end of the enclosing block. */
#define VV_INTEGER(value) vv_integer_view(value, &(vv_limb){0})

/* The normalized integer whose magnitude is in the first `length` limbs of the fresh `bignum`. */
static inline vv_value vv_integer_finish(vv_value bignum, intptr_t length, bool is_negative) {
    const vv_limb *limbs = vv_bignum_limbs(bignum);
    while (length > 0 && limbs[length - 1] == 0)
        length--;
    if (length == 0)
        return vv_fixnum(0);
    if (length == 1 && limbs[0] <= (vv_limb)VV_FIXNUM_MAX + is_negative)
        return vv_fixnum(is_negative ? -(intptr_t)limbs[0] : (intptr_t)limbs[0]);
    unsigned header_byte = is_negative ? VV_HEADER_NEGATIVE_BIGNUM : VV_HEADER_POSITIVE_BIGNUM;
    vv_words(bignum)[0] = vv_header(header_byte, length);
    return bignum;
}

/* -1, 0 or 1 as the magnitude of `a` is below, equal to or above that of `b`. */
static inline int vv_compare_magnitudes(vv_integer a, vv_integer b) {
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    for (intptr_t i = a.length - 1; i >= 0; i--)
        if (a.limbs[i] != b.limbs[i])
            return a.limbs[i] < b.limbs[i] ? -1 : 1;
    return 0;
}

/* The number of bits in the magnitude. */
static inline intptr_t vv_magnitude_bits(vv_integer n) {
    return n.length == 0 ? 0 : n.length * VV_LIMB_BITS - __builtin_clzl(n.limbs[n.length - 1]);
}

/* The double nearest to n * 2^scale, with ties to even. */
double vv_round_to_double(vv_integer n, intptr_t scale);

#endif
