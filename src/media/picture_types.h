/* The picture loader's request and result types, shared by its callers and its own modules. */
#pragma once

#include "raster/bitmap.h"

enum { PICTURE_MAX_MEGAPIXELS = 200, PICTURE_MAX_SIDE = 65500 };

static inline bool picture_within_limits(struct size size)
{
	return int_max(size.width, size.height) <= PICTURE_MAX_SIDE &&
	       rect_area(rect_of(size)) <= PICTURE_MAX_MEGAPIXELS * INT64_C(1000000);
}

/* The file at `path` or, if `bytes` is set, those bytes. The format is told from the contents. */
struct picture_source {
	const char *path;
	const void *bytes;
	size_t length;
	const struct picture_member *member; /* of that file, or NULL; only for picture_load */
};

struct picture_info {
	struct size size; /* after its EXIF orientation */
	bool has_alpha;   /* whether the file can hold transparency at all */
	/* The approximate temporary memory for loading, if the file cannot be streamed (a
	 * progressive JPEG, WebP, HEIC, a member); otherwise 0. Those are decoded one at a time. */
	int64_t whole_bytes;
};

struct picture_request {
	struct size size;    /* the whole picture is scaled to exactly this */
	bool trim;           /* keep only the painted area, and never hold the rest */
	bool ignore_preview; /* decode the picture itself, and not a camera's preview of it */
	bool bypass_cache;   /* decode it even if the cache has the result */
};

struct picture {
	struct bitmap bitmap; /* the caller's to finish; empty if trimming left nothing */
	struct point offset;  /* of the bitmap within the requested size */
};
