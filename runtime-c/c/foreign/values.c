/* The conversions to and from C that generated code does not make inline. None collects. */
#include <errno.h>
#include <string.h>

#include "abi.h"
#include "io/bytes.h"
#include "numbers/integer.h"

uint64_t vv_wide_result;

uint64_t vv_bignum_low_bits(vv_value bignum) {
    vv_integer n = VV_INTEGER(bignum);
    uint64_t magnitude = 0;
    for (intptr_t i = 0; i < n.length && i * VV_LIMB_BITS < 64; i++)
        magnitude |= (uint64_t)n.limbs[i] << i * VV_LIMB_BITS;
    return n.is_negative ? -magnitude : magnitude;
}

uintptr_t vv_address_in(vv_value object) {
    unsigned kind = vv_header_byte(vv_words(object)[0]);
    if (kind == VV_HEADER_POSITIVE_BIGNUM || kind == VV_HEADER_NEGATIVE_BIGNUM)
        return vv_bignum_low_bits(object);
    return (uintptr_t)vv_bytes_of(object);
}

vv_value vv_text_result(const char *text) { return text == NULL ? VV_FALSE : vv_lend_text(text); }

/* Fills a fresh bignum of two limbs with vv_wide_result. */
vv_value vv_take_wide_result(vv_value bignum, intptr_t is_signed) {
    bool is_negative = is_signed && (int64_t)vv_wide_result < 0;
    uint64_t magnitude = is_negative ? -vv_wide_result : vv_wide_result;
    vv_limb *limbs = vv_bignum_limbs(bignum);
    limbs[0] = magnitude;
    limbs[1] = VV_LIMB_BITS == 32 ? magnitude >> 32 : 0;
    return vv_integer_finish(bignum, 2, is_negative);
}

bool vv_buffers_agree(vv_value a, vv_value b) {
    return vv_size_of(a) == vv_size_of(b) &&
           memcmp(vv_bytes_of(a), vv_bytes_of(b), vv_size_of(a)) == 0;
}

intptr_t vv_errno(void) { return errno; }
