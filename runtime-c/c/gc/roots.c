#include "gc/roots.h"

#include "stacks.h"

vv_value vv_weak_vector = VV_FALSE;

vv_range vv_weak_range(void) {
    if (vv_weak_vector == VV_FALSE)
        return (vv_range){0, 0};
    const uintptr_t *object = vv_words(vv_weak_vector);
    return (vv_range){(uintptr_t)object, (uintptr_t)object + vv_shape_of(object).bytes};
}

/* An object on the stack is as live as the roots that reach it. Visiting one twice does no harm,
 * and the recursion is no deeper than one frame has objects. */
static void visit_stack_objects(const vv_value *slots, size_t count, vv_slots_visitor *visit) {
    const vv_range stack = {vv_native_stack, vv_native_stack + vv_native_stack_bytes};
    for (size_t i = 0; i < count; i++) {
        if (vv_points_into(stack, slots[i])) {
            uintptr_t *object = vv_words(slots[i]);
            vv_shape shape = vv_shape_of(object);
            visit(object + shape.first_value, shape.value_count);
            visit_stack_objects(object + shape.first_value, shape.value_count, visit);
        }
    }
}

void vv_visit_roots(vv_value *roots_top, vv_slots_visitor *visit) {
    visit(&vv_weak_vector, 1);
    visit(vv_globals, vv_global_count);
    visit(vv_root_stack, roots_top - vv_root_stack);
    if (vv_has_stack_objects)
        visit_stack_objects(vv_root_stack, roots_top - vv_root_stack, visit);
}

size_t vv_root_bytes(const vv_value *roots_top) {
    return (vv_global_count + (roots_top - vv_root_stack)) * VV_WORD_BYTES;
}

/* A literal that turned wide at run time still takes the room of its narrow form. */
static size_t static_object_bytes(const uintptr_t *object) {
    bool widened = vv_header_byte(object[0]) == VV_HEADER_WIDE_STRING &&
                   !vv_range_contains(vv_static_range(), object[1]);
    return (widened ? vv_shape_with_bytes(vv_header_payload(object[0])) : vv_shape_of(object))
        .bytes;
}

void vv_visit_static_data(vv_slots_visitor *visit) {
    for (size_t index = 0; index < vv_static_words;) {
        uintptr_t *object = &vv_static_data[index];
        vv_shape shape = vv_shape_of(object);
        visit(object + shape.first_value, shape.value_count);
        index += static_object_bytes(object) / VV_WORD_BYTES;
    }
}
