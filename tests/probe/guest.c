#include "probe/probe.h"

#include <stdlib.h>
#include <sys/mman.h>

uint8_t *probe_map_buffers(void)
{
	void *buffers = mmap((void *)PROBE_BUFFERS, PROBE_BUFFER_BYTES, PROT_READ | PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);

	if (buffers != (void *)PROBE_BUFFERS)
		abort();
	return buffers;
}

void probe_mark(void)
{
}
