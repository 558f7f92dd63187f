/* Passes bytes between Scheme and the C library. Nothing here collects. */
#include "bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../start.h"

void *vv_allocated(void *memory) {
    if (memory == NULL) {
        vv_fatal("out of memory for input and output");
    }
    return memory;
}

vv_value vv_lend_text(const char *text) {
    static uintptr_t *words;
    size_t size = strlen(text);
    words = vv_allocated(realloc(words, VV_WORD_BYTES + size));
    words[0] = vv_header(VV_HEADER_BYTEVECTOR, size);
    memcpy(words + 1, text, size);
    return (uintptr_t)words + VV_TAG_OBJECT;
}

char *vv_c_string(vv_value bytevector) {
    const char *text = (const char *)vv_bytes_of(bytevector);
    size_t size = vv_size_of(bytevector);
    if (memchr(text, '\0', size) != NULL) {
        errno = EINVAL;
        return NULL;
    }
    return vv_allocated(strndup(text, size));
}
