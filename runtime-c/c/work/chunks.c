#include "work/chunks.h"

#include <stdatomic.h>
#include <stddef.h>
#include <sys/param.h>

/* Enough chunks to keep every thread busy to the end, each long enough to hide its claim. */
#define CHUNKS 128
#define SHORTEST_CHUNK 64

void (*vv_work_observer)(intptr_t start, intptr_t size);

static intptr_t work_size, chunk_length;
static atomic_intptr_t next_start;
static atomic_bool is_abandoned;

intptr_t vv_work_begin(intptr_t size) {
    work_size = size;
    chunk_length = roundup(size / CHUNKS + 1, SHORTEST_CHUNK);
    atomic_store_explicit(&next_start, 0, memory_order_relaxed);
    atomic_store_explicit(&is_abandoned, false, memory_order_relaxed);
    return chunk_length;
}

intptr_t vv_work_claim(void) {
    intptr_t start = atomic_fetch_add_explicit(&next_start, chunk_length, memory_order_relaxed);
    if (start >= work_size)
        return work_size;
    if (vv_work_observer != NULL)
        vv_work_observer(start, work_size);
    return start;
}

void vv_work_abandon(void) {
    atomic_store(&is_abandoned, true);
    atomic_store(&next_start, work_size);
}

bool vv_work_is_complete(void) { return !atomic_load(&is_abandoned); }
