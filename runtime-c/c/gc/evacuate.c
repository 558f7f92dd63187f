/* Ageing copies breadth first into a survivor space. It gives the objects that merely happened to
 * be in use the time to die: promoting the tail of a queue would drag all its successors after it.
 *
 * Promotion copies depth first into the old space, so that lists and trees end up in the order in
 * which they are walked. It takes along everything young that the object reaches. */
#include "gc/evacuate.h"

#include <string.h>

#include "gc/bitmap.h"
#include "gc/heap.h"
#include "gc/old_space.h"
#include "gc/pins.h"
#include "gc/remembered.h"
#include "gc/roots.h"
#include "gc/worklist.h"

#define PROMOTION_BUFFER_BYTES (32 * VV_KIB)

/* A larger object is copied by memcpy, and gets a hole of its own if the buffer is too short. */
#define SMALL_OBJECT_BYTES (16 * VV_GRANULE_BYTES)

/* Objects made together are linked together, so promotion fetches this far on either side. */
#define NEIGHBOUR_DISTANCE 512

/* The nursery and the survivor space that are being emptied. */
static vv_range condemned;

/* The survivor space being filled, its objects, and the room left for more. */
static unsigned survivor_space;
static vv_range survivors;
static uintptr_t survivor_limit;

/* The remembered slots in here are left until the end, if there are any. */
static vv_range weak_slots;
static bool weak_slots_are_waiting;

static vv_range promotion_buffer;
static vv_worklist pending_slots;

vv_range vv_survivors(void) { return survivors; }

void vv_drop_promotion_buffer(void) { promotion_buffer = (vv_range){0, 0}; }

static bool is_forwarded(const uintptr_t *object) { return object[0] == VV_HEADER_FORWARDED; }

/* Copies the object in `slot` to `to`, and leaves its new address in both. */
static inline void move(vv_value *slot, vv_value value, uintptr_t to, size_t bytes) {
    uintptr_t *from = vv_words(value);
    if (bytes > SMALL_OBJECT_BYTES) {
        memcpy((void *)to, from, bytes);
    } else {
#pragma clang loop unroll(disable) vectorize(disable)
        for (size_t offset = 0; offset < bytes; offset += VV_GRANULE_BYTES)
            __builtin_memcpy_inline((char *)to + offset, (char *)from + offset, VV_GRANULE_BYTES);
    }
    from[0] = VV_HEADER_FORWARDED;
    from[1] = *slot = to + vv_tag(value);
}

static vv_range take_for_promotion(size_t least, size_t most) {
    vv_range taken = vv_take_old_space(least, most);
    if (vv_range_bytes(taken) == 0)
        vv_heap_exhausted();
    return taken;
}

static inline uintptr_t allocate_old(vv_range *buffer, size_t bytes) {
    if (__builtin_expect(vv_range_bytes(*buffer) < bytes, false)) {
        if (bytes > SMALL_OBJECT_BYTES)
            return take_for_promotion(bytes, bytes).start;
        *buffer = take_for_promotion(bytes, PROMOTION_BUFFER_BYTES);
    }
    buffer->start += bytes;
    return buffer->start - bytes;
}

static inline void defer(vv_worklist *pending, vv_value *slot, vv_value value) {
    __builtin_prefetch((void *)value);
    vv_push(pending, (uintptr_t)slot);
}

/* Promotes the condemned object in `slot`, and all the condemned objects that it reaches. */
static void promote(vv_value *slot) {
    /* Local copies stay in registers, where stores to the heap cannot alias them. */
    const vv_range from = condemned;
    vv_range buffer = promotion_buffer;
    vv_worklist pending = pending_slots;
    vv_value value = *slot;
    for (;;) {
        const uintptr_t *object = vv_words(value);
        __builtin_prefetch((void *)(value - NEIGHBOUR_DISTANCE));
        __builtin_prefetch((void *)(value + NEIGHBOUR_DISTANCE));
        if (is_forwarded(object)) {
            *slot = object[1];
            if (vv_range_contains(vv_spaces.young, *slot))
                vv_remember(slot);
        } else if (vv_tag(value) == VV_TAG_PAIR) {
            vv_value car = object[0], cdr = object[1];
            vv_value *copy = (vv_value *)allocate_old(&buffer, VV_GRANULE_BYTES);
            move(slot, value, (uintptr_t)copy, VV_GRANULE_BYTES);
            bool follow_cdr = vv_points_into(from, cdr);
            if (vv_points_into(from, car)) {
                if (follow_cdr)
                    defer(&pending, &copy[1], cdr);
                slot = &copy[0];
                value = car;
                continue;
            }
            if (follow_cdr) {
                slot = &copy[1];
                value = cdr;
                continue;
            }
        } else {
            vv_shape shape = vv_shape_of_header(object[0]);
            uintptr_t copy = allocate_old(&buffer, shape.bytes);
            move(slot, value, copy, shape.bytes);
            vv_value *values = (vv_value *)copy + shape.first_value;
            for (size_t i = shape.value_count; i-- > 0;)
                if (vv_points_into(from, values[i]))
                    defer(&pending, &values[i], values[i]);
        }
        if (pending.count == 0)
            break;
        slot = (vv_value *)vv_pop(&pending);
        value = *slot;
    }
    promotion_buffer = buffer;
    pending_slots = pending;
}

