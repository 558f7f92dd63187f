/* The system's unwinder gives the return addresses. In a function that holds the user's code, a
 * mark follows each call before the next call does, and names the innermost frame of that call. */
#include "backtrace.h"

#include <stdio.h>
#include <string.h>
#include <unwind.h>

#include "abi.h"

#define MOST_FRAMES_SHOWN 20
#define MOST_NATIVE_FRAMES 100000

/* Frame 0 stands for no frame. */
typedef struct {
    uint32_t name;
    vv_site site;
    /* The frame that this one was inlined into. */
    uint32_t caller;
} vv_frame;
extern const vv_frame vv_frames[];

typedef struct {
    /* From this field to the marked code. */
    int32_t distance;
    uint32_t frame;
} vv_mark;

/* The linker defines these, unless there is no mark. */
extern const vv_mark __start_vv_marks[] __attribute__((weak));
extern const vv_mark __stop_vv_marks[] __attribute__((weak));

typedef struct {
    const vv_frame *last_shown;
    unsigned repeats;
    unsigned shown;
    unsigned native_frames;
    bool is_cut_short;
    bool skips_next;
} trace;

static uint32_t frame_of_call(uintptr_t return_address, uintptr_t function) {
    uintptr_t nearest = UINTPTR_MAX;
    uint32_t frame = 0;
    for (const vv_mark *mark = __start_vv_marks; mark < __stop_vv_marks; mark++) {
        uintptr_t address = (uintptr_t)mark + (uintptr_t)(intptr_t)mark->distance;
        if (return_address <= address && address < nearest) {
            nearest = address;
            frame = mark->frame;
        }
    }
    bool is_in_function =
        frame != 0 && (uintptr_t)_Unwind_FindEnclosingFunction((void *)nearest) == function;
    return is_in_function ? frame : 0;
}

static bool look_alike(const vv_frame *left, const vv_frame *right) {
    return left->name == right->name && memcmp(&left->site, &right->site, sizeof left->site) == 0;
}

static void end_run(trace *state) {
    if (state->repeats > 0) {
        fprintf(stderr, "  ... repeated %s%u more time%s\n", state->is_cut_short ? "at least " : "",
                state->repeats, state->repeats == 1 ? "" : "s");
    }
    state->repeats = 0;
}

static void show(trace *state, const vv_frame *frame) {
    if (state->last_shown && look_alike(state->last_shown, frame)) {
        state->repeats++;
        return;
    }
    end_run(state);
    if (state->shown++ == MOST_FRAMES_SHOWN) {
        state->is_cut_short = true;
        return;
    }
    fprintf(stderr, "  in %s at %s:%u:%u\n", vv_names + frame->name, vv_names + frame->site.file,
            frame->site.line, frame->site.column);
    state->last_shown = frame;
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *native, void *argument) {
    trace *state = argument;
    state->is_cut_short = ++state->native_frames > MOST_NATIVE_FRAMES;
    uint32_t frame = frame_of_call(_Unwind_GetIP(native), _Unwind_GetRegionStart(native));
    if (frame != 0 && state->skips_next) {
        state->skips_next = false;
        return _URC_NO_REASON;
    }
    for (; frame != 0 && !state->is_cut_short; frame = vv_frames[frame].caller) {
        show(state, &vv_frames[frame]);
    }
    return state->is_cut_short ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static void print(trace state) {
    _Unwind_Backtrace(visit, &state);
    end_run(&state);
    if (state.is_cut_short) {
        fputs("  ... outer calls not shown\n", stderr);
    }
}

void vv_print_backtrace(void) { print((trace){0}); }

void vv_print_interrupted_backtrace(void) { print((trace){.skips_next = true}); }
