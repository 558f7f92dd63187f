/* Arrays of bits, least significant first in each word. */
#ifndef VV_GC_BITMAP_H
#define VV_GC_BITMAP_H

#include "pages.h"
#include "value.h"

#define VV_WORD_BITS (8 * VV_WORD_BYTES)
#define VV_ALL_BITS UINTPTR_MAX

/* Every bit starts clear. */
static inline uintptr_t *vv_reserve_bitmap(size_t bit_count) {
    return (uintptr_t *)vv_reserve_pages((bit_count / VV_WORD_BITS + 1) * VV_WORD_BYTES);
}

static inline bool vv_test_bit(const uintptr_t *bitmap, size_t index) {
    return bitmap[index / VV_WORD_BITS] >> index % VV_WORD_BITS & 1;
}

static inline void vv_set_bit(uintptr_t *bitmap, size_t index) {
    bitmap[index / VV_WORD_BITS] |= (uintptr_t)1 << index % VV_WORD_BITS;
}

/* `bits` is not zero. */
static inline unsigned vv_lowest_bit(uintptr_t bits) { return __builtin_ctzl(bits); }

/* `count` is at least one. */
static inline void vv_set_bits(uintptr_t *bitmap, size_t first, size_t count) {
    size_t last = first + count - 1;
    uintptr_t *word = &bitmap[first / VV_WORD_BITS];
    uintptr_t *last_word = &bitmap[last / VV_WORD_BITS];
    uintptr_t bits = VV_ALL_BITS << first % VV_WORD_BITS;
    for (; word < last_word; word++) {
        *word |= bits;
        bits = VV_ALL_BITS;
    }
    *word |= bits & VV_ALL_BITS >> (VV_WORD_BITS - 1 - last % VV_WORD_BITS);
}

/* The first index from `start` whose bit is `wanted`, or `end` if there is none before it. */
static inline size_t vv_find_bit(const uintptr_t *bitmap, size_t start, size_t end, bool wanted) {
    uintptr_t flip = wanted ? 0 : VV_ALL_BITS;
    for (size_t index = start; index < end; index = vv_round_up(index + 1, VV_WORD_BITS)) {
        uintptr_t bits = (bitmap[index / VV_WORD_BITS] ^ flip) >> index % VV_WORD_BITS;
        if (bits != 0) {
            index += vv_lowest_bit(bits);
            return index < end ? index : end;
        }
    }
    return end;
}

#endif
