/* The remembered set: every slot in the old space or in static data that holds a young pointer,
 * and some that no longer do. It implements the barriers of abi.h. Nothing here collects. */
#ifndef VV_GC_REMEMBERED_H
#define VV_GC_REMEMBERED_H

#include "value.h"

void vv_remembered_initialize(void);

bool vv_is_remembered(const vv_value *slot);

/* Is given the slots `slots[i]` for each bit i of `members`, and returns the bits of those that
 * stay in the set. It may remember more. */
typedef uintptr_t vv_slot_filter(vv_value *slots, uintptr_t members);

void vv_filter_remembered(vv_slot_filter *filter);

#endif
