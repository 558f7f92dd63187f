/* Allocation's slow paths, and the order of the steps of a collection. */
#include "gc/heap.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>
#include <time.h>

#include "gc/bitmap.h"
#include "gc/evacuate.h"
#include "gc/mark.h"
#include "gc/old_space.h"
#include "gc/pins.h"
#include "gc/policy.h"
#include "gc/remembered.h"
#include "gc/roots.h"
#include "gc/verify.h"
#include "start.h"

/* This much free memory stays resident in each generation, since faulting it back in is slow. */
#define RETAINED_BYTES (64 * VV_MIB)

/* In stress mode the nursery creeps through this much memory, so that a stale pointer finds poison
 * for a long time. */
#define STRESS_CREEP_BYTES VV_MIB
#define STRESS_LEAST_MAJOR_INTERVAL (4 * VV_KIB)

/* The nursery stretches this far for large objects that are expected to be given back. */
#define SCRATCH_BYTES (128 * VV_MIB)

uintptr_t vv_heap_next;
uintptr_t vv_heap_limit;
vv_value vv_heap_epoch;
vv_value vv_scratch_epoch = VV_FALSE;

static vv_policy policy;

/* Where allocation began after the last collection, and the highest limit that it has had. */
static uintptr_t nursery_start;
static uintptr_t nursery_high_water;

/* Once large objects have had to be copied out of the nursery, no more are born there. */
static enum { SCRATCH_UNUSED, SCRATCH_IN_NURSERY, SCRATCH_SURVIVED } scratch;

static struct {
    uint64_t bytes_allocated; /* Not counting those now in the nursery. */
    uint64_t bytes_allocated_at_major;
    uint64_t collections;
    uint64_t major_collections;
    double seconds;
} totals;

static vv_range nursery_objects(void) { return (vv_range){nursery_start, vv_heap_next}; }

/* Takes less than the policy's size if that is all that fits between the buffers. */
static void open_nursery_among_pins(size_t least_bytes) {
    for (size_t bytes = MAX(least_bytes, policy.nursery_bytes);;) {
        vv_range gap = vv_first_gap(vv_spaces.nursery, bytes);
        if (vv_range_bytes(gap) > 0) {
            nursery_start = vv_heap_next = gap.start;
            vv_heap_limit = gap.end;
            nursery_high_water = MAX(nursery_high_water, vv_heap_limit);
            return;
        }
        if (bytes <= least_bytes)
            vv_heap_exhausted();
        bytes = MAX(least_bytes, vv_round_down(bytes / 2, VV_GRANULE_BYTES));
    }
}

/* Starts allocation afresh, with room for at least `bytes`. */
static void open_nursery(size_t bytes) {
    vv_range space = vv_spaces.nursery;
    bytes = MAX(bytes, policy.nursery_bytes);
    if (bytes > vv_range_bytes(space))
        vv_heap_exhausted();
    bool creep = policy.stress && vv_heap_next - space.start < STRESS_CREEP_BYTES &&
                 bytes <= space.end - vv_heap_next;
    nursery_start = vv_heap_next = creep ? vv_heap_next : space.start;
    vv_heap_limit = nursery_start + bytes;
    if (nursery_high_water > vv_heap_limit + RETAINED_BYTES) {
        vv_release_pages(vv_heap_limit, nursery_high_water);
        nursery_high_water = vv_heap_limit;
    }
    nursery_high_water = MAX(nursery_high_water, vv_heap_limit);
}

void vv_heap_initialize(uint64_t limit, size_t address_space, bool stress) {
    /* The bitmaps take a fortieth, and spare room makes up for holes that are too small to use. */
    size_t usable = address_space - address_space / 32;
    policy = vv_initial_policy(MIN(limit, usable / 5 * 4), stress);
    vv_reserve_spaces(policy.nursery_limit, MIN(2 * limit, usable));
    vv_marks_initialize();
    vv_remembered_initialize();
    vv_old_space_initialize();
    open_nursery(0);
}

void vv_heap_exhausted(void) {
    vv_limit_exceeded("out of heap memory", policy.heap_limit, "VIVACE_HEAP");
}

static void clear_marks(void) {
    vv_clear_marks(nursery_objects());
    if (totals.collections > 0)
        vv_clear_marks(vv_survivors());
    vv_clear_marks(vv_old_extent());
}

static uintptr_t live_slots(vv_value *slots, uintptr_t members) {
    if (!vv_range_contains(vv_spaces.old, (uintptr_t)slots))
        return members;
    vv_range covered = {(uintptr_t)slots, (uintptr_t)(slots + VV_WORD_BITS)};
    if (vv_range_bytes(vv_first_unmarked_run(covered)) == 0)
        return members;
    uintptr_t live = 0;
    for (uintptr_t bits = members; bits != 0; bits &= bits - 1) {
        unsigned i = vv_lowest_bit(bits);
        live |= (uintptr_t)vv_is_marked((uintptr_t)&slots[i]) << i;
    }
    return live;
}

/* Frees dead old objects, and plans for `request` more bytes of live ones. It comes before the
 * minor collection so that their slots keep no young object alive. */
