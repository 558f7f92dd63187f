/* Runs Scheme code above C frames.
 *
 * A callback gets the part of the root stack above its caller's, and is the bottom of the native
 * stack for the escapes inside it. Only vv_call_back collects. */
#include <setjmp.h>

#include "abi.h"
#include "gc/pins.h"
#include "start.h"

typedef struct callback {
    struct callback *outer;
    vv_pins pins;
    vv_value *outer_roots_base;
    jmp_buf *outer_stack_bottom;
    jmp_buf stack_bottom;
} callback;

vv_value *vv_foreign_roots_top;

static callback *innermost;
static _Thread_local bool is_scheme_thread;

/* Returns the slots as a bytevector. */
vv_value vv_open_callbacks(void) {
    is_scheme_thread = true;
    return (uintptr_t)vv_callback_slots + VV_TAG_OBJECT;
}

/* Forgets the innermost callback, whose frames are about to go. */
void vv_abandon_callback(void) {
    vv_newest_pins = innermost->pins.older;
    vv_roots_base = innermost->outer_roots_base;
    vv_stack_bottom = innermost->outer_stack_bottom;
    innermost = innermost->outer;
}

/* Returns to C from a callback whose first frames have been captured or dropped. */
_Noreturn void vv_return_from_callback(void) { _longjmp(innermost->stack_bottom, VV_RETURN); }

void vv_call_back(void) {
    if (!is_scheme_thread)
        vv_fatal("C called a callback from another thread");
    vv_value *const top = vv_foreign_roots_top;
    if (top == NULL)
        vv_fatal("C called a callback while no foreign procedure was running");

    callback self;
    size_t buffer_count = vv_fixnum_value(top[-1]);
    self.outer = innermost;
    self.pins = (vv_pins){vv_newest_pins, top - 1 - buffer_count, buffer_count};
    self.outer_roots_base = vv_roots_base;
    self.outer_stack_bottom = vv_stack_bottom;
    innermost = &self;
    vv_newest_pins = &self.pins;
    vv_roots_base = top;
    vv_stack_bottom = &self.stack_bottom;
    vv_foreign_roots_top = NULL;
    /* The caller's regions know nothing of what the callback stores. */
    vv_heap_epoch += vv_fixnum(1);

    switch (_setjmp(self.stack_bottom)) {
    case 0:
        vv_scheme_callback();
        break;
    case VV_RESTART:
        vv_scheme_restart();
    }
    vv_abandon_callback();
    vv_foreign_roots_top = top;
}
