/* Address space from the kernel. A reserved page costs no memory until it is touched. */
#ifndef VV_PAGES_H
#define VV_PAGES_H

#include <stddef.h>
#include <stdint.h>

#define VV_KIB ((size_t)1024)
#define VV_MIB (1024 * VV_KIB)

/* A multiple of every target's page size. */
#define VV_PAGE_BYTES (64 * VV_KIB)

static inline uintptr_t vv_round_down(uintptr_t n, size_t unit) { return n / unit * unit; }

static inline uintptr_t vv_round_up(uintptr_t n, size_t unit) {
    return vv_round_down(n + unit - 1, unit);
}

/* How many of `wanted` bytes could be reserved: fewer under `ulimit -v`, or on a 32-bit target. */
size_t vv_available_address_space(uint64_t wanted);

/* Returns zeroed, writable pages, aligned to VV_PAGE_BYTES. Failure is a fatal error. */
uintptr_t vv_reserve_pages(size_t bytes);

/* Asks that reservations follow one another from `address`, and so be the same in every run. */
void vv_reserve_from(uintptr_t address);

/* Makes any access to the pages fault. */
void vv_guard_pages(uintptr_t start, size_t bytes);

/* Hints, about the whole pages within a range. Released pages lose their contents. */
void vv_prefer_huge_pages(uintptr_t start, uintptr_t end);
void vv_release_pages(uintptr_t start, uintptr_t end);

#endif
