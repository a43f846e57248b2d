#include "display/video_memory.h"

#include "support/test.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char padding[48] = "Nobody may write past the end of a row.";

void video_memory_init(struct video_memory *memory, int row_bytes, int rows)
{
	*memory = (struct video_memory){memfd_create("video", 0), NULL, row_bytes,
					row_bytes + sizeof padding, rows};
	assert_int_equal(ftruncate(memory->descriptor, video_memory_size(memory)), 0);
	memory->bytes = mmap(NULL, video_memory_size(memory), PROT_READ | PROT_WRITE, MAP_SHARED,
			     memory->descriptor, 0);
	for (int y = 0; y < rows; y++)
		memcpy(video_memory_row(memory, y) + row_bytes, padding, sizeof padding);
}

void video_memory_finish(struct video_memory *memory)
{
	if (!memory->bytes)
		return;
	for (int y = 0; y < memory->rows; y++)
		assert_memory_equal(video_memory_row(memory, y) + memory->row_bytes, padding,
				    sizeof padding);
	munmap(memory->bytes, video_memory_size(memory));
	close(memory->descriptor);
	*memory = (struct video_memory){0};
}
