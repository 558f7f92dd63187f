/* Looks up the names that the compiler recorded. Nothing here collects. */
#include <stdio.h>

#include "../abi.h"
#include "bytes.h"

/* Returned as by vv_lend_text. */
vv_value vv_record_name(vv_value record) {
    size_t type = vv_header_payload(vv_words(record)[0]);
    return vv_lend_text(vv_names + vv_record_types[type].name);
}

/* Starts a message on stderr with its place, if that is known. */
void vv_print_place(intptr_t index) {
    const vv_site *site = &vv_sites[index];
    if (site->line != 0) {
        fprintf(stderr, "%s:%u:%u: ", vv_names + site->file, site->line, site->column);
    }
}
