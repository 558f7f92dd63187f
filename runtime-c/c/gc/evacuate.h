/* The minor collection: copies every reachable young object out of the nursery. */
#ifndef VV_GC_EVACUATE_H
#define VV_GC_EVACUATE_H

#include "gc/spaces.h"

/* Objects in the nursery become survivors, up to `survivor_bytes` of them. The rest are promoted,
 * and so are the earlier survivors. Returns the number of bytes copied. */
size_t vv_evacuate(vv_value *roots_top, size_t survivor_bytes);

/* The objects that have survived one collection and are still young. */
vv_range vv_survivors(void);

/* Lets go of the old space that was set aside for promotion. Needed before a sweep. */
void vv_drop_promotion_buffer(void);

#endif
