#include <stdio.h>
#include <stdlib.h>

static double energy(long size, const double *samples, double gain) {
    double sum = 0;
    for (long i = 0; i < size; i++) {
        double scaled = gain * samples[i] + 1;
        sum += scaled * scaled;
    }
    return sum;
}

int main(void) {
    long count, size;
    if (scanf("%ld %ld", &count, &size) != 2)
        return 1;
    double *samples = calloc(size, sizeof *samples), total = 0;
    for (long i = 0; i < size; i++)
        samples[i] = i % 100 / 128.0;
    for (long turn = 0; turn < count; turn++)
        total += energy(size, samples, turn);
    printf("%ld\n", (long)total);
}
