#include <inttypes.h>
#include <stdio.h>

static uint64_t splitmix_state;

static uint64_t fold_down(uint64_t n, int count) { return n ^ n >> count; }

static uint64_t splitmix(void) {
    splitmix_state += 0x9e3779b97f4a7c15;
    uint64_t z = fold_down(splitmix_state, 30) * 0xbf58476d1ce4e5b9;
    z = fold_down(z, 27) * 0x94d049bb133111eb;
    return fold_down(z, 31);
}

static uint64_t xorshift(uint64_t *state) {
    uint64_t x = fold_down(*state, 12);
    x ^= x << 25;
    *state = fold_down(x, 27);
    return *state * 0x2545f4914f6cdd1d;
}

int main(void) {
    uint64_t count, seed, mixed = 0;
    if (scanf("%" SCNu64 " %" SCNu64, &count, &seed) != 2)
        return 1;
    uint64_t generator = seed, linear = seed;
    splitmix_state = seed;
    for (uint64_t turn = 0; turn < count; turn++) {
        mixed ^= linear ^ splitmix() ^ xorshift(&generator);
        linear = linear * 6364136223846793005 + 1442695040888963407;
    }
    printf("%" PRIu64 "\n", mixed);
}
