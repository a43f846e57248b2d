/* frames FIRST COUNT: the compositor's property test, on the cases numbered from FIRST.
 *
 * After random edits, each incremental frame must equal the model's full repaint, bit for bit, both
 * in the buffer and on a screen that copies only the damage clips. It needs libc alone, so that the
 * same program proves the ARM kernels under emulation. Prints the kernels that it ran. */
#include "base/memory.h"
#include "compose/compositor.h"
#include "raster/kernels.h"
#include "support/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 14, MAX_BUFFERS = 5, FORMATS = 6, POISON = 0xa5 };

struct rig {
	struct model model;
	struct compositor *compositor;
	struct surface buffers[MAX_BUFFERS], screen, expected;
	int drawn_at[MAX_BUFFERS]; /* frame numbers, from 1 */
	int buffer_count;
};

static size_t surface_bytes(const struct surface *surface)
{
	return (size_t)surface->pitch * (size_t)surface->size.height;
}

static struct surface surface_create(struct size size, enum pixel_format format, int pitch)
{
	struct surface surface = {.pitch = pitch, .size = size, .format = format};
	void *pixels;

	if (posix_memalign(&pixels, 64, surface_bytes(&surface)))
		abort();
	surface.pixels = memset(pixels, POISON, surface_bytes(&surface));
	return surface;
}

/* The dither rule, in plain arithmetic. */
static uint32_t cut_to(int bits, uint32_t channel, int x, int y)
{
	static const uint32_t bayer[4][4] = {
		{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

	return (channel - (channel >> bits) + (bayer[y % 4][x % 4] >> (bits - 4))) >> (8 - bits);
}

static uint32_t encode(uint32_t pixel, enum pixel_format format, int x, int y)
{
	uint32_t high = pixel >> (format_is_blue_first(format) ? 0 : 16) & 255;
	uint32_t low = pixel >> (format_is_blue_first(format) ? 16 : 0) & 255;
	uint32_t green = pixel >> 8 & 255;

	if (format_bytes(format) == 2)
		return cut_to(5, high, x, y) << 11 | cut_to(6, green, x, y) << 5 |
		       cut_to(5, low, x, y);
	return 0xff000000 | high << 16 | green << 8 | low;
}

/* `picture` is the model's, and is painted only if it is empty: each kernel gets the same edits. */
static void paint_expected(struct rig *rig, struct bitmap *picture)
{
	const struct surface *surface = &rig->expected;
	enum rotation rotation = scene_rotation(rig->model.scene);
	int bytes = format_bytes(surface->format);

	if (!picture->pixels)
		*picture = model_paint(&rig->model);
	for (int y = 0; y < picture->size.height; y++) {
		for (int x = 0; x < picture->size.width; x++) {
			struct point to =
				point_rotate((struct point){x, y}, picture->size, rotation);
			uint32_t word =
				encode(bitmap_row(picture, y)[x], surface->format, to.x, to.y);

			for (int i = 0; i < bytes; i++)
				surface->pixels[to.y * surface->pitch + to.x * bytes + i] =
					(uint8_t)(word >> 8 * i);
		}
	}
}

static void copy_clips(const struct surface *to, const struct surface *from,
		       const struct frame *frame)
{
	int bytes = format_bytes(to->format);

	for (const struct rect *clip = frame->clips; clip < frame->clips + frame->clip_count;
	     clip++) {
		if (rect_is_empty(*clip) || !rect_encloses(rect_of(to->size), *clip))
			abort();
		for (int y = clip->y0; y < clip->y1; y++)
			memcpy(to->pixels + y * to->pitch + clip->x0 * bytes,
			       from->pixels + y * to->pitch + clip->x0 * bytes,
			       (size_t)rect_width(*clip) * (size_t)bytes);
	}
}

/* Padding is compared too: it must still be poison. */
static const char *draw_frame(struct rig *rig, int number, struct bitmap *picture)
{
	int index = random_below(&rig->model.random, rig->buffer_count);
	struct surface *buffer = &rig->buffers[index];
	bool damaged = scene_has_damage(rig->model.scene);

	paint_expected(rig, picture);
	if (!damaged && number > 1 &&
	    memcmp(rig->screen.pixels, rig->expected.pixels, surface_bytes(buffer)) != 0)
		return "a change left no damage";
	buffer->age = rig->drawn_at[index] ? number - rig->drawn_at[index] : 0;
	rig->drawn_at[index] = number;
	copy_clips(&rig->screen, buffer, compositor_draw(rig->compositor, buffer));
	if (memcmp(buffer->pixels, rig->expected.pixels, surface_bytes(buffer)) != 0)
		return "the buffer is wrong";
	if (memcmp(rig->screen.pixels, rig->expected.pixels, surface_bytes(buffer)) != 0)
		return "the clips miss a change";
	return NULL;
}

/* Any 24 cases in a row hold every rotation in every format. */
static void rig_init(struct rig *rig, int number, const struct kernels *kernels)
{
	struct random random = {(uint64_t)number};
	enum rotation rotation = (enum rotation)(number % 4);
	enum pixel_format format = (enum pixel_format)(number / 4 % FORMATS);
	bool wide = random_below(&random, 3) == 0;
	struct size panel = {wide ? random_between(&random, 500, 640)
				  : random_between(&random, 1, 200),
			     random_between(&random, 1, wide ? 45 : 110)};
	int pitch = (panel.width + random_below(&random, 5)) * format_bytes(format);

	*rig = (struct rig){.buffer_count = random_between(&random, 1, MAX_BUFFERS)};
	model_init(&rig->model, random_next(&random), size_rotate(panel, rotation), rotation);
	rig->compositor = compositor_create(rig->model.scene, 1);
	compositor_use_kernels(rig->compositor, kernels);
	for (int i = 0; i < rig->buffer_count; i++)
		rig->buffers[i] = surface_create(panel, format, pitch);
	rig->screen = surface_create(panel, format, pitch);
	rig->expected = surface_create(panel, format, pitch);
}

static void rig_finish(struct rig *rig)
{
	compositor_destroy(rig->compositor);
	model_finish(&rig->model);
	for (int i = 0; i < rig->buffer_count; i++)
		free(rig->buffers[i].pixels);
	free(rig->screen.pixels);
	free(rig->expected.pixels);
}

static bool run_case(int number, const struct kernels *kernels, struct bitmap pictures[FRAMES])
{
	struct rig rig;
	const char *fault = NULL;

	rig_init(&rig, number, kernels);
	for (int frame = 1; !fault && frame <= FRAMES; frame++) {
		int edits = random_below(&rig.model.random, 7) ? 3 : 150;

		for (edits = random_below(&rig.model.random, edits + 1); edits > 0; edits--)
			model_edit(&rig.model);
		fault = draw_frame(&rig, frame, &pictures[frame - 1]);
		if (fault)
			fprintf(stderr, "case %d, %s, frame %d: %s\n", number, kernels->name, frame,
				fault);
	}
	rig_finish(&rig);
	return !fault;
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;

	int first = atoi(argv[1]);
	int count = atoi(argv[2]);
	bool passed = true;

	for (int number = first; number < first + count; number++) {
		struct bitmap pictures[FRAMES] = {0};

		for (int i = 0; kernels_supported(i); i++)
			passed &= run_case(number, kernels_supported(i), pictures);
		for (int i = 0; i < FRAMES; i++)
			bitmap_finish(&pictures[i]);
	}
	for (int i = 0; kernels_supported(i); i++)
		puts(kernels_supported(i)->name);
	return !passed;
}
