#include "raster/prepared.h"

#include "base/memory.h"
#include "raster/film_planes.h"
#include "raster/kernels.h"
#include "raster/store.h"

#include <assert.h>
#include <stdlib.h>

static struct image *image_wrap(struct image contents)
{
	struct image *image = memory_create(1, sizeof *image);

	assert(contents.size.width <= IMAGE_MAX_SIDE && contents.size.height <= IMAGE_MAX_SIDE);
	memcpy(image, &contents, sizeof contents);
	atomic_init(&image->references, 1);
	return image;
}

/* Nearly every cell of a small sprite lies across its edge. One gap serves two rows. */
enum { MAX_SIDE_WITH_MARGIN = 64, MARGIN_COLUMNS = CELL_WIDTH - 1, MARGIN_ROWS = CELL_HEIGHT - 1 };

static size_t pixels_with_margin(struct size size)
{
	return (size_t)(size.width + MARGIN_COLUMNS) * (size_t)(size.height + 2 * MARGIN_ROWS) +
	       MARGIN_COLUMNS;
}

static void add_margin(struct image *image)
{
	struct bitmap packed = {image->store, image->size};

	image->has_margin = true;
	image->stride += MARGIN_COLUMNS;
	image->store = store_create(pixels_with_margin(image->size));
	image->pixels = image->store + MARGIN_ROWS * image->stride + MARGIN_COLUMNS;
	for (int y = 0; y < packed.size.height; y++)
		memcpy(image->pixels + y * image->stride, bitmap_row(&packed, y),
		       (size_t)packed.size.width * sizeof *packed.pixels);
	bitmap_finish(&packed);
}

struct image *image_create(struct bitmap *bitmap, enum rotation rotation)
{
	struct bitmap turned = *bitmap;

	if (rotation != ROTATE_0) {
		turned = bitmap_rotate(bitmap, rotation);
		bitmap_finish(bitmap);
	}
	*bitmap = (struct bitmap){0};

	struct image *image = image_wrap((struct image){.pixels = turned.pixels,
							.store = turned.pixels,
							.stride = turned.size.width,
							.size = turned.size,
							.coverage = coverage_create(&turned),
							.rotation = rotation});

	if (!image->coverage.opaque && !image->coverage.cells &&
	    int_max(turned.size.width, turned.size.height) <= MAX_SIDE_WITH_MARGIN)
		add_margin(image);
	return image;
}

struct image *image_create_solid(struct size size, uint32_t colour, enum rotation rotation)
{
	size = size_rotate((struct size){int_max(size.width, 0), int_max(size.height, 0)},
			   rotation);

	struct bitmap row = bitmap_create((struct size){size.width, 1});

	bitmap_fill(&row, rect_of(row.size), colour);
	return image_wrap((struct image){.pixels = row.pixels,
					 .store = row.pixels,
					 .size = size,
					 .coverage.opaque = pixel_alpha(colour) == 255,
					 .rotation = rotation});
}

struct image *image_create_film(const struct yuv_frame *frame, enum rotation rotation)
{
	struct yuv_frame *film = memory_create(1, sizeof *film);

	*film = *frame;
	return image_wrap((struct image){
		.size = frame->size, .coverage.opaque = true, .rotation = rotation, .film = film});
}

void image_own_planes(struct image *image, void (*release)(void *owner), void *owner)
{
	assert(image->film && !image->release_planes);
	image->release_planes = release;
	image->planes_owner = owner;
}

struct image *image_retain(struct image *image)
{
	atomic_fetch_add(&image->references, 1);
	return image;
}

void image_release(struct image *image)
{
	if (!image || atomic_fetch_sub(&image->references, 1) > 1)
		return;
	for (int i = 0; i < COUNT_OF(image->turned); i++)
		image_release(image->turned[i]);
	store_destroy(image->store);
	coverage_finish(&image->coverage);
	if (image->release_planes)
		image->release_planes(image->planes_owner);
	free(image->film);
	free(image->squares);
	free(image);
}

bool image_is_shared(const struct image *image)
{
	return atomic_load(&image->references) > 1;
}

struct size image_size(const struct image *image)
{
	return size_rotate(image->size, image->rotation);
}

