/* The shape of the Unicode tables, which scripts/generate-unicode-tables fills.
 *
 * A table splits the codes into blocks, and blocks with the same contents share a leaf. It ends
 * with the last block that holds anything. Each table stands alone, so a program links only its
 * own. */
#ifndef VV_UNICODE_H
#define VV_UNICODE_H

#include <stdint.h>

enum { VV_SET_BLOCK = 256, VV_MAP_BLOCK = 64, VV_LONGEST_EXPANSION = 3 };

/* A bit for each code. */
typedef uint32_t vv_set_leaf[VV_SET_BLOCK / 32];

typedef struct {
    uint32_t block_count;
    const uint8_t *blocks;
    const vv_set_leaf *leaves;
} vv_code_set;

/* A code goes to itself plus `offset`. In a string it goes to `expansion` instead, unless that is
 * empty. An expansion ends with a zero, and lies in the basic plane. */
typedef struct {
    int32_t offset;
    uint16_t expansion[VV_LONGEST_EXPANSION + 1];
} vv_mapping;

/* The index of each code's mapping. The first mapping changes nothing. */
typedef uint8_t vv_map_leaf[VV_MAP_BLOCK];

typedef struct {
    uint32_t block_count;
    const uint8_t *blocks;
    const vv_map_leaf *leaves;
    const vv_mapping *mappings;
} vv_code_map;

extern const vv_code_set vv_alphabetic, vv_white_space, vv_uppercase, vv_lowercase, vv_cased,
    vv_case_ignorable;
extern const vv_code_map vv_digit_values, vv_upcase, vv_downcase, vv_foldcase;

#endif
