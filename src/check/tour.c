#include "check/tour.h"

struct tour {
	struct inspection *inspection;
	struct exhibit *exhibit;
};

struct tour *tour_create(struct inspection *inspection, struct exhibit *exhibit)
{
	return g_memdup2(&(struct tour){inspection, exhibit}, sizeof(struct tour));
}

void tour_destroy(struct tour *tour)
{
	exhibit_close(tour->exhibit);
	g_free(tour);
}

void tour_play(struct tour *tour)
{
	struct fonts *fonts = fonts_create(settings_font(tour->exhibit->settings, "font"));

	inspect_words(tour->inspection, fonts);
	fonts_destroy(fonts);
}
