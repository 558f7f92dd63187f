/* Bytevectors as the port layer passes them. Nothing here collects. */
#ifndef VV_IO_BYTES_H
#define VV_IO_BYTES_H

#include "../value.h"

static inline uint8_t *vv_bytes_of(vv_value bytevector) {
    return (uint8_t *)(vv_words(bytevector) + 1);
}

static inline size_t vv_size_of(vv_value bytevector) {
    return vv_header_payload(vv_words(bytevector)[0]);
}

/* An output buffer is a bytevector that starts with its fill: the offset of its first free byte. */
#define VV_OUTPUT_START sizeof(uint32_t)

static inline uint32_t *vv_fill_of(vv_value buffer) { return (uint32_t *)vv_bytes_of(buffer); }

/* The text as a bytevector outside the heap, valid until the next call. */
vv_value vv_lend_text(const char *text);

/* The bytes as a C string for the caller to free, or NULL, with errno set, if one of them is NUL.
 */
char *vv_c_string(vv_value bytevector);

/* Returns its argument, the result of an allocation, or ends the program if that is NULL. */
void *vv_allocated(void *memory);

#endif
