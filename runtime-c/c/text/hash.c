/* Hashes of contents. Each is a non-negative fixnum on every target. None collects. */
#include <string.h>

#include "../abi.h"
#include "bytes.h"
#include "text.h"

enum { HASH_BITS = 27, SEED = 0x2545f491 };

/* The rotation brings the product's high bits, which depend on all of the unit, back down. */
static uint32_t absorb(uint32_t hash, uint32_t unit) {
    return __builtin_rotateleft32((hash ^ unit) * 0xcc9e2d51u, 15);
}

/* A product's low bits ignore its factors' high bits, so take the high bits of one more. */
static intptr_t finish(uint32_t hash) {
    return ((hash ^ hash >> 15) * 0x9e3779b1u) >> (32 - HASH_BITS);
}

/* Four characters as one unit. For narrow text this is a single load. */
[[gnu::always_inline]] static inline uint32_t quad_at(vv_text text, intptr_t at) {
    uint32_t quad = 0;
    for (int i = 0; i < VV_QUAD; i++) {
        quad |= (vv_text_ref(text, at + i) & UINT8_MAX) << 8 * i;
    }
    for (int i = 0; i < VV_QUAD; i++) {
        quad += (vv_text_ref(text, at + i) >> 8) * (0x85ebca6bu >> i);
    }
    return quad;
}

/* Equal texts hash alike, whatever their widths. */
[[gnu::always_inline]] static inline intptr_t hash_text(vv_text text) {
    uint32_t hash = absorb(SEED, text.length);
    if (vv_is_short_run(text.length)) {
        for (int i = 0; i < 4; i++) {
            hash = absorb(hash, quad_at(text, vv_quad_offset(text.length, i)));
        }
    } else if (text.length > VV_SHORT_RUN) {
        for (intptr_t at = 0; at < text.length - VV_QUAD; at += VV_QUAD) {
            hash = absorb(hash, quad_at(text, at));
        }
        hash = absorb(hash, quad_at(text, text.length - VV_QUAD));
    } else {
        for (intptr_t at = 0; at < text.length; at++) {
            hash = absorb(hash, vv_text_ref(text, at));
        }
    }
    return finish(hash);
}

intptr_t vv_bytes_hash(const uint8_t *bytes, intptr_t count) {
    return hash_text((vv_text){(void *)bytes, count, true});
}

intptr_t vv_range_hash(const uint8_t *bytes, intptr_t start, intptr_t end) {
    return vv_bytes_hash(bytes + start, end - start);
}

intptr_t vv_string_hash(vv_value string) {
    vv_text text = vv_text_of(string);
    return text.is_narrow ? vv_bytes_hash(text.data, text.length) : hash_text(text);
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
