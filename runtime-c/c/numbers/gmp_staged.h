/* The staged operations that other C code uses. None collects. */
#ifndef VV_NUMBERS_GMP_STAGED_H
#define VV_NUMBERS_GMP_STAGED_H

#include <stdint.h>

/* Stages the integer with these valid digits, leaving out any point, and then so many zeros. */
intptr_t vv_stage_digits(const uint8_t *text, intptr_t size, int radix, intptr_t zeros);

#endif
