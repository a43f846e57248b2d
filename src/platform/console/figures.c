#include "platform/console/figures.h"

#include "base/screen.h"

moment refresh_period(double hertz)
{
	return llround(1e6 / (hertz >= 20 && hertz <= 500 ? hertz : 60));
}

struct size believable_millimetres(uint32_t width, uint32_t height)
{
	bool in_range = width >= 20 && width <= 5000 && height >= 20 && height <= 5000;
	bool only_a_shape = (width == 160 || width == 1600) &&
			    (height * 16 == width * 9 || height * 16 == width * 10);

	return in_range && !only_a_shape ? (struct size){width, height} : (struct size){0, 0};
}

bool size_is_playable(struct size size)
{
	return int_min(size.width, size.height) >= SCREEN_MIN_SIDE &&
	       int_max(size.width, size.height) <= SCREEN_MAX_SIDE;
}
