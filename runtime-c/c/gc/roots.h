/* The places outside the heap that can point into it. */
#ifndef VV_GC_ROOTS_H
#define VV_GC_ROOTS_H

#include "gc/spaces.h"

/* A vector in the heap, or #f. It is a root itself, though its elements are weak. */
extern vv_value vv_weak_vector;

/* The memory of that vector, or an empty range. */
vv_range vv_weak_range(void);

typedef void vv_slots_visitor(vv_value *slots, size_t count);

/* Visits the root stack and the objects in frames, the top-level variables and vv_weak_vector. */
void vv_visit_roots(vv_value *roots_top, vv_slots_visitor *visit);

/* The size of what vv_visit_roots visits. */
size_t vv_root_bytes(const vv_value *roots_top);

/* Visits the values of each object in static data. */
void vv_visit_static_data(vv_slots_visitor *visit);

#endif
