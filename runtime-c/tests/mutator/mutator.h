/* Stands in for a compiled program: allocates, stores and keeps roots as generated code does. */
#ifndef MUTATOR_H
#define MUTATOR_H

#include "abi.h"

enum { GLOBAL_COUNT = 8, RECORD_TYPE_COUNT = 3 };

/* Static data is a narrow string, then a pair, then a vector. These are indices of words. */
enum {
    STATIC_STRING = 0,
    STATIC_STRING_LENGTH = 3 * sizeof(uintptr_t),
    STATIC_PAIR = 4,
    STATIC_VECTOR = 6,
    STATIC_VECTOR_LENGTH = 5,
    STATIC_WORDS = 12,
};

extern vv_value *roots_top;

/* Returns the new root's slot. */
vv_value *push_root(vv_value value);
vv_value pop_root(void);

/* These may collect. */
uintptr_t *allocate(size_t words);
vv_value cons(vv_value car, vv_value cdr);
vv_value make_vector(size_t length, vv_value fill);

/* A store with the write barrier. */
void store(vv_value *slot, vv_value value);

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
void check(bool holds, const char *condition, const char *file, int line);

/* The scenario in model.c. */
void run_against_model(size_t seed);

#endif
