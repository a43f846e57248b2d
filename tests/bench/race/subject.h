/* Vitrine as a renderer of traces, through the calls that games use. */
#pragma once

#include "bench/race/trace.h"
#include "compose/compositor.h"

enum { PITCH_STEP = 64 };

struct subject_options {
	enum rotation rotation;
	enum pixel_format format;
	int threads;
};

struct stage {
	struct scene *scene;
	struct sprite **sprites;
	struct compositor *compositor;
	struct surface surfaces[2];
	const struct frame *frame; /* the latest */
};

/* The buffers' rows are packed, but turned ones start on a cache line, as DRM drivers have them. */
struct stage *subject_open(const struct trace *trace, uint32_t *buffers[2],
			   struct subject_options options);
void subject_apply(const struct stage *stage, const struct trace_frame *frame);
void subject_draw(void *self, const struct trace_frame *frame, int back);
void subject_close(void *self);

/* Upright, in XRGB8888, with as many threads as a kiosk would have. */
extern const struct renderer subject;
