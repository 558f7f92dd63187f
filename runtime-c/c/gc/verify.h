/* The checks of stress mode. A failed check is a bug in the compiler or the runtime, and aborts. */
#ifndef VV_GC_VERIFY_H
#define VV_GC_VERIFY_H

#include "gc/spaces.h"

/* Fills freed memory with a word that is neither a value nor a header. */
void vv_poison(vv_range range);

/* Checks that each root is a value. `allocated` is the part of the nursery that holds objects. */
void vv_verify_roots(vv_value *roots_top, vv_range allocated);

/* Checks everything reachable too, and that the barrier has seen each old slot that holds a young
 * pointer. The marks must be clear, and are not afterwards. */
void vv_verify_heap(vv_value *roots_top, vv_range allocated);

#endif
