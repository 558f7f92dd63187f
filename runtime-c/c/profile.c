/* The counters of a program built by `vivace profile`, which alone links this file.
 *
 * They live in a file that the compiler made and names in VIVACE_COUNTERS. Being mapped, it is up
 * to date however the program ends, even by a signal. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "abi.h"
#include "pages.h"
#include "start.h"

/* Free on every target, with room above it for the stacks and the heap. */
#define REPEATABLE_ADDRESS ((uintptr_t)(sizeof(uintptr_t) == 8 ? 0x200000000 : 0x50000000))

uint64_t *vv_counters;

static void *map_file(const char *path) {
    int file = open(path, O_RDWR);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return MAP_FAILED;
    void *contents = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return contents;
}

__attribute__((constructor)) static void start_counting(void) {
    const char *path = getenv("VIVACE_COUNTERS");
    vv_counters = map_file(path != NULL ? path : "");
    if (vv_counters == MAP_FAILED)
        vv_fatal_format("cannot map the profile's counters: %s", strerror(errno));
    unsetenv("VIVACE_COUNTERS");
    /* The work of a table that hashes by identity depends on addresses. */
    vv_reserve_from(REPEATABLE_ADDRESS);
}
