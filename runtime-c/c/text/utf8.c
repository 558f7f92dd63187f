/* Conversion between strings and UTF-8. No function collects. */
#include "bytes.h"
#include "sequence.h"
#include "text.h"

/* The first byte of U+00FF. */
enum { LAST_NARROW_LEAD = 0xc3 };

static int size_of_code(uint32_t code) {
    return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

intptr_t vv_utf8_encoded_size(vv_value string, intptr_t start, intptr_t end) {
    vv_text text = vv_text_of(string);
    intptr_t size = 0;
    if (text.is_narrow) {
        if (vv_run_is_ascii(vv_text_bytes(text) + start, end - start)) {
            return end - start;
        }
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
        vv_move_run(out, vv_text_bytes(text) + start, size);
        return;
    }
    for (intptr_t i = start; i < end; i++) {
        out += vv_encode(out, vv_text_ref(text, i));
    }
}

/* The shape of the decoded string, if the bytes are well formed. The loops vectorize. */
vv_shape vv_utf8_shape(const uint8_t *bytes, intptr_t start, intptr_t end) {
    if (vv_run_is_ascii(bytes + start, end - start)) {
        return end - start;
    }
    intptr_t continuations = 0;
    uint8_t greatest = 0;
    for (intptr_t i = start; i < end; i++) {
        continuations += (bytes[i] & 0xc0) == 0x80;
        greatest = bytes[i] > greatest ? bytes[i] : greatest;
    }
    /* Only ASCII may look like a narrow string of a character a byte. */
    bool is_narrow = greatest <= LAST_NARROW_LEAD && continuations > 0;
    intptr_t count = end - start - continuations;
    return is_narrow ? count : -count;
}

/* Fills `result`, which has the shape that vv_utf8_shape gave. Returns the offset of the first
 * sequence that is not well formed, or else `end`. */
intptr_t vv_utf8_decode(vv_value result, const uint8_t *bytes, intptr_t start, intptr_t end) {
    vv_text to = vv_text_of(result);
    if (to.is_narrow && to.length == end - start) {
        vv_move_run(to.data, bytes + start, to.length);
        return end;
    }
    for (intptr_t i = 0; start < end; i++) {
        vv_sequence next = vv_decode(bytes, start, end);
        if (!next.is_valid) {
            break;
        }
        vv_text_set(to, i, next.code);
        start += next.size;
    }
    return start;
}

/* The number of sequences, well formed or not. */
intptr_t vv_utf8_count(const uint8_t *bytes, intptr_t start, intptr_t end) {
    intptr_t count = 0;
    for (; start < end; count++) {
        start += vv_decode(bytes, start, end).size;
    }
    return count;
}

/* Fills `result`, a wide string as long as vv_utf8_count says. */
void vv_utf8_decode_replacing(vv_value result, const uint8_t *bytes, intptr_t start, intptr_t end) {
    for (uint32_t *to = vv_text_codes(vv_text_of(result)); start < end; to++) {
        vv_sequence next = vv_decode(bytes, start, end);
        *to = next.code;
        start += next.size;
    }
}
