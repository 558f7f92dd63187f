#ifndef VV_NUMBERS_GMP_MEMORY_H
#define VV_NUMBERS_GMP_MEMORY_H

/* Makes GMP report a lack of memory as the heap does, where it would abort. Each file that calls
 * GMP runs this at start-up, so that other programs need not link GMP. */
void vv_check_gmp_allocations(void);

#endif
