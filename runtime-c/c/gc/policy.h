/* When to collect, and how large the nursery is. Only arithmetic: no decision here can make a
 * collection wrong. */
#ifndef VV_GC_POLICY_H
#define VV_GC_POLICY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool stress;
    bool is_nursery_fixed;

    /* VIVACE_HEAP, and the shares of it that the nursery and the old space may grow to. */
    size_t heap_limit;
    size_t nursery_limit;
    size_t old_limit;

    /* The nursery size that the recent survival rate calls for. */
    size_t nursery_for_survival;

    /* The sizes until the next collection. A larger object than `largest_young` is born old. */
    size_t nursery_bytes;
    size_t survivor_bytes;
    size_t largest_young;

    /* A major collection is due when the old space has grown to this. */
    size_t major_threshold;
} vv_policy;

vv_policy vv_initial_policy(size_t heap_limit, bool stress);

void vv_plan_after_minor(vv_policy *policy, size_t copied_bytes, size_t root_bytes);

void vv_plan_after_major(vv_policy *policy, size_t live_bytes, size_t root_bytes);

#endif
