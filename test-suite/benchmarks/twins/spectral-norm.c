/* The largest singular value of a matrix given by a formula, by the power method. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static double entry(long i, long j) { return 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1); }

static void multiply(bool is_transposed, const double *v, double *product, long n) {
    for (long i = 0; i < n; i++) {
        double sum = 0.0;
        for (long j = 0; j < n; j++)
            sum += (is_transposed ? entry(j, i) : entry(i, j)) * v[j];
        product[i] = sum;
    }
}

static double dot(const double *u, const double *v, long n) {
    double sum = 0.0;
    for (long i = 0; i < n; i++)
        sum += u[i] * v[i];
    return sum;
}

static long spectral_norm(long size) {
    double *storage = malloc(3 * size * sizeof *storage);
    double *u = storage, *v = u + size, *between = v + size;
    for (long i = 0; i < size; i++)
        v[i] = 1.0;
    for (int rounds = 20; rounds > 0; rounds--) {
        double *previous = u;
        u = v;
        v = previous;
        multiply(false, u, between, size);
        multiply(true, between, v, size);
    }
    long norm = lrint(1e9 * sqrt(dot(u, v, size) / dot(u, u, size)));
    free(storage);
    return norm;
}

int main(void) {
    /* Volatile, so that every repetition runs. */
    volatile long size, result = 0;
    long count;
    if (scanf("%ld %ld", &count, (long *)&size) != 2)
        return 1;
    for (long i = 0; i < count; i++)
        result = spectral_norm(size);
    printf("%ld\n", result);
}
