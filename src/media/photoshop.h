/* Reads the structure of a PSD or PSB file, after Adobe's "Photoshop File Formats Specification".
 * Its pixels are read as any picture's are: `frame` is 0 for the flattened picture, and otherwise
 * the number of a layer. */
#pragma once

#include "media/blend.h"
#include "media/colour.h"
#include "media/reader.h"

enum { PHOTOSHOP_MAX_COLOURS = 4, PHOTOSHOP_MAX_CHANNELS = 56 };

struct file_part {
	int64_t offset, length;
};

struct photoshop_file {
	const struct reader *reader; /* borrowed */
	bool is_large;               /* a PSB, whose lengths are wider */
	struct size size;
	enum colour_model model;
	int depth, colour_count, channel_count;
	bool is_bitmap, is_lab; /* Lab's model is RGB, to which its pixels are converted */
	struct file_part palette, profile; /* either may be empty */
	int transparent_index;             /* in the palette, or -1 */
	bool has_version; /* Photoshop and its imitators state theirs, and GIMP and Krita do not */
	bool has_flattened, flattened_has_alpha;
	int64_t flattened_offset;
	int layer_count; /* with groups, and the dividers that end them */
	int64_t records_offset;
};

struct photoshop_mask {
	struct file_part pixels; /* empty if it is all `outside` */
	struct rect area;
	uint8_t outside, density;
	double feather; /* the standard deviation of its blur, in pixels */
};

/* Beyond this, it is all `outside`. */
static inline struct rect photoshop_mask_reach(const struct photoshop_mask *mask)
{
	return mask->pixels.length ? rect_inset(mask->area, -(int)(3 * mask->feather))
				   : (struct rect){0};
}

enum photoshop_kind {
	PHOTOSHOP_PIXELS,
	PHOTOSHOP_SOLID,     /* its pixels are `colour`, wherever its masks allow */
	PHOTOSHOP_NO_PIXELS, /* it is empty, or an adjustment */
	PHOTOSHOP_GROUP,     /* above its layers. Its pixels are as a solid layer's */
	PHOTOSHOP_DIVIDER,   /* beneath a group's layers */
};

/* What a layer may have that its pixels do not show. */
enum photoshop_feature {
	PHOTOSHOP_EFFECTS = 1 << 0,
	PHOTOSHOP_ADJUSTMENT = 1 << 1,
	PHOTOSHOP_UNDRAWN_FILL = 1 << 2,
	PHOTOSHOP_VECTOR_MASK = 1 << 3,
	PHOTOSHOP_SOFTENED_MASKS = 1 << 4,
	PHOTOSHOP_ADVANCED_BLENDING = 1 << 5,
	PHOTOSHOP_UNKNOWN_MODE = 1 << 6,
};

struct photoshop_layer {
	char name[4 * 255 + 1]; /* UTF-8, unless the file has only an old-style name */
	enum photoshop_kind kind;
	bool is_hidden, is_clipped, passes_through;
	enum blend_mode mode;
	double opacity; /* with its fill */
	unsigned features;
	struct rect area;   /* of its picture: what may be painted, within the canvas */
	struct rect stored; /* of its channels */
	struct file_part colours[PHOTOSHOP_MAX_COLOURS], alpha;
	uint8_t colour[PHOTOSHOP_MAX_COLOURS]; /* as the channels would hold it */
	struct photoshop_mask masks[2];
	int mask_count;
};

/* Of a sample as a channel gives it: see photoshop/channel.h. */
static inline int photoshop_sample_bytes(const struct photoshop_file *file)
{
	return file->depth > 8 ? 2 : 1;
}

/* Nothing needs closing. */
bool photoshop_open(struct photoshop_file *file, const struct reader *reader, struct error *error);

/* Calls `visit` for each layer from number `first`, until it returns false. The bottom one is 1. */
bool photoshop_each_layer(const struct photoshop_file *file, int first,
			  bool (*visit)(void *data, int number,
					const struct photoshop_layer *layer),
			  void *data, struct error *error);

static inline bool photoshop_layer_has_alpha(const struct photoshop_layer *layer)
{
	return layer->mask_count || (layer->kind == PHOTOSHOP_PIXELS && layer->alpha.length);
}
