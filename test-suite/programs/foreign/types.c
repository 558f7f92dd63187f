/* The C half of types.scm and callbacks.scm. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `same_T` returns its argument, `widen_T` trusts it to have been extended, `narrow_T` may leave
 * high bits in its result, and `through_T` hands it to a callback. */
#define FOR_TYPE(name, type)                                                                       \
    type same_##name(type x) { return x; }                                                         \
    int64_t widen_##name(type x) { return x; }                                                     \
    type narrow_##name(int64_t x) { return (type)x; }                                              \
    double through_##name(type (*callback)(type), int64_t x) { return callback((type)x); }

FOR_TYPE(char, char)
FOR_TYPE(bool, bool)
FOR_TYPE(s8, int8_t)
FOR_TYPE(u8, uint8_t)
FOR_TYPE(s16, int16_t)
FOR_TYPE(u16, uint16_t)
FOR_TYPE(s32, int32_t)
FOR_TYPE(u32, uint32_t)
FOR_TYPE(s64, int64_t)
FOR_TYPE(u64, uint64_t)
FOR_TYPE(long, long)
FOR_TYPE(size, size_t)
FOR_TYPE(float, float)
FOR_TYPE(double, double)
FOR_TYPE(long_double, long double)

void *same_pointer(void *x) { return x; }

int plain_char_value(void) { return (char)200; }

size_t long_double_size(void) { return sizeof(long double); }

/* More arguments than any target has registers for. */
#define MANY                                                                                       \
    int8_t a, double b, uint16_t c, float d, int64_t e, int f, float g, uint8_t h, int64_t i,      \
        int16_t j, int8_t k, float l, uint32_t m, int n

double weigh(MANY) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k +
           12 * l + 13.0 * m + 14 * n;
}

double weigh_through(double (*callback)(MANY)) {
    return callback(-1, 2.5, 60000, 0.25, -5000000000, -6, 0.5, 200, 7, -300, -9, 1.5, 4000000000,
                    -2);
}

double sum_doubles(int count, ...) {
    va_list more;
    va_start(more, count);
    double sum = 0;
    while (count-- > 0)
        sum += va_arg(more, double);
    va_end(more);
    return sum;
}

struct sample {
    char tag;
    int16_t level;
    float gain;
    const char *name;
} exported_sample = {'q', -7, 0.5, "gr\xc3\xbc\xc3\x9f"};

/* Uses its buffer on both sides of every callback. */
void count_into(uint8_t *buffer, int count, void (*step)(int)) {
    for (int i = 0; i < count; i++) {
        buffer[i]++;
        step(i);
        buffer[i] += 100;
    }
}

static int (*kept)(int);
void keep(int (*callback)(int)) { kept = callback; }
int call_kept(int x) { return kept(x) + 1; }
