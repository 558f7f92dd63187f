/* Runs of bytes, as in bytevectors and narrow strings. Nothing here collects.
 *
 * Most runs are short, and a loop over one spends its time on mispredicting the end. So a run of
 * 4 to 15 bytes is handled as four quads, which overlap as far as they must, with no branch. */
#ifndef VV_TEXT_BYTES_H
#define VV_TEXT_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { VV_QUAD = 4, VV_SHORT_RUN = 4 * VV_QUAD - 1 };

/* The offset of quad `index`, from 0 to 3, in a short run that holds at least one. */
static inline intptr_t vv_quad_offset(intptr_t count, int index) {
    intptr_t inset = index == 1 || index == 2 ? (uintptr_t)count / (2 * VV_QUAD) * VV_QUAD : 0;
    return index < 2 ? inset : count - VV_QUAD - inset;
}

static inline bool vv_is_short_run(intptr_t count) {
    return count >= VV_QUAD && count <= VV_SHORT_RUN;
}

static inline uint32_t vv_load_quad(const uint8_t *bytes, intptr_t count, int index) {
    uint32_t quad;
    memcpy(&quad, bytes + vv_quad_offset(count, index), VV_QUAD);
    return quad;
}

/* The runs may overlap. */
static inline void vv_move_run(uint8_t *to, const uint8_t *from, intptr_t count) {
    if (vv_is_short_run(count)) {
        uint32_t quads[4];
        for (int i = 0; i < 4; i++)
            quads[i] = vv_load_quad(from, count, i);
        for (int i = 0; i < 4; i++)
            memcpy(to + vv_quad_offset(count, i), &quads[i], VV_QUAD);
    } else if (count > VV_SHORT_RUN) {
        memmove(to, from, count);
    } else if (count > 0) {
        uint8_t first = from[0], middle = from[count / 2], last = from[count - 1];
        to[0] = first;
        to[count / 2] = middle;
        to[count - 1] = last;
    }
}

static inline bool vv_runs_are_equal(const uint8_t *a, const uint8_t *b, intptr_t count) {
    if (!vv_is_short_run(count))
        return memcmp(a, b, count) == 0;
    uint32_t difference = 0;
    for (int i = 0; i < 4; i++)
        difference |= vv_load_quad(a, count, i) ^ vv_load_quad(b, count, i);
    return difference == 0;
}

static inline bool vv_run_is_ascii(const uint8_t *bytes, intptr_t count) {
    uint32_t bits = 0;
    if (vv_is_short_run(count)) {
        for (int i = 0; i < 4; i++)
            bits |= vv_load_quad(bytes, count, i);
    } else if (count > VV_SHORT_RUN) {
        uint64_t eight, all = 0;
        for (intptr_t at = 0; at < count - 8; at += 8, all |= eight)
            memcpy(&eight, bytes + at, 8);
        memcpy(&eight, bytes + count - 8, 8);
        bits = (all | eight) | (all | eight) >> 32;
    } else if (count > 0) {
        bits = bytes[0] | bytes[count / 2] | bytes[count - 1];
    }
    return (bits & 0x80808080) == 0;
}

#endif
