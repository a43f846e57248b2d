/* count SCENE_FOLDER RENDERER VARIANT FRAMES: draws frames for the probe to measure. */
#include "bench/race/entrants.h"
#include "probe/probe.h"

#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
	const struct renderer *renderers[] = {&pixman_peer, &subject_alone, &subject_turned,
					      &subject_565, NULL};
	const struct renderer **renderer = renderers;
	struct trace trace;

	while (argc == 5 && *renderer && strcmp((*renderer)->name, argv[2]) != 0)
		renderer++;
	if (argc != 5 || !*renderer || !trace_load(&trace, argv[1]))
		return 2;

	uint8_t *watched = probe_map_buffers();
	uint32_t *buffers[] = {(uint32_t *)watched, (uint32_t *)(watched + PROBE_BUFFER_BYTES / 2)};
	void *self = (*renderer)->open(&trace, buffers, atoi(argv[3]));

	for (int i = 0; i < atoi(argv[4]) && i < trace.n_frames; i++) {
		probe_mark();
		trace_apply(&trace, i);
		(*renderer)->draw(self, &trace.frames[i], i & 1);
	}
	probe_mark();
	(*renderer)->close(self);
	trace_free(&trace);
	return 0;
}
