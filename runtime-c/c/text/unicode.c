/* Unicode properties and case conversion. No function collects. */
#include "unicode.h"

#include "text.h"

enum { CAPITAL_SIGMA = 0x3a3, FINAL_SIGMA = 0x3c2, END_OF_TEXT = -1 };

static bool contains(const vv_code_set *set, uint32_t code) {
    uint32_t block = code / VV_SET_BLOCK, bit = code % VV_SET_BLOCK;
    return block < set->block_count && set->leaves[set->blocks[block]][bit / 32] >> bit % 32 & 1;
}

static const vv_mapping *mapping_of(const vv_code_map *map, uint32_t code) {
    uint32_t block = code / VV_MAP_BLOCK;
    if (block >= map->block_count) {
        return map->mappings;
    }
    return &map->mappings[map->leaves[map->blocks[block]][code % VV_MAP_BLOCK]];
}

/* ---- Characters ---- */

bool vv_char_is_alphabetic(intptr_t code) { return contains(&vv_alphabetic, code); }
bool vv_char_is_whitespace(intptr_t code) { return contains(&vv_white_space, code); }
bool vv_char_is_upper_case(intptr_t code) { return contains(&vv_uppercase, code); }
bool vv_char_is_lower_case(intptr_t code) { return contains(&vv_lowercase, code); }

/* Returns -1 for a character that is no decimal digit. */
intptr_t vv_char_digit_value(intptr_t code) {
    int32_t offset = mapping_of(&vv_digit_values, code)->offset;
    return offset == 0 ? -1 : code + offset;
}

intptr_t vv_char_upcase(intptr_t code) { return code + mapping_of(&vv_upcase, code)->offset; }
intptr_t vv_char_downcase(intptr_t code) { return code + mapping_of(&vv_downcase, code)->offset; }
intptr_t vv_char_foldcase(intptr_t code) { return code + mapping_of(&vv_foldcase, code)->offset; }

/* ---- Strings ---- */

/* Whether the nearest character that counts, going from `index` by `step`, is a cased letter. */
static bool has_cased_neighbour(vv_text text, intptr_t index, intptr_t step) {
    for (intptr_t i = index + step; i >= 0 && i < text.length; i += step) {
        if (!contains(&vv_case_ignorable, vv_text_ref(text, i))) {
            return contains(&vv_cased, vv_text_ref(text, i));
        }
    }
    return false;
}

static bool ends_word(vv_text text, intptr_t index) {
    return has_cased_neighbour(text, index, -1) && !has_cased_neighbour(text, index, 1);
}

/* Yields the characters of a text in another case, one at a time. */
typedef struct {
    vv_text text;
    const vv_code_map *map;
    intptr_t index;
    const uint16_t *pending; /* What is left of an expansion. */
} converter;

static converter convert_from(vv_text text, intptr_t index, const vv_code_map *map) {
    return (converter){text, map, index, map->mappings[0].expansion};
}

[[gnu::always_inline]] static inline int32_t next_converted(converter *from) {
    if (*from->pending != 0) {
        return *from->pending++;
    }
    if (from->index == from->text.length) {
        return END_OF_TEXT;
    }
    uint32_t code = vv_text_ref(from->text, from->index++);
    if (from->map == &vv_downcase && code == CAPITAL_SIGMA &&
        ends_word(from->text, from->index - 1)) {
        return FINAL_SIGMA;
    }
    const vv_mapping *mapping = mapping_of(from->map, code);
    from->pending = mapping->expansion;
    return *from->pending != 0 ? *from->pending++ : (int32_t)code + mapping->offset;
}

/* Says whether the text was ASCII, and the result therefore right. This loop vectorizes. */
static bool convert_ascii(uint8_t *to, vv_text text, uint8_t first_changed) {
    uint8_t bits = 0;
    for (intptr_t i = 0; i < text.length; i++) {
        uint8_t byte = vv_text_bytes(text)[i];
        bits |= byte;
        to[i] = (uint8_t)(byte - first_changed) < 26 ? byte ^ ('a' - 'A') : byte;
    }
    return bits < 0x80;
}

/* Converts as much as fits into `result`, and returns the shape of a string that takes it all. */
[[gnu::always_inline]] static inline vv_shape convert(vv_value result, vv_text text,
                                                      const vv_code_map *map) {
    vv_text to = vv_text_of(result);
    if (to.is_narrow && text.is_narrow && to.length == text.length &&
        convert_ascii(vv_text_bytes(to), text, map == &vv_upcase ? 'a' : 'A')) {
        return to.length;
    }
    converter from = convert_from(text, 0, map);
    intptr_t count = 0;
    int32_t bits = 0;
    for (int32_t code; (code = next_converted(&from)) != END_OF_TEXT; count++) {
        bits |= code;
        if (count < to.length) {
            vv_text_set(to, count, code);
        }
    }
    return to.is_narrow && bits <= UINT8_MAX ? count : -count;
}

vv_shape vv_string_upcase(vv_value result, vv_value string, intptr_t start, intptr_t end) {
    return convert(result, vv_text_range(string, start, end), &vv_upcase);
}

vv_shape vv_string_downcase(vv_value result, vv_value string, intptr_t start, intptr_t end) {
    return convert(result, vv_text_range(string, start, end), &vv_downcase);
}

vv_shape vv_string_foldcase(vv_value result, vv_value string, intptr_t start, intptr_t end) {
    return convert(result, vv_text_range(string, start, end), &vv_foldcase);
}

/* Negative, zero or positive, by the order of the folded strings. */
intptr_t vv_string_compare_folded(vv_value a_string, vv_value b_string) {
    vv_text a = vv_text_of(a_string), b = vv_text_of(b_string);
    intptr_t shared = vv_shared_prefix(a, b);
    converter from_a = convert_from(a, shared, &vv_foldcase);
    converter from_b = convert_from(b, shared, &vv_foldcase);
    for (;;) {
        int32_t code_a = next_converted(&from_a), code_b = next_converted(&from_b);
        if (code_a != code_b || code_a == END_OF_TEXT) {
            return code_a - code_b;
        }
    }
}
