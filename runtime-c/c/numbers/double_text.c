/* Finite doubles as text. Each function returns the length that it wrote. None collects. */
#include <math.h>

#include "decimal.h"
#include "double.h"

/* Magnitudes from 10^(MIN_PLAIN_POWER) up to 10^(MAX_PLAIN_POWER + 1) need no exponent. */
enum { MIN_PLAIN_POWER = -6, MAX_PLAIN_POWER = 20 };

typedef struct {
    char first[VV_MOST_DIGITS];
    int count;
} digits;

static void find_digits(digits *found, uint64_t n) {
    found->count = vv_digit_count(n);
    vv_store_digits(found->first + found->count, n);
}

/* `power` is the power of ten of the first digit, here and below. */
static char *write_plain(char *out, const digits *number, int power) {
    int last_power = power - number->count + 1;
    int lowest = last_power < -1 ? last_power : -1;
    for (int place = power > 0 ? power : 0; place >= lowest; place--) {
        *out++ = last_power <= place && place <= power ? number->first[power - place] : '0';
        if (place == 0)
            *out++ = '.';
    }
    return out;
}

static char *write_characters(char *out, const char *from, int count) {
    memcpy(out, from, count);
    return out + count;
}

static char *write_scientific(char *out, const digits *number, int power) {
    *out++ = number->first[0];
    *out++ = '.';
    if (number->count == 1)
        *out++ = '0';
    out = write_characters(out, number->first + 1, number->count - 1);
    *out++ = 'e';
    *out++ = power < 0 ? '-' : '+';
    digits exponent;
    find_digits(&exponent, power < 0 ? -power : power);
    return write_characters(out, exponent.first, exponent.count);
}

/* Writes at most 25 characters: the shortest digits that read back as `x`. */
intptr_t vv_double_to_decimal(char *text, double x) {
    char *out = text;
    if (signbit(x))
        *out++ = '-';
    vv_scaled decimal = x == 0 ? (vv_scaled){0, 0} : vv_shortest_decimal(x);
    digits number;
    find_digits(&number, decimal.significand);
    int power = decimal.exponent + number.count - 1;
    if (MIN_PLAIN_POWER <= power && power <= MAX_PLAIN_POWER)
        return write_plain(out, &number, power) - text;
    return write_scientific(out, &number, power) - text;
}

/* The bits of `binary` from the one worth 2^lowest upward. */
static uint64_t bits_from(vv_scaled binary, int lowest) {
    int shift = lowest - binary.exponent;
    if (shift <= -64 || shift >= 64)
        return 0;
    return shift < 0 ? binary.significand << -shift : binary.significand >> shift;
}

/* Writes at most 1077 characters: every digit of `x`, in a radix that is a power of two. */
intptr_t vv_double_to_binary(char *text, double x, intptr_t radix) {
    char *out = text;
    if (signbit(x))
        *out++ = '-';
    vv_scaled binary = vv_double_parts(x);
    int width = __builtin_ctzl(radix);
    int highest = fabs(x) < 1 ? 0 : ilogb(x) / width * width;
    int lowest = x == 0 ? 0 : binary.exponent + __builtin_ctzll(binary.significand);
    for (int place = highest; place >= -width || place + width > lowest; place -= width) {
        *out++ = "0123456789abcdefghijklmnopqrstuv"[bits_from(binary, place) % radix];
        if (place == 0)
            *out++ = '.';
    }
    return out - text;
}
