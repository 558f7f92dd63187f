/* What the VIVACE_* environment variables ask for, with defaults that suit the machine. */
#ifndef VV_SETTINGS_H
#define VV_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t stack_bytes;
    uint64_t heap_bytes;
    uint64_t heap_space_bytes; /* For the objects, the holes between them and the bitmaps. */
    bool statistics;
    bool stress;
} vv_settings;

/* A malformed variable is a fatal error. */
vv_settings vv_read_settings(void);

/* A size as a user would write it in a variable, such as "512M", rounded down. */
typedef struct {
    char text[24];
} vv_size_text;
vv_size_text vv_format_size(uint64_t bytes);

#endif
