#include "pages.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "start.h"

/* Where the next reservation should go. With 0, the kernel chooses at random. */
static uintptr_t next_address;

void vv_reserve_from(uintptr_t address) { next_address = address; }

static void *map(size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return mmap((void *)next_address, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
}

static _Noreturn void refused(void) {
    vv_fatal_format("cannot reserve memory for the stack and the heap: %s; raise `ulimit -v`",
                    strerror(errno));
}

size_t vv_available_address_space(uint64_t wanted) {
    for (size_t bytes = MIN(wanted, SIZE_MAX); bytes >= 8 * VV_MIB; bytes -= bytes / 8) {
        void *probe = map(bytes);
        if (probe != MAP_FAILED) {
            munmap(probe, bytes);
            return bytes;
        }
    }
    refused();
}

uintptr_t vv_reserve_pages(size_t bytes) {
    void *pages = map(bytes + VV_PAGE_BYTES);
    if (pages == MAP_FAILED)
        refused();
    if (next_address != 0)
        next_address = vv_round_up((uintptr_t)pages + bytes + VV_PAGE_BYTES, VV_PAGE_BYTES);
    return vv_round_up((uintptr_t)pages, VV_PAGE_BYTES);
}

void vv_guard_pages(uintptr_t start, size_t bytes) {
    if (mprotect((void *)start, bytes, PROT_NONE) != 0)
        refused();
}

static void advise(uintptr_t start, uintptr_t end, int advice) {
    start = vv_round_up(start, VV_PAGE_BYTES);
    end = vv_round_down(end, VV_PAGE_BYTES);
    if (start < end)
        madvise((void *)start, end - start, advice);
}

void vv_prefer_huge_pages(uintptr_t start, uintptr_t end) { advise(start, end, MADV_HUGEPAGE); }

void vv_release_pages(uintptr_t start, uintptr_t end) { advise(start, end, MADV_DONTNEED); }
