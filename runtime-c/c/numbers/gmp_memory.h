#ifndef VV_NUMBERS_GMP_MEMORY_H
#define VV_NUMBERS_GMP_MEMORY_H

#include <stddef.h>

/* Makes GMP report a lack of memory as the heap does, where it would abort. Each file that calls
 * GMP runs this at start-up, so that other programs need not link GMP. */
void vv_check_gmp_allocations(void);

/* Working space like GMP's own. Running out ends the program in the same way. */
void *vv_gmp_allocate(size_t size);
void vv_gmp_free(void *block, size_t size);

#endif