static const uint32_t *pixel_address(const struct image *image, struct point at)
{
	return image->pixels + (ptrdiff_t)at.y * image->stride + at.x;
}

uint32_t image_pixel(const struct image *image, struct point at)
{
	struct size upright = image_size(image);

	if (!rect_contains(rect_of(upright), at))
		return 0;
	return image_stored_pixel(image, point_rotate(at, upright, image->rotation));
}

static void copy_row(uint32_t *to, const struct image *image, struct point at, int count)
{
	if (!image->film) {
		memcpy(to, pixel_address(image, at), (size_t)count * sizeof *to);
		return;
	}
	for (int i = 0; i < count; i++, at.x++)
		to[i] = yuv_pixel(image->film, at);
}

struct bitmap image_copy(const struct image *image, struct rect area)
{
	if (rect_is_empty(area))
		return (struct bitmap){0};

	struct rect wanted = rect_rotate(area, image_size(image), image->rotation);
	struct rect held = rect_intersect(wanted, rect_of(image->size));
	struct bitmap part = bitmap_create(rect_size(wanted));

	for (int y = held.y0; y < held.y1 && held.x0 < held.x1; y++)
		copy_row(bitmap_row(&part, y - wanted.y0) + (held.x0 - wanted.x0), image,
			 (struct point){held.x0, y}, rect_width(held));
	if (image->rotation == ROTATE_0)
		return part;

	struct bitmap upright = bitmap_rotate(&part, rotation_inverse(image->rotation));

	bitmap_finish(&part);
	return upright;
}

size_t image_bytes(const struct image *image)
{
	size_t rows = image->stride ? (size_t)image->size.height : !image->film;
	size_t pixels = image->has_margin ? pixels_with_margin(image->size)
					  : rows * (size_t)image->size.width;

	return pixels * sizeof *image->pixels + coverage_bytes(&image->coverage, image->size);
}

const struct squares *image_squares(const struct image *image)
{
	if (image->coverage.opaque || !image->stride || !image->size.height || image->squares)
		return image->squares;

	struct squares *made = squares_create(image->pixels, image->size, image->stride);
	struct squares *none = NULL;

	/* A scene on another thread may have got there first. */
	if (!atomic_compare_exchange_strong(&((struct image *)image)->squares, &none, made))
		free(made);
	return image->squares;
}

static struct image *create_turned(const struct image *image, enum rotation turn)
{
	if (!image->stride && !rect_is_empty(rect_of(image->size)))
		return image_create_solid(image->size, image->pixels[0], turn);

	/* Rows with a margin between them are packed first. */
	struct bitmap packed = image->has_margin ? bitmap_create(image->size) : (struct bitmap){0};

	for (int y = 0; y < packed.size.height; y++)
		copy_row(bitmap_row(&packed, y), image, (struct point){0, y}, packed.size.width);

	struct bitmap turned = bitmap_rotate(
		image->has_margin ? &packed : &(struct bitmap){image->pixels, image->size}, turn);

	bitmap_finish(&packed);
	return image_create(&turned, ROTATE_0);
}

const struct image *image_turned(const struct image *image, enum rotation turn)
{
	struct image *_Atomic *kept = &((struct image *)image)->turned[turn - ROTATE_90];
	struct image *none = NULL;

	if (*kept)
		return *kept;

	struct image *made = create_turned(image, turn);

	/* A scene on another thread may have got there first. */
	if (!atomic_compare_exchange_strong(kept, &none, made))
		image_release(made);
	return *kept;
}

void image_prepare_for_poses(const struct image *image)
{
	image_squares(image);
}

uint32_t image_hits(const struct image *image, struct point at, int count, int threshold)
{
	const struct coverage *coverage = &image->coverage;
	uint16_t words[2] = {0};

	if (coverage->opaque)
		return bits_between(0, count);
	if (coverage->pixels && threshold == MASK_THRESHOLD)
		return bits_between(0, count) &
		       (uint32_t)(word_load(coverage->pixels + at.y * coverage->pixel_row_words +
					    at.x / 16) >>
				  at.x % 16);
	kernels_best()->alpha_above(words, pixel_address(image, at), count, threshold);
	return words[0] | (uint32_t)words[1] << 16;
}
