/* The buffers of output file ports. Nothing here collects. */
#ifndef VV_IO_OUTPUT_H
#define VV_IO_OUTPUT_H

#include <stdbool.h>

/* Writes what every open port has buffered. If a write fails, says so on stderr and returns false.
 * Reads nothing from the Scheme heap, so it works however the program ends. */
bool vv_flush_all_output(void);

/* Writes what standard output has buffered. Bytes that cannot be written stay in the buffer, so
 * that the failure is reported by the port's own next flush. */
void vv_show_standard_output(void);

#endif
