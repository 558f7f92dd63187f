#include <stdio.h>
#include <stdlib.h>

static void average(long size, const unsigned char from[size][size], unsigned char to[size][size]) {
    for (long row = 1; row < size - 1; row++)
        for (long column = 1; column < size - 1; column++) {
            long up = row - 1, down = row + 1, left = column - 1, right = column + 1;
            to[row][column] = (from[up][left] + from[up][column] + from[up][right] +
                               from[row][left] + from[row][column] + from[row][right] +
                               from[down][left] + from[down][column] + from[down][right]) /
                              9;
        }
}

int main(void) {
    long count, size, sum = 0;
    if (scanf("%ld %ld", &count, &size) != 2)
        return 1;
    unsigned char (*a)[size] = calloc(size, size), (*b)[size] = calloc(size, size);
    for (long row = 0; row < size; row++)
        for (long column = 0; column < size; column++)
            a[row][column] = (row * row + 7 * column) % 256;
    for (long turn = 0; turn < count; turn++) {
        average(size, a, b);
        average(size, b, a);
    }
    for (long row = 0; row < size; row++)
        for (long column = 0; column < size; column++)
            sum += a[row][column];
    printf("%ld\n", sum);
}
