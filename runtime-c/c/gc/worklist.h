/* A growable stack of words, outside the heap. All zeros is an empty one. */
#ifndef VV_GC_WORKLIST_H
#define VV_GC_WORKLIST_H

#include "value.h"

typedef struct {
    uintptr_t *items;
    size_t count;
    size_t capacity;
} vv_worklist;

/* Like realloc for an array, but failure is a fatal error. */
void *vv_resize_table(void *table, size_t count, size_t item_bytes);

static inline size_t vv_grown_capacity(size_t capacity) { return 2 * capacity + 1024; }

static inline void vv_push(vv_worklist *list, uintptr_t item) {
    if (__builtin_expect(list->count == list->capacity, false)) {
        list->capacity = vv_grown_capacity(list->capacity);
        list->items = vv_resize_table(list->items, list->capacity, sizeof item);
    }
    list->items[list->count++] = item;
}

static inline uintptr_t vv_pop(vv_worklist *list) { return list->items[--list->count]; }

#endif
