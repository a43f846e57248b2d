/* Film on its way to a 1080p buffer, beside swscale and libyuv. */
#include "base/memory.h"
#include "base/moment.h"
#include "compose/compositor.h"

#include <libswscale/swscale.h>
#include <libyuv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Frames take turns, as in a decoder's ring, and so do the two buffers. */
enum { WIDTH = 1920, HEIGHT = 1080, RING = 4, FRAMES = 24, ROUNDS = 5, DIFFERENCE_ALLOWED = 6 };

static const struct size SCREEN = {WIDTH, HEIGHT};

struct bench {
	struct yuv_frame frames[RING];
	uint8_t *buffers[2];

	struct image *images[RING];
	struct sprite *sprite;
	struct compositor *compositor;
	struct SwsContext *scalers[2]; /* bilinear, and its fast variant */
	struct yuv_frame scaled;       /* between libyuv's two steps */
};

/* Smooth enough that all filters should agree on it. */
static struct yuv_plane plane_create(struct size size, double phase)
{
	uint8_t *bytes = memory_create((size_t)rect_area(rect_of(size)) + YUV_SLACK, 1);

	for (int y = 0; y < size.height; y++) {
		double down = 20 * sin(phase + 5.0 * y / size.height);

		for (int x = 0; x < size.width; x++)
			bytes[y * size.width + x] = (uint8_t)(108 + down + 40.0 * x / size.width);
	}
	return (struct yuv_plane){bytes, size.width};
}

static struct yuv_frame frame_create(struct size size, int number)
{
	struct size half = {size.width / 2, size.height / 2};

	return (struct yuv_frame){.size = size,
				  .y = plane_create(size, number),
				  .u = plane_create(half, number + 2),
				  .v = plane_create(half, number + 4),
				  .matrix = YUV_BT601};
}

static void frame_destroy(struct yuv_frame frame)
{
	free((void *)frame.y.bytes);
	free((void *)frame.u.bytes);
	free((void *)frame.v.bytes);
}

static void by_vitrine(struct bench *bench, int number)
{
	struct surface surface = {
		.pixels = bench->buffers[number % 2], .pitch = WIDTH * 4, .size = SCREEN, .age = 2};

	sprite_set_image(bench->sprite, bench->images[number % RING]);
	compositor_draw(bench->compositor, &surface);
}

static void by_scaler(struct bench *bench, int number, struct SwsContext *scaler)
{
	const struct yuv_frame *frame = &bench->frames[number % RING];

	sws_scale(scaler, (const uint8_t *[4]){frame->y.bytes, frame->u.bytes, frame->v.bytes},
		  (int[4]){frame->y.pitch, frame->u.pitch, frame->v.pitch}, 0, frame->size.height,
		  (uint8_t *[4]){bench->buffers[number % 2]}, (int[4]){WIDTH * 4});
}

static void by_swscale(struct bench *bench, int number)
{
	by_scaler(bench, number, bench->scalers[0]);
}

static void by_fast_swscale(struct bench *bench, int number)
{
	by_scaler(bench, number, bench->scalers[1]);
}

#define PLANES(frame) \
	(uint8_t *)(frame)->y.bytes, (frame)->y.pitch, (uint8_t *)(frame)->u.bytes, \
		(frame)->u.pitch, (uint8_t *)(frame)->v.bytes, (frame)->v.pitch

static void by_libyuv(struct bench *bench, int number)
{
	const struct yuv_frame *frame = &bench->frames[number % RING];

	if (!size_equal(frame->size, SCREEN)) {
		I420Scale(PLANES(frame), frame->size.width, frame->size.height,
			  PLANES(&bench->scaled), WIDTH, HEIGHT, kFilterBilinear);
		frame = &bench->scaled;
	}
	I420ToARGB(PLANES(frame), bench->buffers[number % 2], WIDTH * 4, WIDTH, HEIGHT);
}

static void (*const entrants[])(struct bench *, int) = {by_swscale, by_fast_swscale, by_libyuv,
							by_vitrine};

static int largest_difference(struct bench *bench)
{
	int largest = 0;

	by_swscale(bench, 0);
	memcpy(bench->buffers[1], bench->buffers[0], (size_t)bitmap_bytes(SCREEN));
	by_vitrine(bench, 0);
	for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
		largest = int_max(largest, abs(bench->buffers[0][i] - bench->buffers[1][i]));
	return largest;
}

static void print_times(struct bench *bench, struct size size)
{
	double best[COUNT_OF(entrants)] = {INFINITY, INFINITY, INFINITY, INFINITY};

	for (int turn = 0; turn < ROUNDS * COUNT_OF(entrants); turn++) {
		int i = turn % COUNT_OF(entrants);
		moment start = clock_cpu();

		for (int number = 1; number <= FRAMES; number++)
			entrants[i](bench, number);
		best[i] = fmin(best[i], (double)(clock_cpu() - start) / FRAMES);
	}

	double swscale = fmin(best[0], best[1]);

	printf("| %dx%d | %.0f | %.0f | %.0f | %.2f | %.2f |\n", size.width, size.height, swscale,
	       best[2], best[3], best[3] / swscale, best[3] / best[2]);
}

static bool race(struct size size)
{
	struct scene *scene = scene_create(SCREEN, ROTATE_0);
	struct bench bench = {.compositor = compositor_create(scene, 1),
			      .scaled = frame_create(SCREEN, 0)};

	for (int i = 0; i < RING; i++) {
		bench.frames[i] = frame_create(size, i);
		bench.images[i] = image_create_film(&bench.frames[i], ROTATE_0);
	}
	for (int i = 0; i < 2; i++) {
		bench.buffers[i] = memory_create_aligned((size_t)bitmap_bytes(SCREEN), 64);
		bench.scalers[i] = sws_getContext(
			size.width, size.height, AV_PIX_FMT_YUV420P, WIDTH, HEIGHT, AV_PIX_FMT_BGRA,
			i ? SWS_FAST_BILINEAR : SWS_BILINEAR, NULL, NULL, NULL);
	}
	bench.sprite =
		layer_add_sprite(scene_add_layer(scene, 0), bench.images[0], (struct point){0});
	sprite_set_pose(bench.sprite, (struct pose){.scale_x = (double)WIDTH / size.width,
						    .scale_y = (double)HEIGHT / size.height});

	bool agree = largest_difference(&bench) <= DIFFERENCE_ALLOWED;

	print_times(&bench, size);
	compositor_destroy(bench.compositor);
	scene_destroy(scene);
	for (int i = 0; i < RING; i++) {
		image_release(bench.images[i]);
		frame_destroy(bench.frames[i]);
	}
	for (int i = 0; i < 2; i++) {
		free(bench.buffers[i]);
		sws_freeContext(bench.scalers[i]);
	}
	frame_destroy(bench.scaled);
	return agree;
}

int main(void)
{
	static const struct size sizes[] = {
		{1920, 1080}, {1440, 1080}, {1280, 720}, {720, 576}, {3840, 2160}};

	puts("\n| Film to 1920x1080, µs a frame | swscale | libyuv | Vitrine | Share of swscale's | Share of "
	     "libyuv's |\n|---|--:|--:|--:|--:|--:|");
	for (int i = 0; i < COUNT_OF(sizes); i++) {
		if (!race(sizes[i])) {
			fputs("Vitrine and swscale disagree\n", stderr);
			return 1;
		}
	}
	return 0;
}
