/* How a program starts and ends. Every way out flushes the program's output first. */
#ifndef VV_START_H
#define VV_START_H

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

extern int vv_argc;
extern char **vv_argv;

/* The bottom of the innermost callback's native stack, or of the program's, and why to go there. */
extern jmp_buf *vv_stack_bottom;
enum { VV_RESTART = 1, VV_RETURN };

/* Ends the program. A status of 0 becomes 70 if output was lost. */
_Noreturn void vv_exit(intptr_t status);

/* Reports an error that the program cannot catch, and exits with 70. */
_Noreturn void vv_fatal(const char *message);
_Noreturn void vv_fatal_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The fatal error for going past `limit` bytes, which the environment's `variable` sets. */
_Noreturn void vv_limit_exceeded(const char *problem, uint64_t limit, const char *variable);

/* Reports that the heap is exhausted if it and `bytes` more do not fit the control group. */
void vv_check_room_beside_heap(size_t bytes);

#endif
