/* What the compositor did to one buffer. */
#pragma once

#include "base/geometry.h"

enum { FRAME_MAX_CLIPS = 32 };

struct frame {
	/* What changed since the frame before, in the panel's coordinates: for the kernel. */
	struct rect clips[FRAME_MAX_CLIPS];
	int clip_count;
	int64_t pixels;  /* written, which includes what this buffer had missed */
	int64_t blended; /* pixels, counted again for each sprite that is blended over them */
	int64_t tinted;  /* those of them whose sprite is one colour, and so is not fetched */
	/* Pixels of posed sprites that were filtered, whether then written or blended: by the
	 * separable path, by gathering (turned, wrapped, or below half their size), and of film. */
	int64_t scaled, turned, converted;
	int64_t visits; /* sprites looked at, counted again for each tile */
};
