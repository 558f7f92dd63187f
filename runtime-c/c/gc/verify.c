#include "gc/verify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "gc/evacuate.h"
#include "gc/mark.h"
#include "gc/old_space.h"
#include "gc/pins.h"
#include "gc/remembered.h"
#include "gc/roots.h"
#include "gc/worklist.h"
#include "io/output.h"

#define POISON ((uintptr_t)0xdeadf7f7deadf7f7)

static vv_range nursery_objects;
static vv_worklist pending_objects;

void vv_poison(vv_range range) {
    for (uintptr_t *word = (uintptr_t *)range.start; word < (uintptr_t *)range.end; word++)
        *word = POISON;
}

static _Noreturn void fail(const vv_value *slot, const char *problem) {
    vv_flush_all_output();
    fprintf(stderr, "heap verification failed: the slot at %p holds %#" PRIxPTR ", %s\n",
            (const void *)slot, *slot, problem);
    abort();
}

/* The tag that a pointer to `object` has, or VV_TAG_HEADER if no object starts like that. */
static unsigned expected_tag(const uintptr_t *object) {
    if (vv_tag(object[0]) != VV_TAG_HEADER)
        return VV_TAG_PAIR;
    unsigned kind = vv_header_byte(object[0]);
    if (kind <= VV_HEADER_VECTOR)
        return VV_TAG_VECTOR;
    if (kind == VV_HEADER_CLOSURE || kind == VV_HEADER_DOUBLE_CLOSURE)
        return VV_TAG_PROCEDURE;
    return object[0] == POISON ? VV_TAG_HEADER : VV_TAG_OBJECT;
}

static void check_values(vv_value *slots, size_t count) {
    for (vv_value *slot = slots; slot < slots + count; slot++) {
        vv_value value = *slot;
        if (vv_tag(value) == VV_TAG_HEADER)
            fail(slot, "which is not a value (uninitialized, or read from a freed object)");
        if (!vv_points_into(vv_spaces.all, value))
            continue;
        bool in_use = vv_range_contains(nursery_objects, value) ||
                      vv_range_contains(vv_survivors(), value) ||
                      vv_range_contains(vv_old_extent(), value) || vv_is_stranded(value);
        if (!in_use || vv_tag(value) != expected_tag(vv_words(value)))
            fail(slot, "which points to no object (a lost root or a missed barrier)");
    }
}

static void check_and_follow(vv_value *slots, size_t count) {
    check_values(slots, count);
    bool needs_barrier = vv_range_contains(vv_spaces.old, (uintptr_t)slots) ||
                         vv_range_contains(vv_static_range(), (uintptr_t)slots);
    for (vv_value *slot = slots; slot < slots + count; slot++) {
        if (needs_barrier && vv_points_into(vv_spaces.young, *slot) && !vv_is_remembered(slot))
            fail(slot, "which is young but not remembered (a missed barrier)");
        if (vv_points_into(vv_spaces.all, *slot) && !vv_is_marked(*slot)) {
            vv_mark_granule(*slot);
            vv_push(&pending_objects, *slot);
        }
    }
}

void vv_verify_roots(vv_value *roots_top, vv_range allocated) {
    nursery_objects = allocated;
    vv_visit_roots(roots_top, check_values);
}

void vv_verify_heap(vv_value *roots_top, vv_range allocated) {
    nursery_objects = allocated;
    vv_visit_roots(roots_top, check_and_follow);
    vv_visit_static_data(check_and_follow);
    while (pending_objects.count > 0) {
        uintptr_t *object = vv_words(vv_pop(&pending_objects));
        vv_shape shape = vv_shape_of(object);
        check_and_follow(object + shape.first_value, shape.value_count);
    }
}
