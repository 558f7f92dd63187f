/* Bulk operations on the bytes of bytevectors and narrow strings. None collects. */
#include "bytes.h"

#include <stdbool.h>
#include <string.h>

enum { SCAN_WINDOW = 256 };

void vv_bytes_move(uint8_t *to, intptr_t at, const uint8_t *from, intptr_t start, intptr_t count) {
    memmove(to + at, from + start, count);
}

void vv_bytes_fill(uint8_t *bytes, intptr_t start, intptr_t end, intptr_t fill) {
    memset(bytes + start, fill, end - start);
}

bool vv_bytes_equal(const uint8_t *a, const uint8_t *b, intptr_t count) {
    return memcmp(a, b, count) == 0;
}

/* The window keeps a search for the kind that a file does not use from running far ahead. */
intptr_t vv_bytes_line_end(const uint8_t *bytes, intptr_t start, intptr_t end) {
    for (; start < end; start += SCAN_WINDOW) {
        const uint8_t *window = bytes + start;
        intptr_t size = end - start < SCAN_WINDOW ? end - start : SCAN_WINDOW;
        const uint8_t *feed = memchr(window, '\n', size);
        const uint8_t *carriage = memchr(window, '\r', feed != NULL ? feed - window : size);
        if (carriage != NULL || feed != NULL) {
            return (carriage != NULL ? carriage : feed) - bytes;
        }
    }
    return end;
}
