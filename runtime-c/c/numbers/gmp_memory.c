/* GMP's working space, which lies outside the heap. Nothing here collects. */
#include "gmp_memory.h"

#include <gmp.h>
#include <stdlib.h>

#include "../gc/heap.h"
#include "../start.h"

static size_t bytes_in_use;

static void *reallocate(void *block, size_t old_size, size_t size) {
    bytes_in_use += size - old_size;
    vv_check_room_beside_heap(bytes_in_use);
    void *resized = realloc(block, size);
    if (!resized)
        vv_heap_exhausted();
    return resized;
}

void *vv_gmp_allocate(size_t size) { return reallocate(NULL, 0, size); }

void vv_gmp_free(void *block, size_t size) {
    bytes_in_use -= size;
    free(block);
}

void vv_check_gmp_allocations(void) {
    mp_set_memory_functions(vv_gmp_allocate, reallocate, vv_gmp_free);
}
