/* What a ui keeps track of, for the files of ui/ alone. */
#pragma once

#include "base/geometry.h"
#include "base/moment.h"
#include "ui/shown_text.h"

#include <glib.h>

struct latest_touch {
	bool is_known;
	struct point at;
	enum rotation facing;
	moment time;
};

struct widgets {
	GPtrArray *panels;
	GHashTable *images; /* pieces that are drawn once and shown often */
	size_t image_bytes;
	GSList *lent; /* of image sets */
	struct latest_touch latest;
	GSList *articles;
	struct caret caret;
};

/* The copy is brought up to date before each frame. */
struct twin_layers {
	struct layer *original, *copy;
};

struct animations {
	GQueue queue;
	GList *current;
	GSList *twins; /* of twin_layers */
	int paused_below;
	bool is_hurried;
	moment wake;
};
