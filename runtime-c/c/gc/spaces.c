#include "gc/spaces.h"

/* The nursery starts with small pages, so that a program that allocates little stays small. */
#define SMALL_PAGE_BYTES (256 * VV_KIB)

vv_heap_spaces vv_spaces;
uintptr_t vv_young_base;
uintptr_t vv_young_span;

static vv_range range_after(uintptr_t start, size_t bytes) {
    return (vv_range){start, start + vv_round_up(bytes, VV_PAGE_BYTES)};
}

void vv_reserve_spaces(size_t nursery_bytes, size_t total_bytes) {
    size_t survivor_bytes = nursery_bytes / VV_SURVIVOR_RATIO;
    total_bytes = vv_round_down(total_bytes, VV_PAGE_BYTES);
    vv_spaces.all = range_after(vv_reserve_pages(total_bytes), total_bytes);
    vv_spaces.survivors[0] = range_after(vv_spaces.all.start, survivor_bytes);
    vv_spaces.nursery = range_after(vv_spaces.survivors[0].end, nursery_bytes);
    vv_spaces.survivors[1] = range_after(vv_spaces.nursery.end, survivor_bytes);
    vv_spaces.young = (vv_range){vv_spaces.all.start, vv_spaces.survivors[1].end};
    vv_spaces.old = (vv_range){vv_spaces.young.end, vv_spaces.all.end};
    vv_young_base = vv_spaces.young.start;
    vv_young_span = vv_range_bytes(vv_spaces.young);
    vv_prefer_huge_pages(vv_spaces.nursery.start + SMALL_PAGE_BYTES, vv_spaces.all.end);
}
