/* The native stack and the root stack. Running off either is a fatal error, not a signal. */
#ifndef VV_STACKS_H
#define VV_STACKS_H

#include "value.h"

/* The start of the whole root stack. */
extern vv_value *vv_root_stack;

/* The memory of the native stack. */
extern uintptr_t vv_native_stack;
extern size_t vv_native_stack_bytes;

/* Reserves `bytes` for each stack, and sets vv_roots_base. */
void vv_stacks_initialize(size_t bytes);

/* Calls `program`, which must not return, on the native stack. */
_Noreturn void vv_run_on_large_stack(void (*program)(void));

#endif
