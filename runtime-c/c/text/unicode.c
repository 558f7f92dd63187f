/* Unicode properties and case conversion. No function collects. */
#include <stdlib.h>

#include "text.h"
#include "unicode.h"

enum { CAPITAL_SIGMA = 0x3a3, FINAL_SIGMA = 0x3c2 };

static int compare_with_run(const void *key, const void *element) {
    uint32_t code = *(const uint32_t *)key;
    const vv_code_run *run = element;
    return (code > run->first + run->span) - (code < run->first);
}

static int compare_with_expansion(const void *key, const void *element) {
    uint32_t code = *(const uint32_t *)key;
    const vv_expansion *expansion = element;
    return (code > expansion->code) - (code < expansion->code);
}

static const vv_code_run *find_run(vv_code_runs table, uint32_t code) {
    const vv_code_run *run = bsearch(&code, table.runs, table.count, sizeof *run, compare_with_run);
    return run != NULL && (code - run->first) % run->stride == 0 ? run : NULL;
}

static bool contains(vv_code_runs table, uint32_t code) { return find_run(table, code) != NULL; }

static intptr_t map_code(vv_code_runs table, intptr_t code, intptr_t otherwise) {
    const vv_code_run *run = find_run(table, code);
    return run != NULL ? code + run->offset : otherwise;
}

bool vv_char_is_alphabetic(intptr_t code) { return contains(vv_alphabetic, code); }
bool vv_char_is_whitespace(intptr_t code) { return contains(vv_white_space, code); }
bool vv_char_is_upper_case(intptr_t code) { return contains(vv_uppercase, code); }
bool vv_char_is_lower_case(intptr_t code) { return contains(vv_lowercase, code); }

/* Returns -1 for a character that is no decimal digit. */
intptr_t vv_char_digit_value(intptr_t code) { return map_code(vv_digit_values, code, -1); }

intptr_t vv_char_upcase(intptr_t code) { return map_code(vv_simple_upcase, code, code); }
intptr_t vv_char_downcase(intptr_t code) { return map_code(vv_simple_downcase, code, code); }
intptr_t vv_char_foldcase(intptr_t code) { return map_code(vv_simple_foldcase, code, code); }

/* Stores the full mapping of `code` at `out`, and returns the count of its characters. */
static int put_mapped(uint32_t *out, uint32_t code, vv_code_runs simple, vv_expansions full) {
    const vv_expansion *expansion =
        bsearch(&code, full.expansions, full.count, sizeof *expansion, compare_with_expansion);
    if (expansion == NULL) {
        out[0] = map_code(simple, code, code);
        return 1;
    }
    int count = 0;
    for (; count < VV_LONGEST_EXPANSION && expansion->result[count] != 0; count++) {
        out[count] = expansion->result[count];
    }
    return count;
}

static intptr_t convert(vv_value buffer, vv_value string, vv_code_runs simple, vv_expansions full) {
    uint32_t *out = vv_text_codes(vv_text_of(buffer));
    vv_text text = vv_text_of(string);
    intptr_t count = 0;
    for (intptr_t i = 0; i < text.length; i++) {
        count += put_mapped(out + count, vv_text_ref(text, i), simple, full);
    }
    return count;
}

/* Whether the nearest character that counts, going from `index` by `step`, is a cased letter. */
static bool has_cased_neighbour(vv_text text, intptr_t index, intptr_t step) {
    for (intptr_t i = index + step; i >= 0 && i < text.length; i += step) {
        if (!contains(vv_case_ignorable, vv_text_ref(text, i))) {
            return contains(vv_cased, vv_text_ref(text, i));
        }
    }
    return false;
}

static bool is_final_sigma(vv_text text, intptr_t index) {
    return vv_text_ref(text, index) == CAPITAL_SIGMA && has_cased_neighbour(text, index, -1) &&
           !has_cased_neighbour(text, index, 1);
}

/* Each of these converts `string` into `buffer`, a wide string VV_LONGEST_EXPANSION times as long,
 * and returns the count of characters stored. */

intptr_t vv_string_upcase(vv_value buffer, vv_value string) {
    return convert(buffer, string, vv_simple_upcase, vv_full_upcase);
}

intptr_t vv_string_foldcase(vv_value buffer, vv_value string) {
    return convert(buffer, string, vv_simple_foldcase, vv_full_foldcase);
}

intptr_t vv_string_downcase(vv_value buffer, vv_value string) {
    uint32_t *out = vv_text_codes(vv_text_of(buffer));
    vv_text text = vv_text_of(string);
    intptr_t count = 0;
    for (intptr_t i = 0; i < text.length; i++) {
        uint32_t code = is_final_sigma(text, i) ? FINAL_SIGMA : vv_text_ref(text, i);
        count += put_mapped(out + count, code, vv_simple_downcase, vv_full_downcase);
    }
    return count;
}
