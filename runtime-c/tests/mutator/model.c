/* Builds and mutates a random graph twice, in the heap and in malloc's memory, and compares the two
 * for shape, contents and identity. */
#include <stdlib.h>
#include <string.h>

#include "gc/heap.h"
#include "mutator.h"

enum { STACK_ROOTS = 56, ROOT_COUNT = GLOBAL_COUNT + STACK_ROOTS, STATIC_OBJECTS = 3 };
enum { STEPS = 200000, STEPS_BETWEEN_COMPARISONS = 997 };

/* An object, or with no tag an immediate. The object's words are its header if it has one, then
 * `raw_words` copies of `raw`, then its values. */
typedef struct node {
    unsigned tag;
    uintptr_t header;
    uintptr_t raw;
    size_t raw_words;
    size_t value_count;
    struct node **values;

    /* Where the object was when last compared. */
    size_t comparison;
    vv_value address;
    bool was_old;
} node;

/* A value and its model. Valid only until the next allocation. */
typedef struct {
    vv_value value;
    node *model;
} twin;

static node *root_models[ROOT_COUNT];
static twin static_objects[STATIC_OBJECTS];
static size_t comparison;

static size_t below(size_t bound) { return (size_t)random() % bound; }

static vv_value *root_slot(size_t index) {
    return index < GLOBAL_COUNT ? &vv_globals[index] : &vv_roots_base[index - GLOBAL_COUNT];
}

static void set_root(size_t index, twin object) {
    *root_slot(index) = object.value;
    root_models[index] = object.model;
}

static node *new_node(unsigned tag, uintptr_t header, size_t raw_words, size_t value_count) {
    node *model = malloc(sizeof *model);
    /* Raw words look like young pointers, to tempt the collector. */
    *model = (node){.tag = tag, .header = header, .raw = vv_heap_next + VV_TAG_PAIR};
    model->raw_words = raw_words;
    model->value_count = value_count;
    model->values = calloc(value_count + 1, sizeof(node *));
    return model;
}

static twin immediate(vv_value value) {
    node *model = new_node(0, 0, 0, 0);
    model->raw = value;
    return (twin){value, model};
}

static vv_value *values_of(twin object) {
    return vv_words(object.value) + (object.model->header != 0) + object.model->raw_words;
}

static twin field(twin object, size_t index) {
    return (twin){values_of(object)[index], object.model->values[index]};
}

static void set_field(twin object, size_t index, twin value) {
    store(&values_of(object)[index], value.value);
    object.model->values[index] = value.model;
}

/* Something reachable, found by a short random walk; or an immediate, perhaps one that looks young.
 */
static twin pick(void) {
    if (below(4) == 0)
        return immediate(below(2) ? vv_heap_next : VV_NULL);
    size_t index = below(ROOT_COUNT + STATIC_OBJECTS);
    twin found = index < ROOT_COUNT ? (twin){*root_slot(index), root_models[index]}
                                    : static_objects[index - ROOT_COUNT];
    while (found.model->value_count > 0 && below(3) != 0)
        found = field(found, below(found.model->value_count));
    return found;
}

static size_t random_length(void) {
    return below(2000) == 0 ? below(40000) : below(20) == 0 ? below(300) : below(6);
}

static node *random_shape(void) {
    size_t length = random_length();
    size_t small = below(5);
    size_t type = below(RECORD_TYPE_COUNT);
    size_t bytes = length * VV_WORD_BYTES;
    switch (below(10)) {
    case 0:
    case 1:
        return new_node(VV_TAG_VECTOR, vv_header(VV_HEADER_VECTOR, length), 0, length);
    case 2:
        return new_node(VV_TAG_PROCEDURE, vv_header(VV_HEADER_CLOSURE, small), 1, small);
    case 3:
        return new_node(VV_TAG_OBJECT, vv_header(VV_HEADER_RECORD, type),
                        vv_record_types[type].raw_words, vv_record_types[type].value_words);
    case 4:
        return new_node(VV_TAG_OBJECT, vv_header(VV_HEADER_NARROW_STRING, bytes), length, 0);
    case 5:
        return new_node(VV_TAG_OBJECT, vv_header(VV_HEADER_POSITIVE_BIGNUM, length), length, 0);
    case 6:
        return new_node(VV_TAG_OBJECT, VV_HEADER_FLONUM, VV_FLONUM_BYTES / VV_WORD_BYTES - 1, 0);
    default:
        return new_node(VV_TAG_PAIR, 0, 0, 2);
    }
}

