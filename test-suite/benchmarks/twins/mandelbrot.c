/* Escape times over the Mandelbrot set. */
#include <stdio.h>

static long escape_time(double cr, double ci, long limit) {
    double zr = 0.0, zi = 0.0;
    for (long n = 0;; n++) {
        double zr2 = zr * zr, zi2 = zi * zi;
        if (n == limit || zr2 + zi2 > 4.0)
            return n;
        zi = 2.0 * zr * zi + ci;
        zr = zr2 - zi2 + cr;
    }
}

typedef struct {
    long inside, iterations;
} totals;

static totals survey(long size, long limit) {
    double step = 2.5 / size;
    totals sum = {0, 0};
    for (long row = 0; row < size; row++) {
        for (long column = 0; column < size; column++) {
            long time = escape_time(column * step - 2.0, row * step - 1.25, limit);
            sum.iterations += time;
            sum.inside += time == limit;
        }
    }
    return sum;
}

int main(void) {
    /* Volatile, so that every repetition runs. */
    volatile long size;
    volatile totals result = {0, 0};
    long count, limit;
    if (scanf("%ld %ld %ld", &count, (long *)&size, &limit) != 3)
        return 1;
    for (long i = 0; i < count; i++)
        result = survey(size, limit);
    printf("(%ld %ld)\n", result.inside, result.iterations);
}
