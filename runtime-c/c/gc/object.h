/* All that the collector knows about objects: how large each is, and where its values are. */
#ifndef VV_GC_OBJECT_H
#define VV_GC_OBJECT_H

#include "abi.h"
#include "pages.h"

/* The unit of size and alignment, and the size of a pair. */
#define VV_GRANULE_BYTES (2 * VV_WORD_BYTES)

static inline bool vv_is_pointer(vv_value value) {
    unsigned pointer_tags =
        1 << VV_TAG_PAIR | 1 << VV_TAG_PROCEDURE | 1 << VV_TAG_OBJECT | 1 << VV_TAG_VECTOR;
    return pointer_tags >> vv_tag(value) & 1;
}

/* An object's values are the `value_count` words from index `first_value`. */
typedef struct {
    size_t bytes;
    size_t first_value;
    size_t value_count;
} vv_shape;

static inline vv_shape vv_shape_with_values(size_t first_value, size_t value_count) {
    size_t bytes = vv_round_up((first_value + value_count) * VV_WORD_BYTES, VV_GRANULE_BYTES);
    return (vv_shape){bytes, first_value, value_count};
}

static inline vv_shape vv_shape_with_bytes(size_t count) {
    return (vv_shape){vv_round_up(VV_WORD_BYTES + count, VV_GRANULE_BYTES), 1, 0};
}

static inline vv_shape vv_shape_of_header(uintptr_t header) {
    unsigned kind = vv_header_byte(header);
    size_t payload = vv_header_payload(header);
    if (kind >= VV_HEADER_VECTOR && kind <= VV_HEADER_CLOSURE)
        return vv_shape_with_values(kind == VV_HEADER_CLOSURE ? 2 : 1, payload);
    if (kind == VV_HEADER_RECORD) {
        const vv_record_type *type = &vv_record_types[payload];
        return vv_shape_with_values(1 + type->raw_words, type->value_words);
    }
    switch (kind) {
    case VV_HEADER_DOUBLES:
        return vv_shape_with_bytes(VV_FLONUM_OFFSET - VV_WORD_BYTES + payload * VV_DOUBLE_BYTES);
    case VV_HEADER_GUESSED_DOUBLES:
        return vv_shape_with_values((VV_FLONUM_OFFSET + payload * VV_DOUBLE_BYTES) / VV_WORD_BYTES,
                                    1);
    case VV_HEADER_DOUBLE_CLOSURE: {
        size_t doubles = payload % (1 << VV_CLOSURE_VALUES_SHIFT);
        return vv_shape_with_values(2 + doubles * VV_DOUBLE_BYTES / VV_WORD_BYTES,
                                    payload >> VV_CLOSURE_VALUES_SHIFT);
    }
    case VV_HEADER_WIDE_STRING:
        return vv_shape_with_values(1, 1);
    case VV_HEADER_POSITIVE_BIGNUM:
    case VV_HEADER_NEGATIVE_BIGNUM:
        return vv_shape_with_bytes(payload * VV_WORD_BYTES);
    case VV_HEADER_FLONUM:
        return vv_shape_with_bytes(VV_FLONUM_BYTES - VV_WORD_BYTES);
    default:
        return vv_shape_with_bytes(payload);
    }
}

static inline vv_shape vv_shape_of(const uintptr_t *object) {
    if (vv_tag(object[0]) != VV_TAG_HEADER)
        return vv_shape_with_values(0, 2);
    return vv_shape_of_header(object[0]);
}

#endif
