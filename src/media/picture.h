/* Loads pictures: upright, in sRGB, premultiplied, and scaled to the size that they are shown at.
 * Safe from any thread. Messages give the cause and the remedy; the caller adds the file's name. */
#pragma once

#include "base/error.h"
#include "media/picture_types.h"

/* Whether a file name ends as a picture's does, in any letter case. */
bool picture_has_extension(const char *name);

/* Reads only the header. Refuses a picture over the limits. */
bool picture_probe(const struct picture_source *source, struct picture_info *info,
		   struct error *error);

/* Keeps within the memory budget, and gives up soon after its job is abandoned. */
bool picture_load(const struct picture_source *source, const struct picture_request *request,
		  struct picture *picture, struct error *error);

/* Keeps prepared pictures in `folder` from now on; without this call there is no cache. Call it
 * before any load. A cache that is stale, torn or unwritable changes nothing but speed. */
void picture_use_cache(const char *folder);

/* Whether there is a cache, on a disk that can be written to and is not nearly full. */
bool picture_cache_has_room(void);

/* Cuts a picture down to its painted area. */
void picture_trim(struct picture *picture);

/* A new bitmap, scaled as pictures are. */
struct bitmap picture_scale(const struct bitmap *bitmap, struct size size);

/* An opaque picture that is never held whole. `read` makes a new bitmap of one band of it. */
struct picture_bands {
	struct size size;
	struct bitmap (*read)(const void *data, struct rect band);
	const void *data;
};

/* Writes it as an RGB PNG. */
bool picture_save_bands(const struct picture_bands *bands, const char *path, struct error *error);
