#include "check/film_cost.h"

#include "base/memory.h"

#include <glib.h>
#include <math.h>

/* Of a board's four cores, the rest goes on waiting for one another, on sound and on controls. */
static const double USABLE_CORES = 3;

/* Instructions for each pixel. Drawing and the steps after decoding each have one thread. */
enum { DRAWING = 3, SCALING = 3, REFORMATTING = 4, DEINTERLACING = 14, TONE_MAPPING = 20 };

enum { EXPORT_RATE = 30, EXPORT_MEGABITS = 8, STANDARD_HEIGHT = 608 };

/* Instructions to decode in software. The last row is for any other codec. */
static const struct codec_cost {
	const char *codec, *name;
	double per_pixel, per_bit;
} codec_costs[] = {
	{.codec = "h264", .name = "H.264", .per_pixel = 24, .per_bit = 60},
	{.codec = "hevc", .name = "HEVC", .per_pixel = 40, .per_bit = 60},
	{.codec = "vp9", .name = "VP9", .per_pixel = 34, .per_bit = 60},
	{.codec = "av1", .name = "AV1", .per_pixel = 44, .per_bit = 70},
	{.codec = "mpeg2video", .name = "MPEG-2", .per_pixel = 10, .per_bit = 20},
	{.codec = "mpeg4", .name = "MPEG-4", .per_pixel = 12, .per_bit = 20},
	{.codec = "prores", .name = "ProRes", .per_pixel = 30, .per_bit = 15},
	{.per_pixel = 24, .per_bit = 20},
};

/* Frames a second of 1080p H.264, by Raspberry Pi's specifications. A Pi 5 has no such decoder, and
 * the HEVC decoder of a Pi 4 or 5 is of a kind that Debian's FFmpeg does not drive. */
static const double hardware_rates[BOARD_COUNT] = {
	[BOARD_ZERO_2] = 30, [BOARD_PI_3] = 30, [BOARD_PI_4] = 60};
enum { HARDWARE_SIDE = 1920, HARDWARE_PIXELS = 1920 * 1088, HARDWARE_MEGABITS = 50 };

static const struct codec_cost *cost_of(const struct film_info *film)
{
	const struct codec_cost *cost = codec_costs;

	while (cost->codec && !g_str_equal(cost->codec, film->codec))
		cost++;
	return cost;
}

static double area_of(struct size size)
{
	return (double)rect_area(rect_of(size));
}

static bool is_plain(const struct film_info *film)
{
	return film->depth == 8 && film->is_420;
}

/* A phone's uneven rate often averages a little over its nominal one. */
static bool suits_hardware(const struct film_info *film, int board)
{
	return g_str_equal(film->codec, "h264") && is_plain(film) && !film->is_interlaced &&
	       int_max(film->stored.width, film->stored.height) <= HARDWARE_SIDE &&
	       area_of(film->stored) <= HARDWARE_PIXELS &&
	       film->bit_rate <= HARDWARE_MEGABITS * 1000000 &&
	       area_of(film->stored) * film->rate <= HARDWARE_PIXELS * hardware_rates[board] * 1.02;
}

bool film_cost_is_too_high(const struct film_info *film, struct size screen, int board)
{
	const struct codec_cost *cost = cost_of(film);
	struct size shown = size_fit(film->size, screen);
	bool doubles = film->is_interlaced && film->stored.height <= STANDARD_HEIGHT;
	double rate = film->rate * (doubles ? 2 : 1), pixels = area_of(film->stored);
	double decoding = pixels * film->rate * cost->per_pixel * (is_plain(film) ? 1 : 1.3) +
			  (double)film->bit_rate * cost->per_bit;
	double converting = pixels * rate *
			    (!is_plain(film) * REFORMATTING + film->is_interlaced * DEINTERLACING +
			     film->is_hdr * TONE_MAPPING);
	double drawing = area_of(shown) * rate * (DRAWING + (area_of(shown) != pixels) * SCALING);
	double core = board_models[board].instructions_per_second;

	return converting > core || drawing > core ||
	       (suits_hardware(film, board) ? 0 : decoding) + converting + drawing >
		       USABLE_CORES * core;
}

/* The frames are those that others refer to, those under way on four cores, and those ahead. */
int64_t film_cost_bytes(const struct film_info *film)
{
	enum { LIBRARY_BYTES = 30 << 20, FRAMES = 14 };
	double frame = area_of(film->stored) * (film->is_420 ? 1.5 : 2) * (film->depth > 8 ? 2 : 1);

	return LIBRARY_BYTES + (int64_t)(FRAMES * frame);
}

static struct size even(struct size size)
{
	return (struct size){int_max(size.width / 2 * 2, 2), int_max(size.height / 2 * 2, 2)};
}

char *film_cost_remedy(const struct film_info *film, struct size screen)
{
	struct size room = size_rotate((struct size){1920, 1080},
				       film->size.height > film->size.width ? ROTATE_90 : ROTATE_0);
	struct size size = size_fit(film->size, screen);

	if (size.width > film->size.width)
		size = film->size;
	if (size.width > room.width || size.height > room.height)
		size = size_fit(size, room);
	size = even(size);

	double rate = film->rate / ceil(film->rate / (EXPORT_RATE + 1));

	return g_strdup_printf(
		"an MP4 in H.264, %d x %d, at %.0f frames a second and up to %d Mbit/s%s%s",
		size.width, size.height, rate, EXPORT_MEGABITS,
		film->is_hdr     ? ", without HDR"
		: is_plain(film) ? ""
				 : ", in 8 bits",
		film->is_interlaced ? ", progressive" : "");
}

char *film_cost_describe(const struct film_info *film)
{
	const struct codec_cost *cost = cost_of(film);

	return g_strdup_printf("%d x %d %s%s%s at %.0f frames a second and %.0f Mbit/s",
			       film->size.width, film->size.height,
			       film->is_interlaced ? "interlaced " : "",
			       cost->name ? cost->name : film->codec, film->is_hdr ? " in HDR" : "",
			       film->rate, ceil((double)film->bit_rate / 1e6));
}
