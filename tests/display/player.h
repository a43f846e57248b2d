/* Uses a display as the kiosk does, repainting only what each buffer's age says that it missed. */
#pragma once

#include "base/random.h"
#include "display/video_memory.h"
#include "platform/display.h"
#include "support/test.h"

enum { PLAYER_MEMORY = 4 };

struct player {
	struct poller *poller;
	struct display *display;
	moment cost; /* of drawing a frame */
	int frames;
	moment began, promised; /* of the last frame */
	struct screen_link surveyed;

	struct random random;
	struct surface picture; /* what the screen should show */
	struct rect changes[PLAYER_MEMORY];
};

extern struct player player;

/* These reset the machine, and check that nothing is left open on it. */
int player_set_up(void **state);
int player_tear_down(void **state);
#define PLAYED(test) cmocka_unit_test_setup_teardown(test, player_set_up, player_tear_down)

#define ANY ((struct display_request){0})

void player_open(struct display_request request);
void player_close(void);
const struct display_mode *player_mode(void);

/* Both return the frames drawn. Resting draws only those that the display needs. */
int player_animate(moment span);
int player_rest(moment span);

void assert_mode(int width, int height);
void assert_logged(const char *words);
void assert_shows_picture(struct video_memory glass);

/* The report, which must have this many problems. Release with free(). */
char *player_survey(struct display_request request, int problems);
