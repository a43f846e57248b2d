/* A bar that shows how far a film or a recording has played, with the time so far and in all. A tap
 * or a drag on it seeks, and the select key skips ahead. As in other players, it runs from left to
 * right in every language. */
#pragma once

#include "ui/panel.h"

struct seek_bar_spec {
	moment length;
	/* A finger that drags gives rough seeks, and then always an exact one. */
	void (*seek)(void *data, moment position, bool is_rough, moment now);
	void *data;
};

struct seek_bar *panel_add_seek_bar(struct panel *panel, struct rect area,
				    const struct seek_bar_spec *spec);

/* Returns the position at which it will next look different. */
moment seek_bar_show(struct seek_bar *bar, moment position);

bool seek_bar_is_held(const struct seek_bar *bar);

/* A length as the bar shows it, such as "1:05". The caller's, to g_free. */
char *seek_bar_length_text(moment length);
