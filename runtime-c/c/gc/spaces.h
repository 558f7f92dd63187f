/* Where the heap lies. It is one reservation, so that a bitmap can cover all of it:
 *
 *     | survivors 0 | nursery | survivors 1 | old space |
 *     |<-------------- young -------------->|
 *
 * The nursery is in the middle so that it forms one range with either survivor space. */
#ifndef VV_GC_SPACES_H
#define VV_GC_SPACES_H

#include "gc/object.h"

typedef struct {
    uintptr_t start;
    uintptr_t end;
} vv_range;

static inline size_t vv_range_bytes(vv_range range) { return range.end - range.start; }

static inline bool vv_range_contains(vv_range range, uintptr_t address) {
    return address - range.start < vv_range_bytes(range);
}

static inline bool vv_points_into(vv_range range, vv_value value) {
    return vv_range_contains(range, value) && vv_is_pointer(value);
}

/* The reserved ranges. Only a part of each is in use at any time. */
typedef struct {
    vv_range all;
    vv_range young;
    vv_range nursery;
    vv_range survivors[2];
    vv_range old;
} vv_heap_spaces;
extern vv_heap_spaces vv_spaces;

/* A survivor space is this many times smaller than the nursery. */
#define VV_SURVIVOR_RATIO 4

/* Reserves at most `total_bytes`, and sets vv_young_base and vv_young_span. */
void vv_reserve_spaces(size_t nursery_bytes, size_t total_bytes);

static inline vv_range vv_static_range(void) {
    return (vv_range){(uintptr_t)vv_static_data, (uintptr_t)(vv_static_data + vv_static_words)};
}

#endif
