/* Whether a Raspberry Pi could decode and draw a film in time. Like board_model.h, on which it
 * rests, it is an estimate that has not been compared with a real board. */
#pragma once

#include "check/board_model.h"
#include "media/film.h"

/* For a film that fills as much of `screen` as it can. */
bool film_cost_is_too_high(const struct film_info *film, struct size screen, int board);

/* What the child that plays it holds. */
int64_t film_cost_bytes(const struct film_info *film);

/* What to export for all boards to play it, as "1920 x 1080" and so on. The caller's, to g_free. */
char *film_cost_remedy(const struct film_info *film, struct size screen);

/* "3840 x 2160 HEVC in HDR at 60 frames a second and 50 Mbit/s". The caller's, to g_free. */
char *film_cost_describe(const struct film_info *film);
