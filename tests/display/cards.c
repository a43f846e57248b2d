#include "display/cards.h"

#include <string.h>

struct fake_card card, other;

void add_card(struct fake_card *which, const char *path)
{
	fake_card_init(which, path);
	SET_MODES(which->screens[0], fake_mode(160, 120, 60, true));
}

void add_small_card(void)
{
	add_card(&card, "/dev/dri/card0");
}

void assert_settles_on(const struct fake_card *which)
{
	player_rest(millis(100));
	assert_shows_picture(which->glass);
}

void plug(int screen, drmModeConnection connection)
{
	card.screens[screen].connection = connection;
	machine_announce();
	player_rest(millis(100));
}
