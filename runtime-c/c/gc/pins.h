/* The buffers that C is using while it waits for a callback. They hold no values, and must not
 * move. Nothing here collects. */
#ifndef VV_GC_PINS_H
#define VV_GC_PINS_H

#include "gc/spaces.h"

/* Those of one call. They are roots as well, and any that is not young is ignored. */
typedef struct vv_pins {
    struct vv_pins *older;
    const vv_value *buffers;
    size_t count;
} vv_pins;
extern vv_pins *vv_newest_pins;

/* Before a minor collection: makes each young buffer look as if it had been moved to where it is.
 * Returns whether there is any. */
bool vv_hold_pinned(void);

/* After it: undoes that. The buffers are now stranded, until a collection finds them unpinned. */
void vv_release_pinned(void);

bool vv_any_is_stranded(void);
bool vv_is_stranded(vv_value value);

/* The lowest `bytes` within `space` that are clear of stranded buffers, or an empty range. */
vv_range vv_first_gap(vv_range space, size_t bytes);

#endif
