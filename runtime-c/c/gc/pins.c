#include "gc/pins.h"

#include <sys/param.h>

#include "gc/worklist.h"

vv_pins *vv_newest_pins;

/* Three words for each stranded buffer: its address, and the two that forwarding overwrote. */
static vv_worklist stranded;
enum { ADDRESS, HEADER, FIRST_WORD, STRIDE };

bool vv_hold_pinned(void) {
    stranded.count = 0;
    for (const vv_pins *pins = vv_newest_pins; pins != NULL; pins = pins->older) {
        for (size_t i = 0; i < pins->count; i++) {
            vv_value buffer = pins->buffers[i];
            uintptr_t *object = vv_words(buffer);
            if (!vv_points_into(vv_spaces.young, buffer) || object[0] == VV_HEADER_FORWARDED)
                continue;
            vv_push(&stranded, (uintptr_t)object);
            vv_push(&stranded, object[0]);
            vv_push(&stranded, object[1]);
            object[0] = VV_HEADER_FORWARDED;
            object[1] = buffer;
        }
    }
    return stranded.count > 0;
}

void vv_release_pinned(void) {
    for (size_t i = 0; i < stranded.count; i += STRIDE) {
        uintptr_t *object = (uintptr_t *)stranded.items[i + ADDRESS];
        object[0] = stranded.items[i + HEADER];
        object[1] = stranded.items[i + FIRST_WORD];
    }
}

bool vv_any_is_stranded(void) { return stranded.count > 0; }

bool vv_is_stranded(vv_value value) {
    for (size_t i = 0; i < stranded.count; i += STRIDE)
        if (stranded.items[i + ADDRESS] == (uintptr_t)vv_words(value))
            return true;
    return false;
}

vv_range vv_first_gap(vv_range space, size_t bytes) {
    for (uintptr_t start = space.start; bytes <= space.end - start;) {
        uintptr_t next = start;
        for (size_t i = 0; i < stranded.count; i += STRIDE) {
            uintptr_t address = stranded.items[i + ADDRESS];
            if (address < start + bytes)
                next = MAX(next, address + vv_shape_of_header(stranded.items[i + HEADER]).bytes);
        }
        if (next == start)
            return (vv_range){start, start + bytes};
        start = next;
    }
    return (vv_range){0, 0};
}
