/* Prints the user's active calls to stderr, innermost first. Nothing here collects or allocates. */
#ifndef VV_BACKTRACE_H
#define VV_BACKTRACE_H

void vv_print_backtrace(void);

/* For a signal handler. Leaves out the innermost function, which may not be at a marked call. */
void vv_print_interrupted_backtrace(void);

#endif
