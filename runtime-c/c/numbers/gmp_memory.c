/* GMP's working space, which lies outside the heap. Nothing here collects. */
#include "gmp_memory.h"

#include <gmp.h>
#include <stdlib.h>

#include "../gc/heap.h"

static void *reallocate(void *block, [[maybe_unused]] size_t old_size, size_t size) {
    void *resized = realloc(block, size);
    if (!resized)
        vv_heap_exhausted();
    return resized;
}

void *vv_gmp_allocate(size_t size) { return reallocate(NULL, 0, size); }

void vv_check_gmp_allocations(void) { mp_set_memory_functions(vv_gmp_allocate, reallocate, NULL); }
