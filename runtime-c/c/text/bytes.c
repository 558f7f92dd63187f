/* Bulk operations on the bytes of bytevectors and narrow strings. None collects. */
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
