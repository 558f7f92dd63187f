#include <stdio.h>
#include <stdlib.h>

static void multiply(long size, const double a[size][size], const double b[size][size],
                     double product[size][size]) {
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++) {
            double sum = 0;
            for (long k = 0; k < size; k++)
                sum += a[i][k] * b[k][j];
            product[i][j] = sum;
        }
}

int main(void) {
    long count, size;
    if (scanf("%ld %ld", &count, &size) != 2)
        return 1;
    double (*a)[size] = calloc(size, sizeof *a), (*b)[size] = calloc(size, sizeof *b);
    double (*product)[size] = calloc(size, sizeof *product);
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++) {
            a[i][j] = (i + j) % 7;
            b[i][j] = i * j % 5;
        }
    for (long turn = 0; turn < count; turn++) {
        multiply(size, a, b, product);
        a[0][0] = turn;
    }
    double sum = 0;
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++)
            sum += product[i][j];
    printf("%ld\n", (long)sum);
}
