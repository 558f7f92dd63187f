/* System calls on files. A path is a bytevector of UTF-8, and a negative result is minus an errno.
 * Nothing here collects. */
#define _FILE_OFFSET_BITS 64

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bytes.h"
#include "output.h"

static intptr_t or_errno(intptr_t result) { return result < 0 ? -errno : result; }

static intptr_t open_path(vv_value path, int flags) {
    char *name = vv_c_string(path);
    intptr_t result;
    do {
        result = or_errno(name == NULL ? -1 : open(name, flags | O_CLOEXEC, 0666));
    } while (result == -EINTR);
    free(name);
    return result;
}

intptr_t vv_file_open_input(vv_value path) {
    intptr_t descriptor = open_path(path, O_RDONLY);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor);
        return -EISDIR;
    }
    return descriptor;
}

intptr_t vv_file_open_output(vv_value path) {
    return open_path(path, O_WRONLY | O_CREAT | O_TRUNC);
}

/* Standard error stays open: failures are reported there, not in whatever file took its number. */
intptr_t vv_file_close(intptr_t descriptor) {
    return descriptor == STDERR_FILENO ? 0 : or_errno(close(descriptor));
}

static bool await_input(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) > 0;
}

bool vv_file_is_ready(intptr_t descriptor) { return await_input(descriptor, 0); }

bool vv_file_is_terminal(intptr_t descriptor) { return isatty(descriptor); }

/* Waits for input, stores it in `buffer` from `start` on, and returns its size: 0 at the end. */
intptr_t vv_file_read(intptr_t descriptor, vv_value buffer, intptr_t start) {
    if (descriptor == STDIN_FILENO) {
        vv_show_standard_output();
    }
    for (;;) {
        ssize_t count = read(descriptor, vv_bytes_of(buffer) + start, vv_size_of(buffer) - start);
        if (count < 0 && errno == EAGAIN) {
            await_input(descriptor, -1);
        } else if (count >= 0 || errno != EINTR) {
            return or_errno(count);
        }
    }
}

bool vv_file_exists(vv_value path) {
    char *name = vv_c_string(path);
    bool exists = name != NULL && access(name, F_OK) == 0;
    free(name);
    return exists;
}

intptr_t vv_file_delete(vv_value path) {
    char *name = vv_c_string(path);
    intptr_t result = or_errno(name == NULL ? -1 : unlink(name));
    free(name);
    return result;
}

vv_value vv_file_failure_text(intptr_t result) { return vv_lend_text(strerror(-result)); }
