/* Random numbers, by Blackman and Vigna's xoshiro256++. Nothing here collects.
 *
 * The state is the 32 bytes of a bytevector, not all zero. A seed gives the same flonums, and the
 * same integers below a limit that is a fixnum, on every target. */
#include <sys/random.h>

#include "integer.h"

enum { STATE_WORDS = 4 };

/* The bytes of a bytevector are aligned to a word only. */
typedef uint64_t state_word __attribute__((aligned(sizeof(uintptr_t))));

static uint64_t next(state_word *state) {
    uint64_t a = state[0], b = state[1], c = state[2] ^ a, d = state[3];
    uint64_t result = __builtin_rotateleft64(a + d, 23) + a;
    d ^= b;
    state[0] = a ^ d;
    state[1] = b ^ c;
    state[2] = c ^ b << 17;
    state[3] = __builtin_rotateleft64(d, 45);
    return result;
}

/* A step of SplitMix64: a one-to-one scrambling of its argument. */
static uint64_t scramble(uint64_t x) {
    x += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

/* Takes 32 bits at a time, so that the size of a limb does not matter. */
static uint64_t absorb(uint64_t hash, vv_integer n) {
    intptr_t bits = vv_magnitude_bits(n);
    hash = scramble(hash ^ bits);
    for (intptr_t bit = 0; bit < bits; bit += 32)
        hash = scramble(hash ^ (uint32_t)(n.limbs[bit / VV_LIMB_BITS] >> bit % VV_LIMB_BITS));
    return hash;
}

/* `i` and `j` are exact integers. */
void vv_random_seed(state_word *state, vv_value i, vv_value j) {
    uint64_t seed = absorb(absorb(0, VV_INTEGER(i)), VV_INTEGER(j));
    for (int word = 0; word < STATE_WORDS; word++)
        state[word] = seed = scramble(seed);
}

bool vv_random_randomize(state_word *state) {
    return getentropy(state, STATE_WORDS * sizeof *state) == 0;
}

/* A multiple of 2^-53 strictly between 0 and 1. */
double vv_random_real(state_word *state) {
    int64_t steps;
    do
        steps = next(state) >> 11;
    while (steps == 0);
    return steps * 0x1p-53;
}

/* Lemire's method: the high word of a product, with the few low words that would bias it refused.
 * The limit is positive. */
intptr_t vv_random_fixnum(state_word *state, intptr_t limit) {
    uint64_t count = limit;
    for (;;) {
        unsigned _BitInt(128) product = (unsigned _BitInt(128))next(state) * count;
        uint64_t low = product;
        if (low >= count || low >= -count % count)
            return product >> 64;
    }
}

/* `result` is a fresh bignum as long as the limit, which is a positive bignum. */
vv_value vv_random_bignum(vv_value result, state_word *state, vv_value limit_value) {
    vv_integer limit = VV_INTEGER(limit_value);
    vv_limb *limbs = vv_bignum_limbs(result);
    do {
        for (intptr_t i = 0; i < limit.length; i++)
            limbs[i] = next(state);
        limbs[limit.length - 1] >>= __builtin_clzl(limit.limbs[limit.length - 1]);
    } while (vv_compare_magnitudes((vv_integer){limbs, limit.length, false}, limit) >= 0);
    return vv_integer_finish(result, limit.length, false);
}
