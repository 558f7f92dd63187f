/* Conversion between strings and UTF-8. No function collects. */
#include <string.h>

#include "sequence.h"
#include "text.h"

static int size_of_code(uint32_t code) {
    return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

intptr_t vv_utf8_encoded_size(vv_value string, intptr_t start, intptr_t end) {
    vv_text text = vv_text_of(string);
    intptr_t size = 0;
    if (text.is_narrow) {
        for (intptr_t i = start; i < end; i++) {
            size += size_of_code(vv_text_bytes(text)[i]);
        }
    } else {
        for (intptr_t i = start; i < end; i++) {
            size += size_of_code(vv_text_codes(text)[i]);
        }
    }
    return size;
}

/* `out` has room for `size` bytes, as vv_utf8_encoded_size counted. */
void vv_utf8_encode_string(uint8_t *out, intptr_t size, vv_value string, intptr_t start,
                           intptr_t end) {
    vv_text text = vv_text_of(string);
    if (text.is_narrow && size == end - start) {
        memcpy(out, vv_text_bytes(text) + start, size);
        return;
    }
    for (intptr_t i = start; i < end; i++) {
        out += vv_encode(out, vv_text_ref(text, i));
    }
}

/* Decodes into a wide string with room for a character a byte. Returns the count of characters,
 * or -1 - INDEX if the sequence at INDEX is not well formed. */
intptr_t vv_utf8_decode_string(vv_value buffer, const uint8_t *bytes, intptr_t start,
                               intptr_t end) {
    uint32_t *codes = vv_text_codes(vv_text_of(buffer));
    intptr_t count = 0;
    for (intptr_t i = start; i < end; count++) {
        vv_sequence sequence = vv_decode(bytes, i, end);
        if (!sequence.is_valid) {
            return -1 - i;
        }
        codes[count] = sequence.code;
        i += sequence.size;
    }
    return count;
}
