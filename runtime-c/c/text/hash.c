/* Hashes of contents. Each is a non-negative fixnum on every target. None collects. */
#include <string.h>

#include "../abi.h"
#include "text.h"

enum { HASH_BITS = 27, SEED = 0x2545f491 };

static uint32_t absorb(uint32_t hash, uint32_t unit) { return (hash ^ unit) * 0x01000193u; }

/* A product's low bits ignore its factors' high bits, so take the high bits of one more. */
static intptr_t finish(uint32_t hash) {
    return ((hash ^ hash >> 15) * 0x9e3779b1u) >> (32 - HASH_BITS);
}

intptr_t vv_bytes_hash(const uint8_t *bytes, intptr_t count) {
    uint32_t hash = SEED;
    for (intptr_t i = 0; i < count; i++) {
        hash = absorb(hash, bytes[i]);
    }
    return finish(hash);
}

/* Equal strings hash alike, whatever their widths. */
intptr_t vv_string_hash(vv_value string) {
    vv_text text = vv_text_of(string);
    if (text.is_narrow) {
        return vv_bytes_hash(text.data, text.length);
    }
    uint32_t hash = SEED;
    for (intptr_t i = 0; i < text.length; i++) {
        hash = absorb(hash, vv_text_codes(text)[i]);
    }
    return finish(hash);
}

/* A symbol of the program's text never moves, so its place stands in for its name. */
intptr_t vv_symbol_hash(vv_value symbol) {
    uintptr_t place = (symbol - (uintptr_t)vv_static_data) / VV_WORD_BYTES;
    return place < vv_static_words ? finish(place) : vv_string_hash(vv_words(symbol)[1]);
}

/* Both zeros hash alike, and so do all NaNs. */
intptr_t vv_double_hash(double number) {
    if (number == 0 || number != number) {
        return 0;
    }
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return finish(absorb(finish(bits >> 32), bits));
}

intptr_t vv_bignum_hash(vv_value bignum) {
    const uintptr_t *words = vv_words(bignum);
    return vv_bytes_hash((const uint8_t *)words, (1 + vv_header_payload(words[0])) * VV_WORD_BYTES);
}
