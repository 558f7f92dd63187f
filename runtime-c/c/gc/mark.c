/* The traversal is depth first, car before cdr. Promotion lays objects out in that same order, so
 * marking mostly reads memory in sequence. */
#include "gc/mark.h"

#include <string.h>

#include "gc/bitmap.h"
#include "gc/roots.h"
#include "gc/worklist.h"

/* An object with more values is scanned in place, and does not flood the stack with them. */
#define MOST_VALUES_PUSHED 64

/* How far ahead a scan of slots fetches objects, and a traversal fetches memory. */
#define PREFETCH_SLOTS 8
#define PREFETCH_BYTES 512

static uintptr_t *marks;
static vv_worklist pending_values;
static vv_worklist pending_long_objects;

void vv_marks_initialize(void) {
    marks = vv_reserve_bitmap(vv_range_bytes(vv_spaces.all) / VV_GRANULE_BYTES);
}

static size_t granule_of(uintptr_t address) {
    return (address - vv_spaces.all.start) / VV_GRANULE_BYTES;
}

static uintptr_t address_of(size_t granule) {
    return vv_spaces.all.start + granule * VV_GRANULE_BYTES;
}

void vv_clear_marks(vv_range range) {
    size_t first = granule_of(range.start) / VV_WORD_BITS;
    size_t last = granule_of(range.end) / VV_WORD_BITS;
    memset(&marks[first], 0, (last - first + 1) * sizeof *marks);
}

void vv_mark_granule(uintptr_t address) { vv_set_bit(marks, granule_of(address)); }

bool vv_is_marked(uintptr_t address) { return vv_test_bit(marks, granule_of(address)); }

vv_range vv_first_unmarked_run(vv_range range) {
    size_t limit = granule_of(range.end);
    size_t start = vv_find_bit(marks, granule_of(range.start), limit, false);
    return (vv_range){address_of(start), address_of(vv_find_bit(marks, start, limit, true))};
}

/* Marks what `value`, a pointer into the heap, reaches without passing through a long object. */
static void mark_from(vv_value value) {
    /* Local copies stay in registers, where stores to the bitmap cannot alias them. */
    const vv_range heap = vv_spaces.all;
    uintptr_t *const bitmap = marks;
    vv_worklist pending = pending_values;
    for (;;) {
        size_t granule = (value - heap.start) / VV_GRANULE_BYTES;
        const uintptr_t *object = vv_words(value);
        if (vv_test_bit(bitmap, granule)) {
            /* Already visited. */
        } else if (vv_tag(value) == VV_TAG_PAIR) {
            vv_set_bit(bitmap, granule);
            __builtin_prefetch((void *)(value + PREFETCH_BYTES));
            vv_value car = object[0], cdr = object[1];
            bool follow_cdr = vv_points_into(heap, cdr);
            if (vv_points_into(heap, car)) {
                if (follow_cdr)
                    vv_push(&pending, cdr);
                value = car;
                continue;
            }
            if (follow_cdr) {
                value = cdr;
                continue;
            }
        } else {
            vv_shape shape = vv_shape_of_header(object[0]);
            const vv_value *values = object + shape.first_value;
            vv_set_bits(bitmap, granule, shape.bytes / VV_GRANULE_BYTES);
            if (shape.value_count > MOST_VALUES_PUSHED) {
                vv_push(&pending_long_objects, value);
            } else {
                for (size_t i = shape.value_count; i-- > 0;)
                    if (vv_points_into(heap, values[i]))
                        vv_push(&pending, values[i]);
            }
        }
        if (pending.count == 0)
            break;
        value = vv_pop(&pending);
    }
    pending_values = pending;
}

static void mark_slots(vv_value *slots, size_t count) {
    const vv_range heap = vv_spaces.all;
    for (size_t i = 0; i < count; i++) {
        if (!vv_points_into(heap, slots[i]) || vv_is_marked(slots[i]))
            continue;
        if (i + PREFETCH_SLOTS < count)
            __builtin_prefetch((void *)slots[i + PREFETCH_SLOTS]);
        mark_from(slots[i]);
    }
}

static void mark_from_roots(vv_value *roots_top) {
    vv_visit_roots(roots_top, mark_slots);
    vv_visit_static_data(mark_slots);
    while (pending_long_objects.count > 0) {
        uintptr_t *object = vv_words(vv_pop(&pending_long_objects));
        vv_shape shape = vv_shape_of_header(object[0]);
        mark_slots(object + shape.first_value, shape.value_count);
    }
}

void vv_mark_reachable(vv_value *roots_top) {
    if (vv_weak_vector == VV_FALSE) {
        mark_from_roots(roots_top);
        return;
    }
    /* Marking the vector first keeps the traversal out of it. */
    vv_shape shape = vv_shape_of(vv_words(vv_weak_vector));
    vv_set_bits(marks, granule_of(vv_weak_vector), shape.bytes / VV_GRANULE_BYTES);
    mark_from_roots(roots_top);
    vv_value *elements = vv_words(vv_weak_vector) + shape.first_value;
    for (size_t i = 0; i < shape.value_count; i++)
        if (vv_points_into(vv_spaces.all, elements[i]) && !vv_is_marked(elements[i]))
            elements[i] = VV_FALSE;
}
