#include "gc/policy.h"

#include <sys/param.h>

#include "gc/heap.h"
#include "gc/spaces.h"

/* The nursery is small enough to stay in cache while little survives. It doubles while much does,
 * which gives objects longer to die, but only so far: copying from beyond the last-level cache is
 * twice as slow. Only a deep root stack makes it larger than that. */
#define SMALL_NURSERY_BYTES (2 * VV_MIB)
#define LARGE_NURSERY_BYTES (8 * VV_MIB)
#define DEEP_STACK_NURSERY_BYTES (512 * VV_MIB)
#define GROW_ABOVE_ONE_IN 32
#define SHRINK_BELOW_ONE_IN 256

/* Between major collections the old space grows by what is live, or by the ample headroom if that
 * is more. Where next to nothing is live, collections are cheap, and the least keeps it in cache.
 */
#define AMPLE_HEADROOM_BYTES (32 * VV_MIB)
#define LEAST_HEADROOM_BYTES (8 * VV_MIB)

/* Stress mode varies the nursery up to this size, so that collections strike at varied places. */
#define STRESS_NURSERY_GRANULES 61
#define STRESS_LARGEST_YOUNG_BYTES VV_KIB

static void size_nursery(vv_policy *policy, size_t root_bytes) {
    /* Scanning the roots then costs a constant for each byte allocated, however deep they are. */
    size_t bytes = MAX(policy->nursery_for_survival, root_bytes);
    if (policy->stress) {
        size_t granules = 1 + vv_collection_count() % STRESS_NURSERY_GRANULES;
        bytes = granules * VV_GRANULE_BYTES + root_bytes / 16;
    }
    if (policy->is_nursery_fixed)
        bytes = MIN(bytes, SMALL_NURSERY_BYTES);
    policy->nursery_bytes = vv_round_down(MIN(bytes, policy->nursery_limit), VV_GRANULE_BYTES);
    policy->survivor_bytes = policy->nursery_bytes / VV_SURVIVOR_RATIO;
    policy->largest_young = policy->stress ? STRESS_LARGEST_YOUNG_BYTES : policy->nursery_bytes / 8;
}

vv_policy vv_initial_policy(size_t heap_limit, bool stress) {
    size_t nursery_limit = MIN(heap_limit / 8, DEEP_STACK_NURSERY_BYTES);
    vv_policy policy = {
        .stress = stress,
        .heap_limit = heap_limit,
        .nursery_limit = nursery_limit,
        .old_limit = heap_limit - nursery_limit - 2 * (nursery_limit / VV_SURVIVOR_RATIO),
        .nursery_for_survival = SMALL_NURSERY_BYTES,
    };
    size_nursery(&policy, 0);
    vv_plan_after_major(&policy, 0, 0);
    return policy;
}

void vv_plan_after_minor(vv_policy *policy, size_t copied_bytes, size_t root_bytes) {
    size_t bytes = policy->nursery_for_survival;
    if (copied_bytes > bytes / GROW_ABOVE_ONE_IN)
        policy->nursery_for_survival = MIN(2 * bytes, LARGE_NURSERY_BYTES);
    else if (copied_bytes < bytes / SHRINK_BELOW_ONE_IN)
        policy->nursery_for_survival = MAX(bytes / 2, SMALL_NURSERY_BYTES);
    bool most_survived = copied_bytes > policy->nursery_bytes / 2;
    size_nursery(policy, root_bytes);
    /* While data is piling up, ageing would only copy it twice. */
    if (most_survived)
        policy->survivor_bytes = 0;
}

void vv_plan_after_major(vv_policy *policy, size_t live_bytes, size_t root_bytes) {
    size_t work = live_bytes + root_bytes;
    size_t headroom =
        MAX(work, MIN(LEAST_HEADROOM_BYTES + 4 * (uint64_t)work, AMPLE_HEADROOM_BYTES));
    headroom = MIN(headroom, policy->old_limit - live_bytes);
    /* A heap that is nearly full overshoots a little, so that it fails rather than crawls. */
    policy->major_threshold = live_bytes + MAX(headroom, live_bytes / 16);
    /* What piled up may have been a dead queue, whose tail now needs the time to die. */
    policy->survivor_bytes = policy->nursery_bytes / VV_SURVIVOR_RATIO;
}
