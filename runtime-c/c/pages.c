#include "pages.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "start.h"

static void *map(size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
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
