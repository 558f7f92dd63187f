/* Powers of ten in binary, for converting doubles to decimals and back. */
#ifndef VV_NUMBERS_POWERS_OF_TEN_H
#define VV_NUMBERS_POWERS_OF_TEN_H

typedef unsigned _BitInt(128) vv_uint128;

enum { VV_MIN_POWER = -292, VV_MAX_POWER = 324 };

/* The first 128 bits of 10^power, rounded up. */
vv_uint128 vv_power_of_ten(int power);

/* The place of the first of those bits: the logarithm to base two, rounded down. */
static inline int vv_log2_of_power_of_ten(int power) { return power * 3483294 >> 20; }

#endif
