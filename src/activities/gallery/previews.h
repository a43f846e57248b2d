/* The few pictures that are likely to be shown next, loaded ahead by jobs. */
#pragma once

#include "ui/stage.h"

enum { MAX_PREVIEWS = 8 };

struct preview_order {
	const struct asset *asset;
	struct size size; /* zeroed for its thumbnail */
};

/* The stage owns it. */
struct previews *previews_create(struct stage *stage);

/* Lets go of all others, and starts to load those of these that it lacks, in this order. */
void previews_keep(struct previews *previews, const struct preview_order *orders, int count);

/* The largest that has been loaded, borrowed; NULL if there is none. */
struct image *previews_find(const struct previews *previews, const struct asset *asset);

/* Whether it has this one, or is loading it. */
bool previews_have(struct previews *previews, struct preview_order order);
bool previews_are_loading(const struct previews *previews);
