/* Products of square matrices, stored as arrays of rows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double **make_matrix(long size) {
    double **m = malloc(size * sizeof *m);
    for (long i = 0; i < size; i++)
        m[i] = malloc(size * sizeof **m);
    return m;
}

static void free_matrix(double **m, long size) {
    for (long i = 0; i < size; i++)
        free(m[i]);
    free(m);
}

static double **multiply(double **a, double **b, long size) {
    double **product = make_matrix(size);
    for (long i = 0; i < size; i++) {
        for (long j = 0; j < size; j++) {
            double sum = 0.0;
            for (long k = 0; k < size; k++)
                sum += a[i][k] * b[k][j];
            product[i][j] = sum;
        }
    }
    return product;
}

static long run(long size) {
    double **a = make_matrix(size), **b = make_matrix(size);
    for (long i = 0; i < size; i++) {
        for (long j = 0; j < size; j++) {
            a[i][j] = (double)(i - j) / size;
            b[i][j] = 1.0 / (i + j + 1);
        }
    }
    double **ab = multiply(a, b, size), **aba = multiply(ab, a, size);
    double trace = 0.0;
    for (long i = 0; i < size; i++)
        trace += aba[i][i];
    free_matrix(a, size);
    free_matrix(b, size);
    free_matrix(ab, size);
    free_matrix(aba, size);
    return lrint(1000 * trace);
}

int main(void) {
    /* Volatile, so that every repetition runs. */
    volatile long size, result = 0;
    long count;
    if (scanf("%ld %ld", &count, (long *)&size) != 2)
        return 1;
    for (long i = 0; i < count; i++)
        result = run(size);
    printf("%ld\n", result);
}
