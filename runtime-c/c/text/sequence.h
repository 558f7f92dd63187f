/* The UTF-8 form of one character. Nothing here collects. */
#ifndef VV_SEQUENCE_H
#define VV_SEQUENCE_H

#include <stdbool.h>
#include <stdint.h>

enum { VV_REPLACEMENT = 0xfffd, VV_LONGEST_SEQUENCE = 4 };

/* An invalid sequence has the code U+FFFD. It is the longest run of bytes that starts a valid one,
 * or a single byte that starts none. */
typedef struct {
    uint32_t code;
    int size;
    bool is_valid;
    bool is_cut_short; /* Further bytes could complete it. */
} vv_sequence;

static inline vv_sequence vv_decode(const uint8_t *bytes, intptr_t start, intptr_t end) {
    uint8_t lead = bytes[start];
    if (lead >= 0xc2 && lead < 0xe0 && start + 1 < end && (bytes[start + 1] & 0xc0) == 0x80) {
        return (vv_sequence){(lead & 0x1f) << 6 | (bytes[start + 1] & 0x3f), 2, true, false};
    }
    if (lead < 0xc2 || lead > 0xf4) {
        return (vv_sequence){lead < 0x80 ? lead : VV_REPLACEMENT, 1, lead < 0x80, false};
    }
    int size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    /* The second byte's range excludes overlong forms, surrogates and codes past U+10FFFF. */
    uint8_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    uint32_t code = lead & (0x7f >> size);
    for (int i = 1; i < size; i++, low = 0x80, high = 0xbf) {
        if (start + i == end || bytes[start + i] < low || bytes[start + i] > high) {
            return (vv_sequence){VV_REPLACEMENT, i, false, start + i == end};
        }
        code = code << 6 | (bytes[start + i] & 0x3f);
    }
    return (vv_sequence){code, size, true, false};
}

/* Returns the number of bytes stored. */
static inline int vv_encode(uint8_t *to, uint32_t code) {
    if (code < 0x80) {
        to[0] = code;
        return 1;
    }
    if (code < 0x800) {
        to[0] = 0xc0 | code >> 6;
        to[1] = 0x80 | (code & 0x3f);
        return 2;
    }
    int size = code < 0x10000 ? 3 : 4;
    for (int i = size - 1; i > 0; i--, code >>= 6) {
        to[i] = 0x80 | (code & 0x3f);
    }
    to[0] = (uint8_t)(0xff00 >> size) | code;
    return size;
}

#endif
