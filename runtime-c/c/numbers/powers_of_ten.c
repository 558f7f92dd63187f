/* Each power is computed when first needed, so that none takes room on disk. Nothing collects. */
#include "powers_of_ten.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A binary fraction, most significant word first, wide enough to hold 5^VV_MAX_POWER exactly. */
enum { WIDE_WORDS = 28 };
typedef struct {
    uint32_t words[WIDE_WORDS];
} wide;

static void wide_multiply(wide *n, uint32_t factor) {
    uint64_t carry = 0;
    for (int i = WIDE_WORDS - 1; i >= 0; i--) {
        carry += (uint64_t)n->words[i] * factor;
        n->words[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static void wide_divide(wide *n, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = 0; i < WIDE_WORDS; i++) {
        rest = rest << 32 | n->words[i];
        n->words[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
}

/* The first 128 bits of `n`, rounded up. */
static vv_uint128 wide_leading_bits(wide n) {
    for (; n.words[0] == 0; n.words[WIDE_WORDS - 1] = 0)
        memmove(n.words, n.words + 1, sizeof n.words - sizeof n.words[0]);
    wide_multiply(&n, UINT32_C(1) << __builtin_clz(n.words[0]));
    vv_uint128 bits = 0;
    bool has_more = false;
    for (int i = 0; i < 4; i++)
        bits = bits << 32 | n.words[i];
    for (int i = 4; i < WIDE_WORDS; i++)
        has_more |= n.words[i] != 0;
    return bits + has_more;
}

/* Powers of ten and of five have the same leading bits. */
[[gnu::cold]] static vv_uint128 compute_power_of_ten(int power) {
    wide n = {{0}};
    n.words[power < 0 ? 0 : WIDE_WORDS - 1] = 1;
    for (; power > 0; power--)
        wide_multiply(&n, 5);
    for (; power < 0; power++)
        wide_divide(&n, 5);
    return wide_leading_bits(n);
}

vv_uint128 vv_power_of_ten(int power) {
    static vv_uint128 known[VV_MAX_POWER - VV_MIN_POWER + 1];
    vv_uint128 *entry = &known[power - VV_MIN_POWER];
    if (*entry == 0)
        *entry = compute_power_of_ten(power);
    return *entry;
}
