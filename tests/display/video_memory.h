/* Memory that a fake driver shares with the program, whose row padding must stay as it is. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct video_memory {
	int descriptor;
	uint8_t *bytes; /* NULL while there is none */
	int row_bytes, pitch, rows;
};

void video_memory_init(struct video_memory *memory, int row_bytes, int rows);
void video_memory_finish(struct video_memory *memory); /* checks the padding; accepts none */

static inline size_t video_memory_size(const struct video_memory *memory)
{
	return (size_t)memory->pitch * memory->rows;
}

static inline uint8_t *video_memory_row(const struct video_memory *memory, int y)
{
	return memory->bytes + (size_t)y * memory->pitch;
}
