/* Files that are read as a run of whole frames: GIF, BMP, and animated PNG and WebP. For the
 * picture child alone. */
#pragma once

#include "base/moment.h"
#include "media/decoder.h"

enum frame_step { FRAME_READ, FRAME_END, FRAME_FAILED };

/* A library's way through a file. Failures are described to the decoder that is passed in. */
struct frame_library {
	size_t state_size; /* starts as this many zero bytes */
	/* `reader` outlives the state, which `decoder` need not. */
	bool (*open)(void *state, const struct reader *reader, const struct decoder *decoder);
	/* Goes on to the next frame. With a `duration`, that is all that is wanted of it. */
	enum frame_step (*step)(void *state, const struct decoder *decoder, moment *duration);
	/* Adds the latest frame's rows, as straight RGBA of the decoder's size. */
	bool (*add_rows)(void *state, struct decoder *decoder);
	void (*close)(void *state); /* also after a failed `open` */
};

extern const struct frame_library ffmpeg_frames, webp_frames;

/* Of an open decoder of one of these formats, as moments. NULL after a failure. */
GArray *frames_durations(const struct decoder *decoder);

/* Which bits are alpha, in a BMP of 16 bits a pixel; 0 for any other picture. */
unsigned bmp_short_alpha_mask(const struct decoder *decoder);
