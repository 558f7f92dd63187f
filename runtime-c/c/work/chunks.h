/* The indices of one map, which its kernel claims a chunk at a time. Nothing here can collect, and
 * no map starts while another is under way. */
#ifndef VV_WORK_CHUNKS_H
#define VV_WORK_CHUNKS_H

#include <stdbool.h>
#include <stdint.h>

/* Returns the length of a chunk. It is a multiple of 8, so no two chunks of bits share a byte. */
intptr_t vv_work_begin(intptr_t size);

/* Any thread may call these two. A claim yields the chunk's start, or the size when none is left.
 */
intptr_t vv_work_claim(void);
void vv_work_abandon(void);

bool vv_work_is_complete(void);

/* If set, it is told of each chunk that is claimed. */
extern void (*vv_work_observer)(intptr_t start, intptr_t size);

/* Calls `kernel` on this thread, and on others too if the work proves long enough. */
void vv_work_in_parallel(void (*kernel)(void));

#endif
