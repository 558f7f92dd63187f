/* Typed access to the words and objects that layout.h describes. */
#ifndef VV_VALUE_H
#define VV_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "layout.h"

/* A tagged word. It is no struct because generated code passes it as an integer on every target. */
typedef uintptr_t vv_value;

#define VV_WORD_BYTES sizeof(uintptr_t)
#define VV_FIXNUM_SHIFT (VV_WORD_BYTES == 8 ? VV_FIXNUM_SHIFT_64 : VV_FIXNUM_SHIFT_32)
#define VV_FIXNUM_MAX (INTPTR_MAX >> VV_FIXNUM_SHIFT)

static inline unsigned vv_tag(vv_value value) { return value & VV_TAG_MASK; }

static inline bool vv_is_fixnum(vv_value value) {
    return (value & ((1u << VV_FIXNUM_SHIFT) - 1)) == 0;
}

static inline vv_value vv_fixnum(intptr_t n) { return (uintptr_t)n << VV_FIXNUM_SHIFT; }

static inline intptr_t vv_fixnum_value(vv_value value) {
    return (intptr_t)value >> VV_FIXNUM_SHIFT;
}

/* The words of the object that `pointer` refers to, header first. */
static inline uintptr_t *vv_words(vv_value pointer) {
    return (uintptr_t *)(pointer & ~(uintptr_t)VV_TAG_MASK);
}

static inline uintptr_t vv_header(unsigned header_byte, size_t payload) {
    return (uintptr_t)payload << VV_PAYLOAD_SHIFT | header_byte;
}

static inline unsigned vv_header_byte(uintptr_t header) { return header & VV_HEADER_BYTE_MASK; }

static inline size_t vv_header_payload(uintptr_t header) { return header >> VV_PAYLOAD_SHIFT; }

#endif
