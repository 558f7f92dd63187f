#include <stdio.h>
#include <stdlib.h>

static void relax(long size, const float from[size][size], float to[size][size], float weight) {
    for (long row = 1; row < size - 1; row++)
        for (long column = 1; column < size - 1; column++)
            to[row][column] =
                weight * (from[row][column] + from[row - 1][column] + from[row + 1][column] +
                          from[row][column - 1] + from[row][column + 1]);
}

int main(void) {
    long count, size;
    if (scanf("%ld %ld", &count, &size) != 2)
        return 1;
    float (*a)[size] = calloc(size, sizeof *a), (*b)[size] = calloc(size, sizeof *b);
    for (long row = 0; row < size; row++)
        for (long column = 0; column < size; column++)
            a[row][column] = b[row][column] = row == 0 ? 100 : 1;
    for (long turn = 0; turn < count; turn++) {
        relax(size, a, b, 0.2f);
        relax(size, b, a, 0.2f);
    }
    double sum = 0;
    for (long row = 0; row < size; row++)
        for (long column = 0; column < size; column++)
            sum += a[row][column];
    printf("%ld\n", (long)sum);
}
