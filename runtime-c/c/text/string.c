/* Bulk operations on strings of either width. None collects. */
#include <string.h>

#include "bytes.h"
#include "text.h"

bool vv_string_fits_narrow(vv_value string, intptr_t start, intptr_t end) {
    vv_text text = vv_text_of(string);
    for (intptr_t i = start; i < end; i++) {
        if (vv_text_ref(text, i) > UINT8_MAX) {
            return false;
        }
    }
    return true;
}

/* The ranges may overlap. The characters must fit the width of the destination. */
void vv_string_move(vv_value to_string, intptr_t at, vv_value from_string, intptr_t start,
                    intptr_t count) {
    vv_text to = vv_text_of(to_string);
    vv_text from = vv_text_of(from_string);
    if (to.is_narrow && from.is_narrow) {
        vv_move_run(vv_text_bytes(to) + at, vv_text_bytes(from) + start, count);
    } else if (!to.is_narrow && !from.is_narrow) {
        memmove(vv_text_codes(to) + at, vv_text_codes(from) + start, count * sizeof(uint32_t));
    } else {
        for (intptr_t i = 0; i < count; i++) {
            vv_text_set(to, at + i, vv_text_ref(from, start + i));
        }
    }
}

void vv_string_fill(vv_value string, intptr_t start, intptr_t end, intptr_t code) {
    vv_text text = vv_text_of(string);
    if (text.is_narrow) {
        memset(vv_text_bytes(text) + start, code, end - start);
        return;
    }
    for (intptr_t i = start; i < end; i++) {
        vv_text_codes(text)[i] = code;
    }
}

/* The strings have the same length. */
bool vv_string_equal(vv_value a_string, vv_value b_string) {
    vv_text a = vv_text_of(a_string), b = vv_text_of(b_string);
    if (a.is_narrow != b.is_narrow) {
        return vv_shared_prefix(a, b) == a.length;
    }
    return vv_runs_are_equal(a.data, b.data, a.length * (a.is_narrow ? 1 : sizeof(uint32_t)));
}

/* Whether the string is narrow, and has just these bytes. */
bool vv_string_is_range(vv_value string, const uint8_t *bytes, intptr_t start, intptr_t end) {
    vv_text text = vv_text_of(string);
    return text.is_narrow && text.length == end - start &&
           vv_runs_are_equal(text.data, bytes + start, text.length);
}

/* Negative, zero or positive, by the order of code points. */
intptr_t vv_string_compare(vv_value a_string, vv_value b_string) {
    vv_text a = vv_text_of(a_string), b = vv_text_of(b_string);
    intptr_t limit = a.length < b.length ? a.length : b.length, order;
    if (limit > 0 && vv_text_ref(a, 0) != vv_text_ref(b, 0)) {
        order = (intptr_t)vv_text_ref(a, 0) - (intptr_t)vv_text_ref(b, 0);
    } else if (a.is_narrow && b.is_narrow) {
        int byte_order = memcmp(a.data, b.data, limit);
        order = (byte_order > 0) - (byte_order < 0);
    } else {
        intptr_t at = vv_shared_prefix(a, b);
        order = at < limit ? (intptr_t)vv_text_ref(a, at) - (intptr_t)vv_text_ref(b, at) : 0;
    }
    return order != 0 ? order : a.length - b.length;
}
