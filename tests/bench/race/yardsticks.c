/* What Vitrine is held against, apart from its peers: its own other outputs, and a bare copy. */
#include "base/memory.h"
#include "bench/race/entrants.h"

#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#define OUTPUT(name, label, ...) \
	static void *open_##name(const struct trace *trace, uint32_t *buffers[2], int variant) \
	{ \
		(void)variant; \
		return subject_open(trace, buffers, (struct subject_options){__VA_ARGS__}); \
	} \
	const struct renderer name = {label, open_##name, subject_draw, subject_close, 1}

OUTPUT(subject_alone, "alone", .threads = 1);
OUTPUT(subject_turned, "turned", .threads = 1, .rotation = ROTATE_90);
OUTPUT(subject_565, "rgb565", .threads = 1, .format = FORMAT_RGB565);

typedef uint32_t vector __attribute__((vector_size(32), aligned(4), may_alias));

struct mover {
	const struct trace *trace;
	uint32_t *buffers[2];
	int64_t *pixels; /* for each frame */
	bool streamed;
};

static void *open_mover(const struct trace *trace, uint32_t *buffers[2], int variant)
{
	struct mover *self = memory_create(1, sizeof *self);
	struct stage *stage = open_subject_alone(trace, buffers, 0);

	*self = (struct mover){trace,
			       {buffers[0], buffers[1]},
			       memory_create((size_t)trace->n_frames, sizeof *self->pixels),
			       variant};
	for (int i = 0; i < trace->n_frames; i++) {
		subject_draw(stage, &trace->frames[i], i & 1);
		self->pixels[i] = stage->frame->pixels;
	}
	subject_close(stage);
	return self;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void stream(vector *to, const vector *first,
						   const vector *second, int64_t count)
{
	for (int64_t i = 0; i < count; i++)
		_mm256_stream_si256((void *)&to[i], (__m256i)(first[i] | second[i]));
	_mm_sfence();
}
#endif

/* The first image fills the screen. The top one is read too if it is being faded over that. */
static void move_bytes(void *data, const struct trace_frame *frame, int back)
{
	const struct mover *self = data;
	const struct trace *trace = self->trace;
	const struct trace_sprite *top = &trace->sprites[trace->n_sprites - 1];
	const vector *first = (const vector *)trace->images[0].pixels;
	const vector *second =
		top->opacity < 255 ? (const vector *)trace->images[top->image].pixels : first;
	vector *to = (vector *)self->buffers[back];
	int64_t count = self->pixels[frame - trace->frames] / (int64_t)(sizeof *to / 4);

#ifdef __x86_64__
	if (self->streamed && __builtin_cpu_supports("avx2")) {
		stream(to, first, second, count);
		return;
	}
#endif
	if (first == second)
		memcpy(to, first, (size_t)count * sizeof *to);
	else
		for (int64_t i = 0; i < count; i++)
			to[i] = first[i] | second[i];
}

static void close_mover(void *self)
{
	free(((struct mover *)self)->pixels);
	free(self);
}

const struct renderer mover = {"copy", open_mover, move_bytes, close_mover, 2};
