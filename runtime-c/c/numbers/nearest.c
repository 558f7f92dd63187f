/* The double nearest to a short decimal, after Clinger, and Eisel and Lemire. Nothing collects.
 *
 * The product of the digits and 128 bits of the power of ten is wrong by less than one in its 128th
 * bit. So it rounds as the true value does, unless it lies that close to half way. */
#include <float.h>

#include "double.h"
#include "powers_of_ten.h"

static const double exact_powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
enum { EXACT_POWER_COUNT = sizeof exact_powers / sizeof *exact_powers };

bool vv_nearest_double(vv_scaled decimal, double *result) {
    int power = decimal.exponent;
    /* The quotient of two exact doubles is rounded correctly. */
    if (decimal.significand >> DBL_MANT_DIG == 0 && -EXACT_POWER_COUNT < power && power <= 0) {
        *result = (int64_t)decimal.significand / exact_powers[-power];
        return true;
    }
    if (power < VV_MIN_POWER || power > VV_MAX_POWER)
        return false;

    int zeros = __builtin_clzll(decimal.significand);
    uint64_t digits = decimal.significand << zeros;
    vv_uint128 factor = vv_power_of_ten(power);
    vv_uint128 product = (factor >> 64) * digits + ((vv_uint128)(uint64_t)factor * digits >> 64);

    int dropped = 127 - DBL_MANT_DIG + (int)(product >> 127);
    vv_uint128 half = (vv_uint128)1 << (dropped - 1), rest = product & (2 * half - 1);
    int place = vv_log2_of_power_of_ten(power) - 63 - zeros + dropped;
    if (rest == half || rest == half - 1 || place < DBL_MIN_EXP || place >= DBL_MAX_EXP)
        return false;
    *result = ((int64_t)(product >> dropped) + (rest > half)) * vv_power_of_two(place);
    return true;
}
