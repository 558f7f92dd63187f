#include "decimal.h"

#include "integer.h"

int vv_digit_count(uint64_t n) {
    int count = 1;
    for (; n >= 100000; n /= 100000)
        count += 5;
    return count + (n >= 10) + (n >= 100) + (n >= 1000) + (n >= 10000);
}

/* Two digits for each division halve the chain of steps that wait for one another. */
void vv_store_digits(char *end, uint64_t n) {
    for (; n >= 100; n /= 100) {
        unsigned pair = n % 100;
        *--end = '0' + pair % 10;
        *--end = '0' + pair / 10;
    }
    unsigned rest = n;
    end[rest < 10 ? -1 : -2] = '0' + rest / 10;
    end[-1] = '0' + rest % 10;
}

intptr_t vv_decimal_length(intptr_t n) { return (n < 0) + vv_digit_count(vv_magnitude(n)); }

void vv_store_decimal(char *text, intptr_t length, intptr_t n) {
    text[0] = '-';
    vv_store_digits(text + length, vv_magnitude(n));
}
