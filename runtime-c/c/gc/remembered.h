/* The remembered set: every slot in the old space or in static data that holds a young pointer,
 * and some that no longer do. It implements the barriers of abi.h. Nothing here collects. */
#ifndef VV_GC_REMEMBERED_H
#define VV_GC_REMEMBERED_H

#include "value.h"

void vv_remembered_initialize(void);

bool vv_is_remembered(const vv_value *slot);

/* Calls `keep` on each slot, and forgets those that it rejects. It may remember more. */
void vv_filter_remembered(bool (*keep)(vv_value *slot));

#endif
