/* A set has a bit for each slot, and a log of the bitmap's words that are not zero. So a slot is
 * recorded once however often it is written, and a collection visits only what was written. */
#include "gc/remembered.h"

#include <string.h>

#include "gc/bitmap.h"
#include "gc/spaces.h"
#include "gc/worklist.h"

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
    if (before == 0)
        log_dirty_word(set, word);
}

static inline void add(slot_set *set, const vv_value *slot) {
    size_t index = index_of(set, slot);
    add_bits(set, index / VV_WORD_BITS, (uintptr_t)1 << index % VV_WORD_BITS);
}

/* A slot anywhere else is young or a root, and needs no record. */
void vv_remember(vv_value *slot) {
    if (covers(&old_slots, slot))
        add(&old_slots, slot);
    else if (covers(&static_slots, slot))
        add(&static_slots, slot);
}

bool vv_is_remembered(const vv_value *slot) {
    const slot_set *set = covers(&old_slots, slot) ? &old_slots : &static_slots;
    return vv_test_bit(set->bitmap, index_of(set, slot));
}

static void filter_word(slot_set *set, size_t word, bool (*keep)(vv_value *slot)) {
    vv_value *slots = (vv_value *)set->slots.start + word * VV_WORD_BITS;
    uintptr_t pending = set->bitmap[word];
    uintptr_t kept = 0;
    set->bitmap[word] = 0;
    for (; pending != 0; pending &= pending - 1) {
        unsigned bit = __builtin_ctzl(pending);
        kept |= (uintptr_t)keep(&slots[bit]) << bit;
    }
    if (kept != 0)
        add_bits(set, word, kept);
}

/* Words that stay or become dirty are logged again, behind those being visited. */
static void filter_set(slot_set *set, bool (*keep)(vv_value *slot)) {
    vv_worklist *log = &set->dirty_words;
    size_t visited = log->count;
    if (visited == 0)
        return;
    for (size_t i = 0; i < visited; i++)
        filter_word(set, log->items[i], keep);
    log->count -= visited;
    memmove(log->items, log->items + visited, log->count * sizeof *log->items);
}

void vv_filter_remembered(bool (*keep)(vv_value *slot)) {
    filter_set(&old_slots, keep);
    filter_set(&static_slots, keep);
}

static void remember_young_elements(vv_value *elements, size_t count) {
    vv_range young = vv_spaces.young;
    if (vv_range_contains(young, (uintptr_t)elements))
        return;
    for (size_t i = 0; i < count; i++)
        if (vv_points_into(young, elements[i]))
            vv_remember(&elements[i]);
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
