/* The C streams that share a descriptor with a port. Nothing here collects. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

FILE *vv_stream_open(intptr_t descriptor, bool is_input) {
    switch (descriptor) {
    case STDIN_FILENO:
        return stdin;
    case STDOUT_FILENO:
        return stdout;
    case STDERR_FILENO:
        return stderr;
    default:
        return fdopen(descriptor, is_input ? "r" : "w");
    }
}

void vv_stream_unbuffer(FILE *stream) {
    fflush(stream);
    setvbuf(stream, NULL, _IONBF, 0);
}

/* Moves back over bytes that a port has read ahead, if the file allows that. */
bool vv_file_unread(intptr_t descriptor, intptr_t count) {
    return lseek(descriptor, -count, SEEK_CUR) >= 0;
}
