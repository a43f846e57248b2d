/* A prepared picture with its place on the screen. Safe from any thread. */
#pragma once

#include "media/picture.h"
#include "raster/image.h"

/* A zeroed cutout is empty. */
struct cutout {
	struct image *image;
	struct point at;
};

/* Takes over `bitmap`, as image_create does. */
struct cutout cutout_create(struct bitmap *bitmap, struct point at, enum rotation rotation);
void cutout_finish(struct cutout *cutout);

struct rect cutout_bounds(const struct cutout *cutout);

/* Draws over a bitmap whose top left corner lies at `origin` on the screen. */
void cutout_draw(const struct cutout *cutout, struct bitmap *bitmap, struct point origin);

/* Cuts off whatever lies outside `clip`, counting from where its offset does. */
void picture_clip(struct picture *picture, struct rect clip);

/* A new bitmap that fits `room`, of the same shape; empty if the first is. */
struct bitmap bitmap_fit(const struct bitmap *bitmap, struct size room);

/* A new bitmap of one colour, with the same outline. */
struct bitmap bitmap_silhouette(const struct bitmap *bitmap, uint32_t colour);

/* Whether the memory budget has room to work on this many bitmaps of that size at once. */
bool bitmaps_fit(int count, struct size size, struct error *error);
