/* The buffers of output file ports.
 *
 * Scheme stores into a buffer directly, as into any bytevector. It lies outside the heap, in a list
 * of all open outputs, so that it is written out even when its port has become garbage or the
 * program dies in the middle of a collection. Nothing here collects. */
#include "output.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bytes.h"

enum { BUFFER_BYTES = 64 * 1024 };

typedef struct output {
    struct output *older;
    struct output *newer;
    char *name;
    int descriptor;
    /* The bytevector that Scheme sees. */
    _Alignas(VV_TAG_MASK + 1) uintptr_t header;
    uint32_t fill;
    uint8_t pending[BUFFER_BYTES];
} output;

static output *newest;
static output *standard_output;

static output *output_of(vv_value buffer) {
    return (output *)((char *)vv_words(buffer) - offsetof(output, header));
}

static size_t pending_size(const output *out) { return out->fill - VV_OUTPUT_START; }

/* Returns 0 or minus an errno. What could not be written stays pending. */
static int write_pending(output *out) {
    size_t size = pending_size(out);
    size_t done = 0;
    int error = 0;
    while (done < size && error == 0) {
        ssize_t count = write(out->descriptor, out->pending + done, size - done);
        if (count >= 0) {
            done += count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = out->descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            error = -errno;
        }
    }
    memmove(out->pending, out->pending + done, size - done);
    out->fill -= done;
    return error;
}

void vv_show_standard_output(void) {
    if (standard_output != NULL) {
        write_pending(standard_output);
    }
}

/* Empties the buffer, and returns 0 or minus an errno that the caller must report. */
static int flush(output *out) {
    if (out->descriptor == STDERR_FILENO) {
        vv_show_standard_output();
    }
    int error = write_pending(out);
    out->fill = VV_OUTPUT_START;
    return error;
}

bool vv_flush_all_output(void) {
    bool succeeded = true;
    for (output *out = newest; out != NULL; out = out->older) {
        int error = flush(out);
        if (error != 0) {
            fprintf(stderr, "error: write: %s \"%s\"\n", strerror(-error), out->name);
            succeeded = false;
        }
    }
    return succeeded;
}

/* For when the program's own C code calls exit. */
__attribute__((destructor)) static void flush_at_exit(void) { vv_flush_all_output(); }

/* Returns the buffer for an open file. `name` is a bytevector with no NUL, for messages. */
vv_value vv_output_open(intptr_t descriptor, vv_value name) {
    if (newest == NULL) {
        /* A closed pipe or a file size limit must give a failed write, not a silent death. */
        signal(SIGPIPE, SIG_IGN);
        signal(SIGXFSZ, SIG_IGN);
    }
    output *out = vv_allocated(malloc(sizeof *out));
    out->older = newest;
    out->newer = NULL;
    out->name = vv_c_string(name);
    out->descriptor = descriptor;
    out->header = vv_header(VV_HEADER_BYTEVECTOR, VV_OUTPUT_START + BUFFER_BYTES);
    out->fill = VV_OUTPUT_START;
    if (newest != NULL) {
        newest->newer = out;
    }
    newest = out;
    if (descriptor == STDOUT_FILENO) {
        standard_output = out;
    }
    return (uintptr_t)&out->header + VV_TAG_OBJECT;
}

intptr_t vv_output_flush(vv_value buffer) { return flush(output_of(buffer)); }

/* Flushes and frees the buffer, but leaves the file open. Returns 0 or minus an errno. */
intptr_t vv_output_release(vv_value buffer) {
    output *out = output_of(buffer);
    int error = flush(out);
    if (out->older != NULL) {
        out->older->newer = out->newer;
    }
    if (out->newer != NULL) {
        out->newer->older = out->older;
    } else {
        newest = out->older;
    }
    if (out == standard_output) {
        standard_output = NULL;
    }
    free(out->name);
    free(out);
    return error;
}
