/* The shape of the Unicode tables, which scripts/generate-unicode-tables fills. */
#ifndef VV_UNICODE_H
#define VV_UNICODE_H

#include <stddef.h>
#include <stdint.h>

/* Every `stride`th code from `first` to `first + span`. In a mapping, each goes to itself plus
 * `offset`. A table's runs are in order and do not overlap. */
typedef struct {
    uint32_t first;
    uint16_t span;
    uint16_t stride;
    int32_t offset;
} vv_code_run;

typedef struct {
    const vv_code_run *runs;
    size_t count;
} vv_code_runs;

enum { VV_LONGEST_EXPANSION = 3 };

/* A character whose case is several characters, padded with zeros. All lie in the basic plane. */
typedef struct {
    uint16_t code;
    uint16_t result[VV_LONGEST_EXPANSION];
} vv_expansion;

typedef struct {
    const vv_expansion *expansions;
    size_t count;
} vv_expansions;

extern const vv_code_runs vv_alphabetic, vv_white_space, vv_uppercase, vv_lowercase, vv_cased,
    vv_case_ignorable;
extern const vv_code_runs vv_digit_values, vv_simple_upcase, vv_simple_downcase, vv_simple_foldcase;
extern const vv_expansions vv_full_upcase, vv_full_downcase, vv_full_foldcase;

#endif