/* Moves the condemned object in `slot`. What a new survivor points to is left for later. */
static inline __attribute__((always_inline)) void evacuate(vv_value *slot) {
    vv_value value = *slot;
    const uintptr_t *object = vv_words(value);
    if (is_forwarded(object)) {
        *slot = object[1];
        return;
    }
    size_t bytes = vv_shape_of(object).bytes;
    if (bytes <= survivor_limit - survivors.end && vv_range_contains(vv_spaces.nursery, value)) {
        move(slot, value, survivors.end, bytes);
        survivors.end += bytes;
    } else {
        promote(slot);
    }
}

static inline void evacuate_slots(vv_value *slots, size_t count) {
    const vv_range from = condemned;
    for (size_t i = 0; i < count; i++)
        if (vv_points_into(from, slots[i]))
            evacuate(&slots[i]);
}

static uintptr_t evacuate_remembered(vv_value *slots, uintptr_t members) {
    const vv_range from = condemned, young = vv_spaces.young, weak = weak_slots;
    for (uintptr_t bits = members; bits != 0 && bits != VV_ALL_BITS; bits &= bits - 1)
        __builtin_prefetch((void *)slots[vv_lowest_bit(bits)]);
    uintptr_t still_young = 0;
    for (uintptr_t bits = members; bits != 0; bits &= bits - 1) {
        unsigned i = vv_lowest_bit(bits);
        if (vv_range_contains(weak, (uintptr_t)&slots[i]))
            weak_slots_are_waiting = true;
        else if (vv_points_into(from, slots[i]))
            evacuate(&slots[i]);
        still_young |= (uintptr_t)vv_points_into(young, slots[i]) << i;
    }
    return still_young;
}

/* Once all else has moved, only a weak slot can still point to a condemned object. */
static uintptr_t update_weak_slots(vv_value *slots, uintptr_t members) {
    for (uintptr_t bits = members; bits != 0; bits &= bits - 1) {
        vv_value *slot = &slots[vv_lowest_bit(bits)];
        if (vv_points_into(condemned, *slot))
            *slot = is_forwarded(vv_words(*slot)) ? vv_words(*slot)[1] : VV_FALSE;
    }
    return members;
}

static void scan_survivors(void) {
    for (uintptr_t scanned = survivors.start; scanned < survivors.end;) {
        uintptr_t *object = (uintptr_t *)scanned;
        vv_shape shape = vv_shape_of(object);
        evacuate_slots(object + shape.first_value, shape.value_count);
        scanned += shape.bytes;
    }
}

static void swap_survivor_spaces(size_t survivor_bytes) {
    survivor_space = !survivor_space;
    vv_range space = vv_spaces.survivors[survivor_space];
    survivors = (vv_range){space.start, space.start};
    survivor_limit = space.start + survivor_bytes;
    condemned = survivor_space == 0 ? (vv_range){space.end, vv_spaces.young.end}
                                    : (vv_range){vv_spaces.young.start, space.start};
}

static size_t old_bytes_filled(void) {
    return vv_old_bytes_used() - vv_range_bytes(promotion_buffer);
}

size_t vv_evacuate(vv_value *roots_top, size_t survivor_bytes) {
    size_t filled_before = old_bytes_filled();
    /* A pinned buffer may be in the survivor space being emptied. So nothing ages while there is
     * one, and the next collection empties the same space again. */
    bool has_pins = vv_hold_pinned();
    swap_survivor_spaces(has_pins ? 0 : survivor_bytes);
    weak_slots = vv_weak_range();
    weak_slots_are_waiting = false;
    vv_filter_remembered(evacuate_remembered);
    vv_visit_roots(roots_top, evacuate_slots);
    scan_survivors();
    if (weak_slots_are_waiting)
        vv_filter_remembered(update_weak_slots);
    if (has_pins) {
        vv_release_pinned();
        survivor_space = !survivor_space;
    }
    return old_bytes_filled() - filled_before + vv_range_bytes(survivors);
}
