/* Converts rows of stored samples, of any depth and colour model, to premultiplied pixels. */
#pragma once

#include "media/colour.h"
#include "media/scaler.h"

enum alpha_kind {
	ALPHA_NONE,
	ALPHA_STRAIGHT, /* straight or premultiplied alpha is a channel after the colours */
	ALPHA_PREMULTIPLIED,
	ALPHA_KEYED, /* in the palette, or else pixels that equal `key` are transparent */
};

struct sample_layout {
	enum colour_model model;
	enum alpha_kind alpha;
	int depth;     /* 8, or 16 with the high byte first; with one channel also 1, 2 or 4 */
	int channels;  /* any after the colours and alpha are passed over */
	bool inverted; /* 0 is white, or full ink */
	bool indexed;  /* one channel of at most 8 bits, which chooses from `palette` */
	uint32_t palette[256]; /* premultiplied */
	uint8_t key[6]; /* as the row stores it; for grey of up to 8 bits, key[0] is a level */
};

static inline size_t sample_row_bytes(const struct sample_layout *layout, int width)
{
	return ((size_t)width * (size_t)(layout->depth * layout->channels) + 7) / 8;
}

/* `colour` is borrowed. */
struct samples *samples_create(const struct sample_layout *layout, int width,
			       const struct colour *colour);
void samples_destroy(struct samples *samples);

/* Quickly finds a span outside which the row is transparent. */
struct span samples_painted_span(const struct samples *samples, const uint8_t *row);

/* `to` is where the span's first pixel goes. */
void samples_convert(struct samples *samples, const uint8_t *row, struct span span, uint32_t *to);
