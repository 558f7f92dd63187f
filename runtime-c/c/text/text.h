/* A view of a string's characters that hides its width.
 *
 * No function in this folder collects, and each caller has checked the kinds and ranges. */
#ifndef VV_TEXT_H
#define VV_TEXT_H

#include "../value.h"

/* Valid until the next collection. */
typedef struct {
    void *data;
    intptr_t length;
    bool is_narrow;
} vv_text;

/* The length of a string, negated if the string is wide. */
typedef intptr_t vv_shape;

static inline vv_text vv_text_of(vv_value string) {
    uintptr_t *words = vv_words(string);
    bool is_narrow = vv_header_byte(words[0]) == VV_HEADER_NARROW_STRING;
    uintptr_t *holder = is_narrow ? words : vv_words(words[1]);
    return (vv_text){holder + 1, vv_header_payload(words[0]), is_narrow};
}

static inline uint8_t *vv_text_bytes(vv_text text) { return text.data; }

static inline uint32_t *vv_text_codes(vv_text text) { return text.data; }

static inline vv_text vv_text_range(vv_value string, intptr_t start, intptr_t end) {
    vv_text text = vv_text_of(string);
    text.data = vv_text_bytes(text) + start * (text.is_narrow ? 1 : sizeof(uint32_t));
    text.length = end - start;
    return text;
}

static inline uint32_t vv_text_ref(vv_text text, intptr_t index) {
    return text.is_narrow ? vv_text_bytes(text)[index] : vv_text_codes(text)[index];
}

/* The code must fit the text's width. */
static inline void vv_text_set(vv_text text, intptr_t index, uint32_t code) {
    if (text.is_narrow) {
        vv_text_bytes(text)[index] = code;
    } else {
        vv_text_codes(text)[index] = code;
    }
}

/* The count of leading characters that the texts have in common. */
static inline intptr_t vv_shared_prefix(vv_text a, vv_text b) {
    intptr_t limit = a.length < b.length ? a.length : b.length, count = 0;
    while (count < limit && vv_text_ref(a, count) == vv_text_ref(b, count)) {
        count++;
    }
    return count;
}

#endif
