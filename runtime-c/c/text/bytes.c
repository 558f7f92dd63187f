/* Bulk operations on the bytes of bytevectors and narrow strings. None collects. */
#define _GNU_SOURCE
#include "bytes.h"

void vv_bytes_move(uint8_t *to, intptr_t at, const uint8_t *from, intptr_t start, intptr_t count) {
    vv_move_run(to + at, from + start, count);
}

void vv_bytes_fill(uint8_t *bytes, intptr_t start, intptr_t end, intptr_t fill) {
    memset(bytes + start, fill, end - start);
}

bool vv_bytes_equal(const uint8_t *a, const uint8_t *b, intptr_t count) {
    return vv_runs_are_equal(a, b, count);
}

/* The offset of the first match within the range, or -1. */
intptr_t vv_bytes_search(const uint8_t *bytes, intptr_t start, intptr_t end, const uint8_t *pattern,
                         intptr_t pattern_start, intptr_t pattern_end) {
    const uint8_t *match =
        memmem(bytes + start, end - start, pattern + pattern_start, pattern_end - pattern_start);
    return match != NULL ? match - bytes : -1;
}
