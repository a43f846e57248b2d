#include "platform/console/screen_metrics.h"

#include "base/memory.h"
#include "base/screen.h"
#include "platform/platform.h"

/* An EDID gives whole centimetres, and the pixels of a small panel are seldom square. */
#define ASPECT_TOLERANCE 0.15
#define MAX_DPI 600

moment refresh_period(double hertz)
{
	return llround(1e6 / (hertz >= 20 && hertz <= 500 ? hertz : 60));
}

double aspect_difference(struct size a, struct size b)
{
	return fabs(log((double)a.width * b.height / ((double)a.height * b.width)));
}

static struct size as_landscape(struct size size)
{
	return (struct size){int_max(size.width, size.height), int_min(size.width, size.height)};
}

static double inches_across(struct size millimetres)
{
	return hypot(millimetres.width, millimetres.height) / 25.4;
}

/* Only televisions and signs have a low density: up to 110 inches at 1080p, and 50 at 720p. */
static double min_dpi(struct size pixels)
{
	if (pixels.width >= 1920)
		return 20;
	return pixels.width >= 1280 && aspect_difference(pixels, (struct size){16, 9}) < 0.02 ? 29
											      : 65;
}

static bool is_placeholder(struct size millimetres, struct size pixels)
{
	bool only_aspect_ratio = (millimetres.width == 160 || millimetres.width == 1600) &&
				 (millimetres.height * 16 == millimetres.width * 9 ||
				  millimetres.height * 16 == millimetres.width * 10);
	/* simpledrm does not know the size, and reports the one that gives 96 dpi. */
	struct size at_96_dpi = {pixels.width * 254 / 960, pixels.height * 254 / 960};

	return only_aspect_ratio || size_equal(millimetres, at_96_dpi);
}

/* Some portrait panels report a landscape size, so both sizes are compared as landscape. */
bool millimetres_are_plausible(struct size millimetres, struct size pixels)
{
	millimetres = as_landscape(millimetres);
	pixels = as_landscape(pixels);
	if (millimetres.height < 20 || pixels.height < 1 || is_placeholder(millimetres, pixels))
		return false;

	double dpi = hypot(pixels.width, pixels.height) / inches_across(millimetres);

	return aspect_difference(millimetres, pixels) <= ASPECT_TOLERANCE &&
	       dpi >= min_dpi(pixels) && dpi <= MAX_DPI;
}

double panel_diagonal(struct size millimetres, struct size pixels)
{
	static const struct {
		struct size pixels;
		double inches;
	} small_panels[] = {
		{.pixels = {320, 240}, .inches = 2.8},   {.pixels = {480, 320}, .inches = 3.5},
		{.pixels = {720, 720}, .inches = 4},     {.pixels = {800, 480}, .inches = 7},
		{.pixels = {1024, 600}, .inches = 7},    {.pixels = {1280, 400}, .inches = 7.9},
		{.pixels = {1280, 800}, .inches = 10.1},
	};

	if (millimetres_are_plausible(millimetres, pixels))
		return inches_across(millimetres);
	for (int i = 0; i < COUNT_OF(small_panels); i++)
		if (size_equal(small_panels[i].pixels, as_landscape(pixels)))
			return small_panels[i].inches;
	return USUAL_DIAGONAL;
}

bool size_is_supported(struct size size)
{
	return int_min(size.width, size.height) >= SCREEN_MIN_SIDE &&
	       int_max(size.width, size.height) <= SCREEN_MAX_SIDE;
}
