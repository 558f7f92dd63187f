#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t fnv_1a(long size, const unsigned char *bytes) {
    uint64_t hash = 14695981039346656037u;
    for (long i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 1099511628211;
    return hash;
}

int main(void) {
    long count, size;
    if (scanf("%ld %ld", &count, &size) != 2)
        return 1;
    unsigned char *bytes = calloc(size, 1);
    for (long turn = 0; turn < count; turn++)
        bytes[turn % size] = fnv_1a(size, bytes) % 251;
    printf("%" PRIu64 "\n", fnv_1a(size, bytes));
}
