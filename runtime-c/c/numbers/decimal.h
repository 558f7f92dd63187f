/* The decimal digits of machine integers. Nothing here collects. */
#ifndef VV_NUMBERS_DECIMAL_H
#define VV_NUMBERS_DECIMAL_H

#include <stdint.h>

enum { VV_MOST_DIGITS = 20 };

int vv_digit_count(uint64_t n);

/* Stores the digits just before `end`. */
void vv_store_digits(char *end, uint64_t n);

/* The length of a fixnum's text, with any sign. */
intptr_t vv_decimal_length(intptr_t n);

void vv_store_decimal(char *text, intptr_t length, intptr_t n);

#endif
