/* The old space: objects of every size that never move, and the holes between them. Nothing here
 * collects. */
#ifndef VV_GC_OLD_SPACE_H
#define VV_GC_OLD_SPACE_H

#include "gc/spaces.h"

void vv_old_space_initialize(void);

/* Takes the start of a hole of at least `least` bytes, and at most `most` of it. The range is
 * empty if no hole is large enough. */
vv_range vv_take_old_space(size_t least, size_t most);

/* The bytes that are not in a hole. */
size_t vv_old_bytes_used(void);

/* The most of the old space that can be resident. */
size_t vv_old_bytes_touched(void);

/* No object lies outside this part of the old space. */
vv_range vv_old_extent(void);

/* Turns all that is not marked into holes, even what was taken but not yet filled. */
void vv_sweep(void);

/* Gives the kernel the memory of the holes, except for the first `kept_bytes` of them. */
void vv_release_holes(size_t kept_bytes);

/* Visits the holes, cut off at the end of the extent that was last swept. */
void vv_visit_holes(void (*visit)(vv_range hole));

#endif
