/* race SCENE_FOLDER FRAMES [all]: replays a scene through each renderer in turn, several times, and
 * prints a line of JSON for each. With `all`, the simple strategies and Vitrine's other outputs
 * take part too, and the peers' pixels are checked as well as Vitrine's. */
#include "base/memory.h"
#include "base/moment.h"
#include "bench/race/entrants.h"
#include "bench/race/reference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 4, WARM_UP = 2, TRIAL_FRAMES = 6, PAGE = 4096 };

struct entrant {
	const struct renderer *renderer;
	bool checked;       /* whether its pixels are compared with the reference */
	bool plain_only;    /* it takes no part in a scene with posed sprites */
	bool brief;         /* it is so slow that a few frames do */
	int error;          /* the largest difference from the reference in any channel */
	int variants[2];    /* its two fastest in a short trial */
	double cpu, wall;   /* microseconds a frame, in the best round */
	double *frame_cpus; /* each frame's least over the rounds */
};

static double microseconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void rewind_trace(struct trace *trace, int frames)
{
	for (const struct trace_frame *frame = trace->frames + frames; frame-- > trace->frames;)
		for (int i = frame->n_changes - 1; i >= 0; i--)
			trace->sprites[frame->changes[i].sprite] = frame->changes[i].before;
}

/* Returns the mean CPU time. Only a run that `counts` goes on the entrant's record. */
static double run(struct trace *trace, struct entrant *entrant, int variant, int frames,
		  bool counts)
{
	size_t bytes = ((size_t)trace->w * ((size_t)trace->h * 4 + PITCH_STEP) / PAGE + 1) * PAGE;
	uint32_t *buffers[] = {memory_create_aligned(bytes, PAGE),
			       memory_create_aligned(bytes, PAGE)};
	void *self = entrant->renderer->open(trace, buffers, variant);
	double cpu = 0;
	double wall = 0;

	for (int i = 0; i < frames; i++) {
		trace_apply(trace, i);

		double wall_start = microseconds(CLOCK_MONOTONIC);
		double cpu_start = microseconds(CLOCK_PROCESS_CPUTIME_ID);

		entrant->renderer->draw(self, &trace->frames[i], i & 1);

		double took = microseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;

		if (i < WARM_UP)
			continue;
		wall += (microseconds(CLOCK_MONOTONIC) - wall_start) / (frames - WARM_UP);
		cpu += took / (frames - WARM_UP);
		if (counts && (entrant->frame_cpus[i] == 0 || took < entrant->frame_cpus[i]))
			entrant->frame_cpus[i] = took;
	}
	if (counts && entrant->checked && isinf(entrant->cpu))
		entrant->error = largest_error(trace, buffers[(frames - 1) & 1]);
	if (counts) {
		entrant->cpu = fmin(entrant->cpu, cpu);
		entrant->wall = fmin(entrant->wall, wall);
	}
	entrant->renderer->close(self);
	rewind_trace(trace, frames);
	free(buffers[0]);
	free(buffers[1]);
	return cpu;
}

static void enter(struct trace *trace, struct entrant *entrant, int frames)
{
	double first = INFINITY;
	double second = INFINITY;

	entrant->cpu = entrant->wall = INFINITY;
	entrant->frame_cpus = memory_create((size_t)frames, sizeof *entrant->frame_cpus);
	for (int i = 0; entrant->renderer->n_variants > 1 && i < entrant->renderer->n_variants;
	     i++) {
		double cpu = run(trace, entrant, i, TRIAL_FRAMES, false);

		if (cpu < first) {
			entrant->variants[1] = entrant->variants[0];
			entrant->variants[0] = i;
			second = first;
			first = cpu;
		} else if (cpu < second) {
			entrant->variants[1] = i;
			second = cpu;
		}
	}
}

static void report(struct entrant *entrant, int frames)
{
	printf("{\"name\": \"%s\", \"cpu\": %.2f, \"wall\": %.2f, \"error\": %d, \"frames\": [",
	       entrant->renderer->name, entrant->cpu, entrant->wall, entrant->error);
	for (int i = WARM_UP; i < frames; i++)
		printf("%.2f%s", entrant->frame_cpus[i], i + 1 < frames ? ", " : "]}\n");
	free(entrant->frame_cpus);
}

int main(int argc, char **argv)
{
	enum { RIVALS = 4 };
	bool all = argc > 3;
	struct entrant entrants[] = {
		{.renderer = &pixman_peer, .checked = all},
		{.renderer = &sdl_peer, .checked = all, .plain_only = true},
		{.renderer = &qt_peer, .checked = all},
		{.renderer = &subject, .checked = true},
		{.renderer = &subject_alone},
		{.renderer = &subject_turned},
		{.renderer = &subject_565},
		{.renderer = &mover, .plain_only = true},
		{.renderer = &redraw_everything, .brief = true, .plain_only = true},
		{.renderer = &clear_each_sprite, .brief = true, .plain_only = true},
		{.renderer = &one_rectangle, .brief = true, .plain_only = true},
	};
	int count = 0;
	struct trace trace;

	if (argc < 3 || !trace_load(&trace, argv[1]))
		return 2;

	int frames = atoi(argv[2]);

	if (frames < TRIAL_FRAMES || frames > trace.n_frames)
		return 2;
	for (int i = 0; i < (all ? COUNT_OF(entrants) : RIVALS); i++)
		if (!trace.posed || !entrants[i].plain_only)
			entrants[count++] = entrants[i];
	for (int i = 0; i < count; i++)
		enter(&trace, &entrants[i], frames);
	for (int round = 0; round < ROUNDS; round++)
		for (int i = 0; i < count; i++)
			run(&trace, &entrants[i], entrants[i].variants[round & 1],
			    entrants[i].brief ? TRIAL_FRAMES : frames, true);
	for (int i = 0; i < count; i++)
		report(&entrants[i], entrants[i].brief ? TRIAL_FRAMES : frames);
	trace_free(&trace);
	return 0;
}
