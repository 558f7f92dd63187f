/* Searches in the bytes of bytevectors and narrow strings. None collects. */
#ifndef VV_TEXT_BYTES_H
#define VV_TEXT_BYTES_H

#include <stdint.h>

/* The offset of the first line feed or carriage return, or else `end`. */
intptr_t vv_bytes_line_end(const uint8_t *bytes, intptr_t start, intptr_t end);

#endif
