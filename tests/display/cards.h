/* The fake cards of a test, and what is usually done to them. */
#pragma once

#include "display/fake_card.h"
#include "display/player.h"

#define SET_MODES(screen, ...) \
	memcpy((screen).modes, (drmModeModeInfo[8]){__VA_ARGS__}, sizeof(screen).modes)

extern struct fake_card card, other;

void add_card(struct fake_card *which, const char *path);
void add_small_card(void);
void assert_settles_on(const struct fake_card *which);
void plug(int screen, drmModeConnection connection);
