#include "mutator.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/output.h"

vv_value vv_globals[GLOBAL_COUNT];
const size_t vv_global_count = GLOBAL_COUNT;
const size_t vv_has_stack_objects = false;

_Alignas(16) uintptr_t vv_static_data[STATIC_WORDS] = {
    [STATIC_STRING] = STATIC_STRING_LENGTH << VV_PAYLOAD_SHIFT | VV_HEADER_NARROW_STRING,
    /* Text that would derail a walk if it were taken for a header. */
    [STATIC_STRING + 2] = 0x7f00 | VV_HEADER_BYTEVECTOR,
    [STATIC_VECTOR] = STATIC_VECTOR_LENGTH << VV_PAYLOAD_SHIFT | VV_HEADER_VECTOR,
};
const size_t vv_static_words = STATIC_WORDS;

void vv_print_interrupted_backtrace(void) {}

const vv_record_type vv_record_types[RECORD_TYPE_COUNT] = {{0, 0, 0}, {0, 0, 3}, {0, 2, 2}};

vv_value *roots_top;

bool vv_flush_all_output(void) { return puts("flushed") >= 0 && fflush(stdout) == 0; }

void check(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
        exit(1);
    }
}

vv_value *push_root(vv_value value) {
    *roots_top = value;
    return roots_top++;
}

vv_value pop_root(void) { return *--roots_top; }

uintptr_t *allocate(size_t words) {
    return (uintptr_t *)vv_allocate(roots_top, (words + words % 2) * VV_WORD_BYTES);
}

vv_value cons(vv_value car, vv_value cdr) {
    size_t bytes = 2 * VV_WORD_BYTES;
    if (vv_heap_next + bytes > vv_heap_limit) {
        push_root(car);
        push_root(cdr);
        vv_collect(roots_top, bytes);
        cdr = pop_root();
        car = pop_root();
    }
    vv_value *pair = (vv_value *)vv_heap_next;
    vv_heap_next += bytes;
    pair[0] = car;
    pair[1] = cdr;
    return (vv_value)pair + VV_TAG_PAIR;
}

vv_value make_vector(size_t length, vv_value fill) {
    push_root(fill);
    uintptr_t *object = allocate(1 + length);
    object[0] = vv_header(VV_HEADER_VECTOR, length);
    vv_value vector = (vv_value)object + VV_TAG_VECTOR;
    vv_vector_initialize(vector, pop_root());
    return vector;
}

void store(vv_value *slot, vv_value value) {
    if (value - vv_young_base < vv_young_span && (uintptr_t)slot - vv_young_base >= vv_young_span)
        vv_remember(slot);
    *slot = value;
}
