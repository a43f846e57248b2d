/* Packs and unpacks a slice: a few rows of a pyramid's tile or of a thumbnail. Line art and
 * anything with transparency is kept exactly, by zstd. Photographs become JPEG, with colour at full
 * resolution and fine steps at every frequency. */
#pragma once

#include "base/error.h"
#include "raster/bitmap.h"

enum { SLICE_MAX_ROWS = 64, SLICE_MAX_PIXELS = 258 * SLICE_MAX_ROWS };

/* What is known of the whole picture. */
struct coding_hints {
	bool has_alpha, is_grey;
	bool is_lossy; /* its own coding has left no flat colours to keep exactly */
	bool is_small; /* it is never enlarged, so coarser steps do not show */
};

struct coded_slice {
	const uint8_t *bytes;
	size_t length; /* 0 if it is wholly transparent */
	/* How many further bytes may be read. libjpeg decodes far more slowly near its buffer's
	 * end. */
	size_t slack;
};

enum { CODED_SLICE_MAX_BYTES = 160 << 10 };

/* Each serves one thread at a time. */
struct slice_encoder *slice_encoder_create(struct coding_hints hints);
void slice_encoder_destroy(struct slice_encoder *encoder);

/* Of the slices that follow. At rest only level 0 is ever enlarged, so the other levels of
 * a lossy file take coarser steps, and decode sooner. */
void slice_encoder_set_level(struct slice_encoder *encoder, int level);

/* Spoils the slice's pixels. The result is the encoder's, and is good until its next call. */
bool slice_encode(struct slice_encoder *encoder, struct bitmap *slice, struct coded_slice *coded,
		  struct error *error);

struct slice_decoder *slice_decoder_create(void);
void slice_decoder_destroy(struct slice_decoder *decoder);

/* Fills at least the rows from `top` up to `bottom` of `slice`, which has the size that was coded.
 */
bool slice_decode(struct slice_decoder *decoder, struct coded_slice coded, int top, int bottom,
		  struct bitmap *slice, struct error *error);
