#include "start.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sysexits.h>

#include "abi.h"
#include "gc/heap.h"
#include "gc/old_space.h"
#include "io/output.h"
#include "pages.h"
#include "settings.h"
#include "stacks.h"

int vv_argc;
char **vv_argv;

static vv_settings settings;
static bool address_space_is_short;
static jmp_buf stack_bottom;
jmp_buf *vv_stack_bottom = &stack_bottom;

/* Where address space is short, each stack gets at most an eighth, and malloc keeps another. */
static void reserve_memory(void) {
    uint64_t wanted = 3 * settings.stack_bytes + 3 * settings.heap_bytes + 256 * VV_MIB;
    size_t available = vv_available_address_space(wanted);
    size_t share = available / 8;
    address_space_is_short = available < wanted;
    size_t stack_bytes = MIN(settings.stack_bytes, address_space_is_short ? share : available);
    vv_stacks_initialize(stack_bytes);
    size_t heap_space = MIN(settings.heap_space_bytes, available - 2 * stack_bytes - share);
    vv_heap_initialize(settings.heap_bytes, heap_space, settings.stress);
}

void vv_check_room_beside_heap(size_t bytes) {
    uint64_t heap_bytes = vv_range_bytes(vv_spaces.young) + vv_old_bytes_touched();
    if (heap_bytes + bytes > settings.heap_space_bytes)
        vv_heap_exhausted();
}

static void run_program(void) {
    if (_setjmp(stack_bottom) == 0)
        vv_scheme_start();
    else
        vv_scheme_restart();
}

int main(int argc, char **argv) {
    vv_argc = argc;
    vv_argv = argv;
    /* A closed pipe or a file size limit is then a failed write, which gets reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    settings = vv_read_settings();
    reserve_memory();
    vv_run_on_large_stack(run_program);
}

void vv_restart(void) { _longjmp(*vv_stack_bottom, VV_RESTART); }

static _Noreturn void finish(int status) {
    if (settings.statistics)
        vv_print_heap_statistics();
    exit(status);
}

void vv_exit(intptr_t status) {
    bool flushed = vv_flush_all_output();
    finish(status == 0 && !flushed ? EX_SOFTWARE : (int)status);
}

void vv_fatal(const char *message) { vv_fatal_format("%s", message); }

void vv_fatal_format(const char *format, ...) {
    vv_flush_all_output();
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    finish(EX_SOFTWARE);
}

void vv_limit_exceeded(const char *problem, uint64_t limit, const char *variable) {
    vv_fatal_format(
        "%s: reached the limit of %s; set %s to raise it%s", problem, vv_format_size(limit).text,
        variable, address_space_is_short ? ", as far as the address space (ulimit -v) allows" : "");
}
