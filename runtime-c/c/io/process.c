/* What a program can ask about its process. Text is returned as by vv_lend_text. Nothing here
 * collects. */
#include <time.h>

#include "../start.h"
#include "bytes.h"

extern char **environ;

intptr_t vv_argument_count(void) { return vv_argc; }

vv_value vv_argument(intptr_t index) { return vv_lend_text(vv_argv[index]); }

intptr_t vv_environment_size(void) {
    intptr_t size = 0;
    while (environ[size] != NULL) {
        size++;
    }
    return size;
}

/* The entry has the form NAME=VALUE. */
vv_value vv_environment_entry(intptr_t index) { return vv_lend_text(environ[index]); }

double vv_seconds_since_epoch(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + now.tv_nsec / 1e9;
}

/* A whole number, which never decreases. */
double vv_microseconds_since_boot(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + (double)(now.tv_nsec / 1000);
}
