/* Marking sets a bit for every granule of an object, so a run of clear bits is a hole, and sweeping
 * reads only the bitmap. The holes are listed by address, and the last runs to the end of the
 * space. Allocation is first fit, which keeps the heap low and reuses pages that are resident. */
#include "gc/old_space.h"

#include <sys/param.h>

#include "gc/bitmap.h"
#include "gc/mark.h"
#include "gc/worklist.h"

/* A smaller gap is not worth listing. It counts as used until a neighbour dies. */
#define SMALLEST_HOLE_BYTES (4 * VV_GRANULE_BYTES)

/* Releasing less would split huge pages for little gain. */
#define SMALLEST_RELEASE_BYTES (4 * VV_MIB)

static vv_range *holes;
static size_t hole_count;
static size_t hole_capacity;

/* For each power of two, the first hole that no request of that magnitude has passed over. Between
 * sweeps, each hole is thus passed over once for each magnitude at most. */
static size_t first_candidate[VV_WORD_BITS];

static size_t bytes_used;

/* The highest end that the extent has ever had, and its end before the last sweep. */
static uintptr_t high_water;
static uintptr_t swept_end;

static void add_hole(vv_range hole) {
    if (hole_count == hole_capacity) {
        hole_capacity = vv_grown_capacity(hole_capacity);
        holes = vv_resize_table(holes, hole_capacity, sizeof hole);
    }
    holes[hole_count++] = hole;
    bytes_used -= vv_range_bytes(hole);
}

void vv_old_space_initialize(void) {
    bytes_used = vv_range_bytes(vv_spaces.old);
    add_hole(vv_spaces.old);
}

vv_range vv_take_old_space(size_t least, size_t most) {
    size_t *candidate = &first_candidate[__builtin_clzl(least)];
    while (vv_range_bytes(holes[*candidate]) < least) {
        if (*candidate == hole_count - 1)
            return (vv_range){0, 0};
        ++*candidate;
    }
    vv_range *hole = &holes[*candidate];
    vv_range taken = {hole->start, hole->start + MIN(most, vv_range_bytes(*hole))};
    hole->start = taken.end;
    bytes_used += vv_range_bytes(taken);
    return taken;
}

size_t vv_old_bytes_used(void) { return bytes_used; }

size_t vv_old_bytes_touched(void) {
    return MAX(high_water, vv_old_extent().end) - vv_spaces.old.start;
}

vv_range vv_old_extent(void) {
    return (vv_range){vv_spaces.old.start, holes[hole_count - 1].start};
}

void vv_sweep(void) {
    vv_range unswept = vv_old_extent();
    swept_end = unswept.end;
    high_water = MAX(high_water, swept_end);
    hole_count = 0;
    bytes_used = vv_range_bytes(vv_spaces.old);
    for (size_t i = 0; i < VV_WORD_BITS; i++)
        first_candidate[i] = 0;
    for (;;) {
        vv_range gap = vv_first_unmarked_run(unswept);
        if (gap.end == unswept.end) {
            add_hole((vv_range){gap.start, vv_spaces.old.end});
            return;
        }
        if (vv_range_bytes(gap) >= SMALLEST_HOLE_BYTES)
            add_hole(gap);
        unswept.start = gap.end;
    }
}

static vv_range cut_off(vv_range hole, uintptr_t end) {
    return (vv_range){hole.start, MIN(hole.end, end)};
}

void vv_release_holes(size_t kept_bytes) {
    for (size_t i = 0; i < hole_count; i++) {
        vv_range hole = cut_off(holes[i], high_water);
        size_t kept = MIN(kept_bytes, vv_range_bytes(hole));
        kept_bytes -= kept;
        if (vv_range_bytes(hole) - kept >= SMALLEST_RELEASE_BYTES)
            vv_release_pages(hole.start + kept, hole.end);
    }
}

void vv_visit_holes(void (*visit)(vv_range hole)) {
    for (size_t i = 0; i < hole_count; i++)
        visit(cut_off(holes[i], swept_end));
}
