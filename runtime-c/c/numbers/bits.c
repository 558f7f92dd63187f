/* Questions about an exact integer as a string of bits in two's complement. None collects.
 *
 * Negation leaves the bits up to the first set one as they are, and inverts those above it. */
#include "integer.h"

/* `n` is not zero. */
static intptr_t first_set_bit(vv_integer n) {
    intptr_t i = 0;
    while (n.limbs[i] == 0)
        i++;
    return i * VV_LIMB_BITS + __builtin_ctzl(n.limbs[i]);
}

/* -1 for zero. */
intptr_t vv_integer_first_set_bit(vv_value value) {
    vv_integer n = VV_INTEGER(value);
    return n.length == 0 ? -1 : first_set_bit(n);
}

bool vv_integer_has_bit(vv_value value, intptr_t index) {
    vv_integer n = VV_INTEGER(value);
    intptr_t i = index / VV_LIMB_BITS;
    bool in_magnitude = i < n.length && (n.limbs[i] >> index % VV_LIMB_BITS & 1);
    return in_magnitude != (n.is_negative && index > first_set_bit(n));
}

/* The number of bits that differ from the sign. */
intptr_t vv_integer_bit_count(vv_value value) {
    vv_integer n = VV_INTEGER(value);
    intptr_t count = n.is_negative ? first_set_bit(n) - 1 : 0;
    for (intptr_t i = 0; i < n.length; i++)
        count += __builtin_popcountl(n.limbs[i]);
    return count;
}

/* The number of bits below the endless copies of the sign. */
intptr_t vv_integer_length(vv_value value) {
    vv_integer n = VV_INTEGER(value);
    intptr_t bits = vv_magnitude_bits(n);
    return n.is_negative && first_set_bit(n) == bits - 1 ? bits - 1 : bits;
}

/* As many of the lowest bits as a positive fixnum holds. */
intptr_t vv_integer_low_bits(vv_value value) {
    vv_integer n = VV_INTEGER(value);
    return (n.is_negative ? -n.limbs[0] : n.limbs[0]) & VV_FIXNUM_MAX;
}
