/* UTF-8 in the buffers of ports. An invalid sequence stands for U+FFFD. The caller has checked
 * every range. Nothing here collects. */
#include <string.h>

#include "../numbers/decimal.h"
#include "../text/bytes.h"
#include "../text/sequence.h"
#include "bytes.h"

enum { SIZE_BITS = 3, COUNT_WINDOW = 128, SCAN_WINDOW = 256 };

/* ---- Input ---- */

/* The first sequence as (code << 3) | size, or 0 if it is cut short and more bytes may come. */
intptr_t vv_input_peek(const uint8_t *bytes, intptr_t start, intptr_t end, intptr_t more_may_come) {
    vv_sequence first = vv_decode(bytes, start, end);
    return first.is_cut_short && more_may_come ? 0 : first.code << SIZE_BITS | first.size;
}

/* The offset after `count` sequences, or after as many as are whole. */
intptr_t vv_input_skip(const uint8_t *bytes, intptr_t start, intptr_t end, intptr_t count) {
    intptr_t most = count < end - start ? count : end - start;
    if (vv_run_is_ascii(bytes + start, most)) {
        return start + most;
    }
    for (; count > 0 && start < end; count--) {
        vv_sequence next = vv_decode(bytes, start, end);
        if (next.is_cut_short) {
            break;
        }
        start += next.size;
    }
    return start;
}

/* The offset of the first line feed or carriage return, or else `end`. The window keeps a search
 * for the kind that a file does not use from running far ahead. */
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

intptr_t vv_codes_line_end(const uint32_t *codes, intptr_t start, intptr_t end) {
    while (start < end && codes[start] != '\n' && codes[start] != '\r') {
        start++;
    }
    return start;
}

/* Counts a window at a time in a byte, which compilers vectorize well. */
intptr_t vv_input_count_lines(const uint8_t *bytes, intptr_t start, intptr_t end) {
    intptr_t count = 0;
    for (; end - start >= COUNT_WINDOW; start += COUNT_WINDOW) {
        uint8_t in_window = 0;
        for (int i = 0; i < COUNT_WINDOW; i++) {
            in_window += bytes[start + i] == '\n';
        }
        count += in_window;
    }
    for (; start < end; start++) {
        count += bytes[start] == '\n';
    }
    return count;
}

/* ---- Output ---- */

static intptr_t room_in(vv_value buffer) { return vv_size_of(buffer) - *vv_fill_of(buffer); }

/* The buffer has room for the longest sequence. */
void vv_put_code(vv_value buffer, intptr_t code) {
    uint32_t *fill = vv_fill_of(buffer);
    *fill += vv_encode(vv_bytes_of(buffer) + *fill, code);
}

/* Appends a fixnum if it fits, and says whether it did. */
bool vv_put_decimal(vv_value buffer, intptr_t n) {
    intptr_t length = vv_decimal_length(n);
    if (length > room_in(buffer)) {
        return false;
    }
    vv_store_decimal((char *)vv_bytes_of(buffer) + *vv_fill_of(buffer), length, n);
    *vv_fill_of(buffer) += length;
    return true;
}

/* The functions below append as much as fits, and return the index of the first thing left over. */

intptr_t vv_put_bytes(vv_value buffer, const uint8_t *bytes, intptr_t start, intptr_t end) {
    intptr_t size = end - start < room_in(buffer) ? end - start : room_in(buffer);
    vv_move_run(vv_bytes_of(buffer) + *vv_fill_of(buffer), bytes + start, size);
    *vv_fill_of(buffer) += size;
    return start + size;
}

intptr_t vv_put_narrow(vv_value buffer, const uint8_t *chars, intptr_t start, intptr_t end) {
    intptr_t stop = end - start < room_in(buffer) ? end : start + room_in(buffer);
    if (vv_run_is_ascii(chars + start, stop - start)) {
        return vv_put_bytes(buffer, chars, start, stop);
    }
    while (start < end && room_in(buffer) >= VV_LONGEST_SEQUENCE) {
        vv_put_code(buffer, chars[start++]);
    }
    return start;
}

intptr_t vv_put_wide(vv_value buffer, const uint32_t *codes, intptr_t start, intptr_t end) {
    uint8_t *bytes = vv_bytes_of(buffer);
    size_t fill = *vv_fill_of(buffer), size = vv_size_of(buffer);
    while (start < end && size - fill >= VV_LONGEST_SEQUENCE) {
        fill += vv_encode(bytes + fill, codes[start++]);
    }
    *vv_fill_of(buffer) = fill;
    return start;
}
