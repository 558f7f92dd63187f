#include "settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "pages.h"
#include "start.h"

#define DEFAULT_STACK_BYTES (sizeof(void *) == 8 ? 1024 * VV_MIB : 256 * VV_MIB)
#define SMALLEST_STACK_BYTES (256 * VV_KIB)
#define SMALLEST_HEAP_BYTES VV_MIB

/* Beyond any machine, yet small enough that sums of sizes cannot overflow. */
#define LARGEST_SIZE ((uint64_t)1 << 46)

/* Each is 1024 times the one before. */
static const char UNITS[] = "KMGT";

vv_size_text vv_format_size(uint64_t bytes) {
    const char *unit = UNITS;
    uint64_t count = bytes / 1024;
    while (unit[1] != '\0' && count >= 1024 && (count % 1024 == 0 || count >= 10 * 1024)) {
        count /= 1024;
        unit++;
    }
    vv_size_text size;
    snprintf(size.text, sizeof size.text, "%" PRIu64 "%c", count, *unit);
    return size;
}

static bool parse_size(const char *text, uint64_t *bytes) {
    if (!isdigit((unsigned char)*text))
        return false;
    char *suffix;
    uint64_t count = strtoull(text, &suffix, 10);
    unsigned shift = 0;
    if (*suffix != '\0') {
        const char *unit = strchr(UNITS, toupper((unsigned char)*suffix));
        if (unit == NULL || suffix[1] != '\0')
            return false;
        shift = 10 * (unit - UNITS + 1);
    }
    *bytes = MIN(count, LARGEST_SIZE >> shift) << shift;
    return true;
}

static uint64_t read_size(const char *name, uint64_t smallest, uint64_t otherwise) {
    const char *text = getenv(name);
    if (text == NULL || *text == '\0')
        return otherwise;
    uint64_t bytes;
    if (!parse_size(text, &bytes))
        vv_fatal_format("%s must be a size such as 512M or 8G, not \"%s\"", name, text);
    if (bytes < smallest)
        vv_fatal_format("%s must be at least %s, not \"%s\"", name, vv_format_size(smallest).text,
                        text);
    return bytes;
}

static bool read_switch(const char *name) {
    const char *text = getenv(name);
    if (text == NULL || *text == '\0' || strcmp(text, "0") == 0)
        return false;
    if (strcmp(text, "1") != 0)
        vv_fatal_format("%s must be 0 or 1, not \"%s\"", name, text);
    return true;
}

/* Where each version of control groups keeps the limits on memory. */
typedef struct {
    const char *controller;
    const char *root;
    const char *limit_file;
} hierarchy;

static const hierarchy VERSION_1 = {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"};
static const hierarchy VERSION_2 = {"0::", "/sys/fs/cgroup", "memory.max"};

/* Finds the first line of a file that holds `marker`, and keeps what follows that, or nothing. */
static void read_line_after(const char *path, const char *marker, char *line, int capacity) {
    const char *found = NULL;
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        while (found == NULL && fgets(line, capacity, file) != NULL)
            found = strstr(line, marker);
        fclose(file);
    }
    const char *rest = found == NULL ? "" : found + strlen(marker);
    size_t length = strcspn(rest, "\n");
    memmove(line, rest, length);
    line[length] = '\0';
}

/* The tightest memory limit on this process's control group and its ancestors. */
static uint64_t control_group_limit(hierarchy groups) {
    uint64_t tightest = LARGEST_SIZE;
    char group[PATH_MAX];
    read_line_after("/proc/self/cgroup", groups.controller, group, sizeof group);
    for (;;) {
        char path[PATH_MAX + 64], text[32];
        uint64_t limit;
        snprintf(path, sizeof path, "%s%s/%s", groups.root, group, groups.limit_file);
        read_line_after(path, "", text, sizeof text);
        if (parse_size(text, &limit))
            tightest = MIN(tightest, limit);
        char *last_slash = strrchr(group, '/');
        if (last_slash == NULL)
            return tightest;
        *last_slash = '\0';
    }
}

/* The defaults stay below the memory there is, so that a runaway program gets our message before
 * the kernel kills it. A control group's limit is strict, so both stacks, the heap with its holes,
 * and what lies outside them must fit it all at once. */
vv_settings vv_read_settings(void) {
    uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    uint64_t allowed = MIN(control_group_limit(VERSION_1), control_group_limit(VERSION_2));
    uint64_t default_stack = MIN(DEFAULT_STACK_BYTES, MIN(physical / 3, allowed / 8));
    uint64_t room = allowed - 2 * default_stack - allowed / 8;
    uint64_t chosen_heap = read_size("VIVACE_HEAP", SMALLEST_HEAP_BYTES, 0);
    return (vv_settings){
        .stack_bytes = read_size("VIVACE_STACK", SMALLEST_STACK_BYTES, default_stack),
        .heap_bytes = chosen_heap != 0 ? chosen_heap : physical / 3 * 2,
        .heap_space_bytes = chosen_heap != 0 ? UINT64_MAX : room,
        .statistics = read_switch("VIVACE_STATS"),
        .stress = read_switch("VIVACE_GC_STRESS"),
    };
}
