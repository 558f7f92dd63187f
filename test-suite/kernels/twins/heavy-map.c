#include <stdio.h>
#include <stdlib.h>

static double orbit(double x) {
    for (int step = 0; step < 500; step++)
        x = 3.7 * x * (1 - x);
    return x;
}

int main(void) {
    long count, size;
    if (scanf("%ld %ld", &count, &size) != 2)
        return 1;
    double *points = calloc(size, sizeof *points), sum = 0;
    for (long i = 0; i < size; i++)
        points[i] = (i + 1.0) / (size + 2);
    for (long turn = 0; turn < count; turn++)
        for (long i = 0; i < size; i++)
            points[i] = orbit(points[i]);
    for (long i = 0; i < size; i++)
        sum += points[i];
    printf("%ld\n", (long)sum);
}