static void collect_old(vv_value *roots_top, size_t request) {
    if (policy.stress) {
        clear_marks();
        vv_verify_heap(roots_top, nursery_objects());
    }
    clear_marks();
    vv_mark_reachable(roots_top);
    vv_filter_remembered(live_slots);
    vv_drop_promotion_buffer();
    vv_sweep();

    size_t live_bytes = vv_old_bytes_used() + request;
    if (live_bytes > policy.old_limit)
        vv_heap_exhausted();
    vv_plan_after_major(&policy, live_bytes, vv_root_bytes(roots_top));
    if (policy.stress)
        vv_visit_holes(vv_poison);
    else
        vv_release_holes(policy.major_threshold + RETAINED_BYTES);
    totals.major_collections++;
    totals.bytes_allocated_at_major = totals.bytes_allocated;
}

static void collect_young(vv_value *roots_top) {
    vv_range earlier_survivors = vv_survivors();
    if (policy.stress)
        vv_verify_roots(roots_top, nursery_objects());
    size_t copied_bytes = vv_evacuate(roots_top, policy.survivor_bytes);
    if (policy.stress && !vv_any_is_stranded()) {
        vv_poison(nursery_objects());
        vv_poison(earlier_survivors);
    }
    if (scratch == SCRATCH_IN_NURSERY)
        scratch = copied_bytes > policy.largest_young ? SCRATCH_SURVIVED : SCRATCH_UNUSED;
    totals.collections++;
    vv_heap_epoch += vv_fixnum(1);
    totals.bytes_allocated += vv_range_bytes(nursery_objects());
    vv_plan_after_minor(&policy, copied_bytes, vv_root_bytes(roots_top));
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

/* Stress mode checks the whole heap as often as it can while taking linear time. */
static bool stress_major_is_due(const vv_value *roots_top) {
    size_t work = vv_range_bytes(vv_old_extent()) + vv_range_bytes(vv_static_range()) +
                  vv_root_bytes(roots_top);
    uint64_t interval = totals.bytes_allocated - totals.bytes_allocated_at_major;
    return interval > STRESS_LEAST_MAJOR_INTERVAL + work / 2;
}

static bool major_is_due(const vv_value *roots_top, size_t old_request) {
    return vv_old_bytes_used() + old_request > policy.major_threshold ||
           (policy.stress && stress_major_is_due(roots_top));
}

static void collect(vv_value *roots_top, bool major, size_t young_request, size_t old_request) {
    double start = now();
    if (major)
        collect_old(roots_top, old_request);
    collect_young(roots_top);
    if (vv_any_is_stranded())
        open_nursery_among_pins(young_request);
    else
        open_nursery(young_request);
    totals.seconds += now() - start;
}

void vv_collect(vv_value *roots_top, size_t bytes) {
    if (bytes > vv_heap_limit - vv_heap_next)
        collect(roots_top, major_is_due(roots_top, 0), bytes, 0);
}

static uintptr_t allocate_large(vv_value *roots_top, size_t bytes) {
    vv_heap_epoch += vv_fixnum(1);
    if (bytes > policy.old_limit)
        vv_heap_exhausted();
    uintptr_t object = major_is_due(roots_top, bytes) ? 0 : vv_take_old_space(bytes, bytes).start;
    if (object == 0) {
        collect(roots_top, true, 0, bytes);
        object = vv_take_old_space(bytes, bytes).start;
    }
    if (object == 0)
        vv_heap_exhausted();
    totals.bytes_allocated += bytes;
    return object;
}

/* Makes room for a large object and for the small ones that follow it, or says that it will not. */
static bool stretch_nursery(size_t bytes) {
    size_t most = MIN(SCRATCH_BYTES, vv_spaces.nursery.end - nursery_start);
    size_t needed = vv_range_bytes(nursery_objects()) + policy.nursery_bytes;
    bool is_wanted = vv_scratch_epoch == vv_heap_epoch && scratch != SCRATCH_SURVIVED;
    if (!is_wanted || vv_any_is_stranded() || bytes > most || needed > most - bytes)
        return false;
    scratch = SCRATCH_IN_NURSERY;
    vv_heap_limit = MAX(vv_heap_limit, nursery_start + needed + bytes);
    nursery_high_water = MAX(nursery_high_water, vv_heap_limit);
    return true;
}

uintptr_t vv_allocate(vv_value *roots_top, size_t bytes) {
    if (bytes > policy.largest_young && !stretch_nursery(bytes))
        return allocate_large(roots_top, bytes);
    vv_collect(roots_top, bytes);
    vv_heap_next += bytes;
    return vv_heap_next - bytes;
}

void vv_set_weak_vector(vv_value vector) { vv_weak_vector = vector; }

bool vv_is_young(vv_value value) { return vv_points_into(vv_spaces.young, value); }

intptr_t vv_collection_count(void) { return totals.collections & VV_FIXNUM_MAX; }

void vv_print_heap_statistics(void) {
    fprintf(stderr,
            "heap-bytes-allocated: %" PRIu64 "\ncollections: %" PRIu64
            "\nmajor-collections: %" PRIu64 "\ncollector-seconds: %.6f\n",
            totals.bytes_allocated + vv_range_bytes(nursery_objects()), totals.collections,
            totals.major_collections, totals.seconds);
}

void vv_fix_nursery(void) { policy.is_nursery_fixed = true; }

void vv_trace_region(vv_value end, vv_value next) {
    if (end != next)
        fprintf(stderr, "region: %" PRIuPTR " bytes given back\n", end - next);
}
