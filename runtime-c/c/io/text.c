/* UTF-8 in the buffers of ports. The caller has checked every range. Nothing here collects.
 *
 * Decoding never fails: each longest run of bytes that starts a sequence but does not complete it,
 * and each byte that starts none, is one U+FFFD. */
#include <string.h>

#include "bytes.h"

enum { REPLACEMENT = 0xfffd, LONGEST_SEQUENCE = 4, SIZE_BITS = 3, SCAN_WINDOW = 256 };

typedef struct {
    uint32_t code;
    int size;
    bool is_cut_short; /* Further bytes could complete it. */
} sequence;

static sequence decode(const uint8_t *bytes, intptr_t start, intptr_t end) {
    uint8_t lead = bytes[start];
    if (lead < 0xc2 || lead > 0xf4) {
        return (sequence){lead < 0x80 ? lead : REPLACEMENT, 1, false};
    }
    int size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    /* The second byte's range excludes overlong forms, surrogates and codes past U+10FFFF. */
    uint8_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    uint32_t code = lead & (0x7f >> size);
    for (int i = 1; i < size; i++, low = 0x80, high = 0xbf) {
        if (start + i == end || bytes[start + i] < low || bytes[start + i] > high) {
            return (sequence){REPLACEMENT, i, start + i == end};
        }
        code = code << 6 | (bytes[start + i] & 0x3f);
    }
    return (sequence){code, size, false};
}

static int encode(uint8_t *to, uint32_t code) {
    if (code < 0x80) {
        to[0] = code;
        return 1;
    }
    int size = code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (int i = size - 1; i > 0; i--, code >>= 6) {
        to[i] = 0x80 | (code & 0x3f);
    }
    to[0] = (uint8_t)(0xff00 >> size) | code;
    return size;
}

static bool is_ascii(const uint8_t *bytes, intptr_t start, intptr_t end) {
    uint8_t bits = 0;
    for (intptr_t i = start; i < end; i++) {
        bits |= bytes[i];
    }
    return bits < 0x80;
}

/* ---- Input ---- */

/* The first sequence as (code << 3) | size, or 0 if it is cut short and more bytes may come. */
intptr_t vv_text_peek(const uint8_t *bytes, intptr_t start, intptr_t end, intptr_t more_may_come) {
    sequence first = decode(bytes, start, end);
    return first.is_cut_short && more_may_come ? 0 : first.code << SIZE_BITS | first.size;
}

/* The offset after `count` sequences, or after as many as are whole. */
intptr_t vv_text_skip(const uint8_t *bytes, intptr_t start, intptr_t end, intptr_t count) {
    if (count < end - start) {
        if (is_ascii(bytes, start, start + count)) {
            return start + count;
        }
    } else if (is_ascii(bytes, start, end)) {
        return end;
    }
    for (; count > 0 && start < end; count--) {
        sequence next = decode(bytes, start, end);
        if (next.is_cut_short) {
            break;
        }
        start += next.size;
    }
    return start;
}

/* The number of characters, negated if they need a wide string. */
intptr_t vv_text_measure(const uint8_t *bytes, intptr_t start, intptr_t end) {
    if (is_ascii(bytes, start, end)) {
        return end - start;
    }
    intptr_t count = 0;
    uint32_t bits = 0;
    for (; start < end; count++) {
        sequence next = decode(bytes, start, end);
        bits |= next.code;
        start += next.size;
    }
    return bits > UINT8_MAX ? -count : count;
}

void vv_text_decode_narrow(uint8_t *to, intptr_t count, const uint8_t *bytes, intptr_t start,
                           intptr_t end) {
    if (count == end - start) {
        memcpy(to, bytes + start, count);
        return;
    }
    while (start < end) {
        sequence next = decode(bytes, start, end);
        *to++ = next.code;
        start += next.size;
    }
}

void vv_text_decode_wide(uint32_t *to, const uint8_t *bytes, intptr_t start, intptr_t end) {
    while (start < end) {
        sequence next = decode(bytes, start, end);
        *to++ = next.code;
        start += next.size;
    }
}

/* The offset of the first line feed or carriage return, or else `end`. The window keeps a search
 * for the kind that a file does not use from running far ahead. */
intptr_t vv_text_line_end(const uint8_t *bytes, intptr_t start, intptr_t end) {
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

/* Counts a window at a time in a byte, which compilers vectorize well. */
intptr_t vv_text_count_lines(const uint8_t *bytes, intptr_t start, intptr_t end) {
    intptr_t count = 0;
    for (; end - start >= SCAN_WINDOW / 2; start += SCAN_WINDOW / 2) {
        uint8_t in_window = 0;
        for (int i = 0; i < SCAN_WINDOW / 2; i++) {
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
    *fill += encode(vv_bytes_of(buffer) + *fill, code);
}

/* The functions below append as much as fits, and return the index of the first thing left over. */

intptr_t vv_put_bytes(vv_value buffer, const uint8_t *bytes, intptr_t start, intptr_t end) {
    intptr_t size = end - start < room_in(buffer) ? end - start : room_in(buffer);
    memcpy(vv_bytes_of(buffer) + *vv_fill_of(buffer), bytes + start, size);
    *vv_fill_of(buffer) += size;
    return start + size;
}

intptr_t vv_put_narrow(vv_value buffer, const uint8_t *chars, intptr_t start, intptr_t end) {
    intptr_t stop = end - start < room_in(buffer) ? end : start + room_in(buffer);
    if (is_ascii(chars, start, stop)) {
        return vv_put_bytes(buffer, chars, start, stop);
    }
    while (start < end && room_in(buffer) >= LONGEST_SEQUENCE) {
        vv_put_code(buffer, chars[start++]);
    }
    return start;
}

intptr_t vv_put_wide(vv_value buffer, const uint32_t *codes, intptr_t start, intptr_t end) {
    while (start < end && room_in(buffer) >= LONGEST_SEQUENCE) {
        vv_put_code(buffer, codes[start++]);
    }
    return start;
}