static twin new_object(void) {
    node *model = random_shape();
    uintptr_t *words = allocate((model->header != 0) + model->raw_words + model->value_count);
    twin object = {(vv_value)words + model->tag, model};
    words[0] = model->header;
    for (size_t i = 1; i <= model->raw_words; i++)
        words[i] = model->raw;
    twin fill = pick();
    if (model->tag == VV_TAG_VECTOR)
        vv_vector_initialize(object.value, fill.value);
    for (size_t i = 0; i < model->value_count; i++) {
        if (model->tag != VV_TAG_VECTOR) {
            fill = pick();
            values_of(object)[i] = fill.value;
        }
        model->values[i] = fill.model;
    }
    return object;
}

/* Widens a string, or cuts a bignum short. */
static void shrink(twin object, twin contents) {
    node *model = object.model;
    if (vv_header_byte(model->header) == VV_HEADER_NARROW_STRING && vv_is_young(contents.value)) {
        model->header = vv_header(VV_HEADER_WIDE_STRING, vv_header_payload(model->header));
        model->raw_words = 0;
        model->value_count = 1;
        set_field(object, 0, contents);
    } else if (vv_header_byte(model->header) == VV_HEADER_POSITIVE_BIGNUM) {
        model->raw_words /= 2;
        model->header = vv_header(VV_HEADER_POSITIVE_BIGNUM, model->raw_words);
    } else {
        return;
    }
    vv_words(object.value)[0] = model->header;
}

static void move_elements(twin to, twin from) {
    size_t at = below(to.model->value_count + 1), start = below(from.model->value_count + 1);
    size_t room = to.model->value_count - at, left = from.model->value_count - start;
    size_t count = room < left ? room : left;
    vv_vector_move(to.value, at, from.value, start, count);
    memmove(to.model->values + at, from.model->values + start, count * sizeof(node *));
}

static void step(void) {
    twin value = below(4) == 0 ? pick() : new_object();
    twin target = pick();
    if (target.model->tag == VV_TAG_VECTOR && value.model->tag == VV_TAG_VECTOR && below(2))
        move_elements(target, value);
    else if (vv_header_byte(target.model->header) == VV_HEADER_WIDE_STRING || below(4) == 0)
        set_root(below(ROOT_COUNT), value);
    else if (target.model->value_count > 0)
        set_field(target, below(target.model->value_count), value);
    else
        shrink(target, value);
}

static void compare(twin object) {
    node *model = object.model;
    if (model->tag == 0) {
        CHECK(object.value == model->raw);
        return;
    }
    if (model->comparison == comparison || model->was_old)
        CHECK(object.value == model->address);
    if (model->comparison == comparison)
        return;
    model->comparison = comparison;
    model->address = object.value;
    model->was_old = !vv_is_young(object.value);
    CHECK(vv_tag(object.value) == model->tag);
    CHECK(model->header == 0 || vv_words(object.value)[0] == model->header);
    for (size_t i = 1; i <= model->raw_words; i++)
        CHECK(vv_words(object.value)[i] == model->raw);
    for (size_t i = 0; i < model->value_count; i++)
        compare(field(object, i));
}

static void compare_all(void) {
    comparison++;
    for (size_t i = 0; i < ROOT_COUNT; i++)
        compare((twin){*root_slot(i), root_models[i]});
    for (size_t i = 0; i < STATIC_OBJECTS; i++)
        compare(static_objects[i]);
}

static twin static_object(size_t index, unsigned tag, size_t value_count) {
    node *model = new_node(tag, vv_static_data[index], 0, value_count);
    for (size_t i = 0; i < value_count; i++)
        model->values[i] = immediate(0).model;
    return (twin){(vv_value)&vv_static_data[index] + tag, model};
}

void run_against_model(size_t seed) {
    srandom(seed);
    static_objects[0] = static_object(STATIC_STRING, VV_TAG_OBJECT, 0);
    static_objects[1] = static_object(STATIC_PAIR, VV_TAG_PAIR, 2);
    static_objects[2] = static_object(STATIC_VECTOR, VV_TAG_VECTOR, STATIC_VECTOR_LENGTH);
    roots_top += STACK_ROOTS;
    for (size_t i = 0; i < ROOT_COUNT; i++)
        set_root(i, immediate(VV_FALSE));
    for (size_t i = 1; i <= STEPS; i++) {
        step();
        if (i % STEPS_BETWEEN_COMPARISONS == 0)
            compare_all();
    }
    CHECK(vv_collection_count() > 0);
}
