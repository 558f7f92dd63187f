/* Runs the kernel of a map on several threads. The main thread starts alone, and calls for help
 * once its pace shows that the rest will take longer than starting threads does. Nothing here can
 * collect. */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

#include "start.h"
#include "work/chunks.h"

#define MOST_THREADS 1024
#define SHORTEST_SHARED_SECONDS 250e-6

static void (*current_kernel)(void);
static double start_seconds;
static pthread_t helpers[MOST_THREADS];
static int helper_count;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static int read_thread_count(void) {
    const char *text = getenv("VIVACE_THREADS");
    if (text == NULL || *text == '\0') {
        cpu_set_t allowed;
        bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
        return is_known ? MIN(CPU_COUNT(&allowed), MOST_THREADS) : 1;
    }
    char *end;
    long count = strtol(text, &end, 10);
    if (*end != '\0' || count < 1 || count > MOST_THREADS)
        vv_fatal_format("VIVACE_THREADS must be a number from 1 to %d, not \"%s\"", MOST_THREADS,
                        text);
    return count;
}

static int thread_count(void) {
    static int count;
    if (count == 0)
        count = read_thread_count();
    return count;
}

static void *help(void *unused) {
    current_kernel();
    return unused;
}

/* If a thread cannot be started, the others do its share. */
static void consider_helpers(intptr_t done, intptr_t size) {
    if (done == 0) {
        start_seconds = now();
    } else if ((now() - start_seconds) * (size - done) >= SHORTEST_SHARED_SECONDS * done) {
        vv_work_observer = NULL;
        while (helper_count < thread_count() - 1 &&
               pthread_create(&helpers[helper_count], NULL, help, NULL) == 0)
            helper_count++;
    }
}

void vv_work_in_parallel(void (*kernel)(void)) {
    current_kernel = kernel;
    vv_work_observer = thread_count() > 1 ? consider_helpers : NULL;
    kernel();
    while (helper_count > 0)
        pthread_join(helpers[--helper_count], NULL);
    vv_work_observer = NULL;
}
