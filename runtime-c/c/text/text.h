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

static inline vv_text vv_text_of(vv_value string) {
    uintptr_t *words = vv_words(string);
    bool is_narrow = vv_header_byte(words[0]) == VV_HEADER_NARROW_STRING;
    uintptr_t *holder = is_narrow ? words : vv_words(words[1]);
    return (vv_text){holder + 1, vv_header_payload(words[0]), is_narrow};
}

static inline uint8_t *vv_text_bytes(vv_text text) { return text.data; }

static inline uint32_t *vv_text_codes(vv_text text) { return text.data; }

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

#endif
