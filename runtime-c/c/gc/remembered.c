/* A set has a bit for each slot, and a log of the bitmap's words that are not zero. So a slot is
 * recorded once however often it is written, and a collection visits only what was written. */
#include "gc/remembered.h"

#include <string.h>
#include <sys/param.h>

#include "gc/bitmap.h"
#include "gc/spaces.h"
#include "gc/worklist.h"

#define PREFETCH_WORDS 4

typedef struct {
    vv_range slots;
    uintptr_t *bitmap;
    vv_worklist dirty_words;
} slot_set;

static slot_set old_slots;
static slot_set static_slots;

static slot_set empty_set(vv_range slots) {
    return (slot_set){
        .slots = slots,
        .bitmap = vv_reserve_bitmap(vv_range_bytes(slots) / VV_WORD_BYTES),
    };
}

void vv_remembered_initialize(void) {
    old_slots = empty_set(vv_spaces.old);
    static_slots = empty_set(vv_static_range());
}

static bool covers(const slot_set *set, const vv_value *slot) {
    return vv_range_contains(set->slots, (uintptr_t)slot);
}

static size_t index_of(const slot_set *set, const vv_value *slot) {
    return slot - (vv_value *)set->slots.start;
}

/* Out of line, so that the barrier's usual path saves no registers. */
static __attribute__((noinline)) void log_dirty_word(slot_set *set, size_t word) {
    vv_push(&set->dirty_words, word);
}

static inline void add_bits(slot_set *set, size_t word, uintptr_t bits) {
    uintptr_t before = set->bitmap[word];
    set->bitmap[word] = before | bits;
    if (before == 0 && bits != 0)
        log_dirty_word(set, word);
}

/* A slot that no set covers is young or a root, and needs no record. */
static inline slot_set *set_covering(const vv_value *slot) {
    return covers(&old_slots, slot)      ? &old_slots
           : covers(&static_slots, slot) ? &static_slots
                                         : NULL;
}

void vv_remember(vv_value *slot) {
    slot_set *set = set_covering(slot);
    if (set == NULL)
        return;
    size_t index = index_of(set, slot);
    add_bits(set, index / VV_WORD_BITS, (uintptr_t)1 << index % VV_WORD_BITS);
}

bool vv_is_remembered(const vv_value *slot) {
    const slot_set *set = set_covering(slot);
    return set != NULL && vv_test_bit(set->bitmap, index_of(set, slot));
}

static vv_value *slots_of_word(const slot_set *set, size_t word) {
    return (vv_value *)set->slots.start + word * VV_WORD_BITS;
}

/* Stores into a hash table leave the slots scattered, and each would be a cache miss. */
static void prefetch_slots(const slot_set *set, size_t word) {
    for (uintptr_t bits = set->bitmap[word]; bits != 0 && bits != VV_ALL_BITS; bits &= bits - 1)
        __builtin_prefetch(&slots_of_word(set, word)[vv_lowest_bit(bits)]);
}

static void filter_word(slot_set *set, size_t word, vv_slot_filter *filter) {
    uintptr_t members = set->bitmap[word];
    set->bitmap[word] = 0;
    add_bits(set, word, filter(slots_of_word(set, word), members));
}

/* Words that stay or become dirty are logged again, behind those being visited. */
static void filter_set(slot_set *set, vv_slot_filter *filter) {
    vv_worklist *log = &set->dirty_words;
    size_t visited = log->count;
    if (visited == 0)
        return;
    for (size_t i = 0; i < visited; i++) {
        if (i + PREFETCH_WORDS < visited)
            prefetch_slots(set, log->items[i + PREFETCH_WORDS]);
        filter_word(set, log->items[i], filter);
    }
    log->count -= visited;
    memmove(log->items, log->items + visited, log->count * sizeof *log->items);
}

void vv_filter_remembered(vv_slot_filter *filter) {
    filter_set(&old_slots, filter);
    filter_set(&static_slots, filter);
}

/* Remembers the elements that look young, a word of the bitmap at a time. */
static void remember_young_elements(const vv_value *elements, size_t count) {
    slot_set *set = set_covering(elements);
    if (set == NULL)
        return;
    size_t index = index_of(set, elements), end = index + count;
    while (index < end) {
        size_t word = index / VV_WORD_BITS;
        size_t word_end = MIN(end, (word + 1) * VV_WORD_BITS);
        uintptr_t bits = 0;
        for (; index < word_end; index++)
            if (vv_range_contains(vv_spaces.young, *elements++))
                bits |= (uintptr_t)1 << index % VV_WORD_BITS;
        add_bits(set, word, bits);
    }
}

void vv_vector_initialize(vv_value vector, vv_value fill) {
    size_t length = vv_header_payload(vv_words(vector)[0]);
    vv_value *elements = vv_words(vector) + 1;
    for (size_t i = 0; i < length; i++)
        elements[i] = fill;
    if (vv_points_into(vv_spaces.young, fill))
        remember_young_elements(elements, length);
}

void vv_vector_move(vv_value to, intptr_t at, vv_value from, intptr_t start, intptr_t count) {
    vv_value *target = vv_words(to) + 1 + at;
    memmove(target, vv_words(from) + 1 + start, count * sizeof *target);
    remember_young_elements(target, count);
}
