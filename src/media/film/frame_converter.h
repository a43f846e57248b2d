/* Makes any decoded frame into what the engine draws: 8-bit YUV 4:2:0 in shared memory, BT.601 or
 * BT.709, turned for the panel. The usual frame is that already, and is not touched. */
#pragma once

#include "media/film/frame_pool.h"
#include "media/film/plane_turn.h"

struct frame_conversion {
	struct plane_turn turn;
	struct size size;  /* at which it will be shown, after the turn */
	bool has_own_size; /* scale to exactly that, and not only where it saves work */
};

/* `pool` is borrowed. */
struct frame_converter *frame_converter_create(struct frame_pool *pool);
void frame_converter_destroy(struct frame_converter *converter); /* accepts NULL */

/* Replaces the frame's contents. */
bool frame_converter_apply(struct frame_converter *converter,
			   const struct frame_conversion *conversion, AVFrame *frame,
			   struct error *error);
