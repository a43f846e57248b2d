/* How a program under qemu-user works with the probe, a QEMU plugin. */
#pragma once

#include <stdint.h>

enum { PROBE_BUFFERS = 0x50000000, PROBE_BUFFER_BYTES = 128 << 20 };

/* Maps the memory that the probe watches as scan-out buffers. */
uint8_t *probe_map_buffers(void);

/* Does nothing: a function for the probe to count frames by. */
void probe_mark(void);
