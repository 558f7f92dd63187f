/* Usage: mutator SCENARIO NUMBER */
#include <stdlib.h>
#include <string.h>

#include "gc/heap.h"
#include "mutator.h"
#include "start.h"

static void churn(size_t pairs) {
    for (size_t i = 0; i < pairs; i++)
        cons(VV_NULL, VV_NULL);
}

static vv_value *push_old_pair(void) {
    vv_value *root = push_root(cons(VV_NULL, VV_NULL));
    while (vv_is_young(*root))
        churn(1);
    return root;
}

/* Each dead cell points to the next, so one that is old would keep them all. */
static void queue(size_t count) {
    vv_value *tail = push_old_pair();
    for (size_t i = 0; i < count; i++) {
        vv_value cell = cons(vv_fixnum(i), VV_NULL);
        CHECK(i == 0 || vv_words(*tail)[0] == vv_fixnum(i - 1));
        store(&vv_words(*tail)[1], cell);
        *tail = cell;
    }
}

/* Nests through the car, with a pair in every cdr. */
static void deep_structure(size_t depth) {
    vv_value *tree = push_root(VV_NULL);
    for (size_t i = 0; i < depth; i++) {
        vv_value leaf = cons(vv_fixnum(i), VV_NULL);
        *tree = cons(*tree, leaf);
    }
    for (vv_value rest = *tree; rest != VV_NULL; rest = vv_words(rest)[0])
        CHECK(vv_words(vv_words(rest)[1])[0] == vv_fixnum(--depth));
    CHECK(depth == 0);
}

static void recursion(size_t depth) {
    if (depth == 0)
        return;
    push_root(cons(vv_fixnum(depth), VV_NULL));
    churn(4);
    recursion(depth - 1);
    CHECK(vv_words(pop_root())[0] == vv_fixnum(depth));
}

static void many_roots(size_t count) {
    for (size_t i = 0; i < count; i++)
        push_root(VV_NULL);
}

static void large_vectors(size_t length) {
    for (intptr_t round = 0; round < 40; round++) {
        vv_value *vector = push_root(make_vector(length + round, cons(vv_fixnum(round), VV_NULL)));
        churn(length / 2);
        const vv_value *elements = vv_words(*vector) + 1;
        CHECK(elements[0] == elements[length - 1] && vv_words(elements[0])[0] == vv_fixnum(round));
        pop_root();
    }
}

/* Both the vector and its elements start young or old, depending on the length. */
static void weak_vector(size_t length) {
    vv_value *weak = push_root(make_vector(length, VV_TRUE));
    vv_set_weak_vector(*weak);
    vv_value *kept = push_root(VV_NULL);
    for (size_t i = 1; i < length; i++) {
        vv_value element = cons(vv_fixnum(i), i % 2 ? *kept : VV_NULL);
        store(&vv_words(*weak)[1 + i], element);
        if (i % 2)
            *kept = element;
    }
    /* Large enough to start a major collection. */
    make_vector(10000000, VV_NULL);
    const vv_value *elements = vv_words(*weak) + 1;
    CHECK(elements[0] == VV_TRUE);
    for (size_t i = 1; i < length; i++)
        CHECK(i % 2 ? vv_words(elements[i])[0] == vv_fixnum(i) : elements[i] == VV_FALSE);
}

static void huge_request(size_t shortfall) {
    vv_allocate(roots_top, (SIZE_MAX - shortfall) & ~(2 * VV_WORD_BYTES - 1));
}

static void stores_without_allocation(size_t count) {
    vv_value *old = push_old_pair();
    vv_value young = cons(VV_TRUE, VV_NULL);
    for (size_t i = 0; i < count; i++)
        store(&vv_words(*old)[0], i % 2 ? VV_FALSE : young);
    store(&vv_words(*old)[0], young);
    churn(1000000);
    CHECK(vv_words(vv_words(*old)[0])[0] == VV_TRUE);
}

static void lost_root(size_t pairs) {
    vv_value unprotected = cons(VV_NULL, VV_NULL);
    churn(pairs);
    push_root(unprotected);
    churn(pairs);
}

static void missed_barrier(size_t pairs) {
    vv_value *old = push_old_pair();
    vv_value young = cons(VV_NULL, VV_NULL);
    vv_words(*old)[0] = young;
    churn(pairs);
}

static size_t restarts_left;

/* More restarts than the stack has room for frames. */
static void restarts(size_t count) {
    restarts_left = count;
    vv_restart();
}

void vv_scheme_restart(void) {
    if (restarts_left-- > 0)
        vv_restart();
    vv_exit(3);
}

static const struct {
    const char *name;
    void (*run)(size_t number);
} SCENARIOS[] = {
    {"model", run_against_model},
    {"churn", churn},
    {"queue", queue},
    {"deep-structure", deep_structure},
    {"recursion", recursion},
    {"many-roots", many_roots},
    {"large-vectors", large_vectors},
    {"weak-vector", weak_vector},
    {"huge-request", huge_request},
    {"stores-without-allocation", stores_without_allocation},
    {"lost-root", lost_root},
    {"missed-barrier", missed_barrier},
    {"restarts", restarts},
};

void vv_scheme_start(void) {
    CHECK(vv_argc == 3);
    roots_top = vv_roots_base;
    for (size_t i = 0; i < sizeof SCENARIOS / sizeof *SCENARIOS; i++) {
        if (strcmp(SCENARIOS[i].name, vv_argv[1]) == 0) {
            SCENARIOS[i].run(strtoul(vv_argv[2], NULL, 10));
            vv_exit(0);
        }
    }
    vv_fatal("no such scenario");
}
