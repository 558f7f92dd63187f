/* Conversion between strings and UTF-8. No function collects. */
#include <string.h>

#include "text.h"

enum { LONGEST_SEQUENCE = 4, CONTINUATION = 0x80, CONTINUATION_BITS = 6, CONTINUATION_MASK = 0x3f };

/* The marker bits of a first byte, by the size of its sequence. */
static const uint8_t lead_markers[LONGEST_SEQUENCE + 1] = {0, 0x00, 0xc0, 0xe0, 0xf0};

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
        uint32_t code = vv_text_ref(text, i);
        int count = size_of_code(code);
        for (int k = count - 1; k > 0; k--) {
            out[k] = CONTINUATION | (code & CONTINUATION_MASK);
            code >>= CONTINUATION_BITS;
        }
        out[0] = lead_markers[count] | code;
        out += count;
    }
}

/* Decodes the sequence at `in`. Returns its size, or 0 if it is not well formed. */
static int decode_one(const uint8_t *in, intptr_t available, uint32_t *code) {
    int size = 1 + (in[0] >= 0xc0) + (in[0] >= 0xe0) + (in[0] >= 0xf0);
    if (size > available) {
        return 0;
    }
    *code = in[0] ^ lead_markers[size];
    for (int k = 1; k < size; k++) {
        if ((in[k] & ~CONTINUATION_MASK) != CONTINUATION) {
            return 0;
        }
        *code = *code << CONTINUATION_BITS | (in[k] & CONTINUATION_MASK);
    }
    bool is_scalar = *code < 0xd800 || (*code > 0xdfff && *code <= 0x10ffff);
    return is_scalar && size_of_code(*code) == size ? size : 0;
}

/* Decodes into a wide string with room for a character a byte. Returns the count of characters,
 * or -1 - INDEX if the sequence at INDEX is not well formed. */
intptr_t vv_utf8_decode_string(vv_value buffer, const uint8_t *bytes, intptr_t start,
                               intptr_t end) {
    uint32_t *codes = vv_text_codes(vv_text_of(buffer));
    intptr_t count = 0;
    for (intptr_t i = start; i < end; count++) {
        int size = decode_one(bytes + i, end - i, &codes[count]);
        if (size == 0) {
            return -1 - i;
        }
        i += size;
    }
    return count;
}
