/* The heap as the rest of the runtime sees it; abi.h has what generated code uses. Nothing declared
 * here collects. docs/collector.md describes the design. */
#ifndef VV_GC_HEAP_H
#define VV_GC_HEAP_H

#include "value.h"

/* Lowers `limit` if the heap would not fit in `address_space` bytes. */
void vv_heap_initialize(uint64_t limit, size_t address_space, bool stress);

/* Whether `value` is an object that a collection may move. */
bool vv_is_young(vv_value value);

/* Young objects move only when this changes. */
intptr_t vv_collection_count(void);

/* Makes `vector` the one weak vector, in place of any before it. Collections replace with #f
 * each of its elements that nothing else reaches. It is meant for the symbol table. */
void vv_set_weak_vector(vv_value vector);

/* For the strategies `fixed-nursery` and `trace-regions`. The second takes the allocation pointer
 * from before and after the release of a region. */
void vv_fix_nursery(void);
void vv_trace_region(vv_value end, vv_value next);

/* The fatal error for a program that needs more memory than it may have. */
_Noreturn void vv_heap_exhausted(void);

void vv_print_heap_statistics(void);

#endif
