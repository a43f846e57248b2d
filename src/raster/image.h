/* Prepared images: pixels turned for the panel, with the masks that compositing and picking use.
 * An image never changes, is shared by counting references, and may be made on any thread.
 * Sizes and points here are upright, whatever the rotation. */
#pragma once

#include "raster/bitmap.h"
#include "raster/yuv.h"

enum { IMAGE_MAX_SIDE = 32000 };

/* Takes over `bitmap` and leaves it empty. An empty bitmap gives an image that draws nothing.
 * `rotation` is that of the scene which will show it. The caller holds one reference. */
struct image *image_create(struct bitmap *bitmap, enum rotation rotation);

/* One colour, at the cost of one row: for backdrops, veils and curtains. */
struct image *image_create_solid(struct size size, uint32_t colour, enum rotation rotation);

/* Film, which is converted as it is drawn. The planes are borrowed, and must last as long as the
 * image. Whoever fills them turns them for the panel, so `frame` has the turned size. They may be
 * written between two frames, if sprite_refresh is then called for each sprite that shows them. */
struct image *image_create_film(const struct yuv_frame *frame, enum rotation rotation);

/* Makes the masks that a posed sprite needs, at about six instructions a pixel. It is optional, but
 * a loader that calls it spares the frame in which the image is first posed. */
void image_prepare_for_poses(const struct image *image);

struct image *image_retain(struct image *image);
void image_release(struct image *image); /* accepts NULL */
/* Whether anything but the caller holds it. */
bool image_is_shared(const struct image *image);

struct size image_size(const struct image *image);

/* Transparent outside the image. */
uint32_t image_pixel(const struct image *image, struct point at);

/* An upright copy of a part of the image. */
struct bitmap image_copy(const struct image *image, struct rect area);

/* Memory held, masks included, but for those of poses, which add a sixteenth. A turned
 * layer that shows it adds as much again. */
size_t image_bytes(const struct image *image);
