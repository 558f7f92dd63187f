/* The two stacks grow toward each other, and share the guard between them:
 *
 *     | root stack ->        | guard |        <- native stack |
 */
#include "stacks.h"

#include <signal.h>
#include <stdlib.h>
#include <sysexits.h>
#include <ucontext.h>
#include <unistd.h>

#include "abi.h"
#include "backtrace.h"
#include "pages.h"
#include "start.h"

/* Larger than any frame, GMP's temporaries included, so that nothing can step over it. */
#define GUARD_BYTES VV_MIB

/* The first part of each stack keeps small pages, so that a shallow program stays small. */
#define SHALLOW_BYTES (256 * VV_KIB)

vv_value *vv_root_stack;
vv_value *vv_roots_base;

uintptr_t vv_native_stack;
size_t vv_native_stack_bytes;

static size_t stack_bytes;
static uintptr_t guard;

/* The unwinder can fault where the system describes a signal's frame wrongly, as qemu does. */
static void abandon_backtrace(int signal_number) {
    (void)signal_number;
    _exit(EX_SOFTWARE);
}

/* Any other fault is raised again, and then has its default action. */
static void handle_fault(int signal_number, siginfo_t *fault, void *context) {
    (void)context;
    if ((uintptr_t)fault->si_addr - guard < GUARD_BYTES) {
        signal(SIGSEGV, abandon_backtrace);
        atexit(vv_print_interrupted_backtrace);
        vv_limit_exceeded("stack overflow", stack_bytes, "VIVACE_STACK");
    }
    raise(signal_number);
}

static void catch_overflow(void) {
    static char handler_stack[128 * VV_KIB];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {
        .sa_sigaction = handle_fault,
        .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER,
    };
    sigaction(SIGSEGV, &action, NULL);
}

void vv_stacks_initialize(size_t bytes) {
    stack_bytes = vv_round_down(bytes, VV_PAGE_BYTES);
    size_t total = 2 * stack_bytes + GUARD_BYTES;
    uintptr_t start = vv_reserve_pages(total);
    vv_root_stack = vv_roots_base = (vv_value *)start;
    guard = start + stack_bytes;
    vv_native_stack = guard + GUARD_BYTES;
    vv_native_stack_bytes = stack_bytes;
    vv_prefer_huge_pages(start + SHALLOW_BYTES, start + total - SHALLOW_BYTES);
    vv_guard_pages(guard, GUARD_BYTES);
    catch_overflow();
}

void vv_run_on_large_stack(void (*program)(void)) {
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = (void *)vv_native_stack, .ss_size = stack_bytes};
    context.uc_link = NULL;
    makecontext(&context, program, 0);
    setcontext(&context);
    vv_fatal("cannot switch to the program's stack");
}
