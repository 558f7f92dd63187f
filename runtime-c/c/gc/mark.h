/* Marking: a bit on the side for each granule of each reachable object, young or old. */
#ifndef VV_GC_MARK_H
#define VV_GC_MARK_H

#include "gc/spaces.h"

void vv_marks_initialize(void);

/* May clear some marks on either side too. */
void vv_clear_marks(vv_range range);

/* Marks all that the roots and static data reach, and clears the weak vector's other elements. The
 * marks must be clear. Nothing moves. */
void vv_mark_reachable(vv_value *roots_top);

/* Marks the one granule at `address`. */
void vv_mark_granule(uintptr_t address);

/* `address` may be anywhere within an object. */
bool vv_is_marked(uintptr_t address);

/* The run is empty, and at the end of `range`, if all of it is marked. */
vv_range vv_first_unmarked_run(vv_range range);

#endif
