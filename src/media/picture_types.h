/* The picture loader's request and result types, shared by its callers and its own modules. */
#pragma once

#include "raster/bitmap.h"

/* The first is 32,768 pixels square. The second is for whatever is held whole: a file that cannot
 * be read a few rows at a time, and any result. */
enum { PICTURE_MAX_PIXELS = 1 << 30, PICTURE_MAX_MEGAPIXELS = 200 };
enum { PICTURE_MAX_WHOLE_PIXELS = PICTURE_MAX_MEGAPIXELS * 1000000 };
enum { PICTURE_MAX_SIDE = 250000 };

static inline bool picture_within_limits(struct size size)
{
	return int_max(size.width, size.height) <= PICTURE_MAX_SIDE &&
	       rect_area(rect_of(size)) <= PICTURE_MAX_PIXELS;
}

static inline bool picture_can_be_held(struct size size)
{
	return picture_within_limits(size) && rect_area(rect_of(size)) <= PICTURE_MAX_WHOLE_PIXELS;
}

/* The file at `path` or, if `bytes` is set, those bytes. The format is told from the contents. */
struct picture_source {
	const char *path;
	const void *bytes;
	size_t length;
	const struct picture_member *member; /* of that file, or NULL; not for picture_probe */
	/* From 1: an animation's frame, or a Photoshop file's layer. 0 is the still picture. */
	int frame;
	struct size drawn_size; /* a drawing is taken to be of this size, unless it is empty */
};

struct picture_info {
	struct size size; /* after its EXIF orientation */
	bool has_alpha;   /* whether the file can hold transparency at all */
	bool is_drawing;  /* it is sharp at any size */
	bool has_levels;  /* it holds reduced copies, so is quick to show however large it is */
	/* The approximate temporary memory for loading, if the file cannot be streamed
	 * (WebP, HEIC, a member); otherwise 0. Those are decoded one at a time. */
	int64_t whole_bytes;
};

struct picture_request {
	struct size size;    /* the whole picture is scaled to exactly this */
	bool trim;           /* keep only the painted area, and never hold the rest */
	bool ignore_preview; /* decode the picture itself, and not a camera's preview of it */
	bool bypass_cache;   /* decode it even if the cache has the result */
	bool is_passing;     /* one of an endless procession: add nothing to the cache */
	bool is_thumbnail;   /* one of many: lose a little, to take far less room in the cache */
	bool from_pyramid;   /* scale its pyramid, which is made if need be; for a huge picture */
};

struct picture {
	struct bitmap bitmap; /* the caller's to finish; empty if trimming left nothing */
	struct point offset;  /* of the bitmap within the requested size */
};
