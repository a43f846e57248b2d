/* What a ui keeps track of, for the files of ui/ alone. */
#pragma once

#include "base/moment.h"

#include <glib.h>

struct widgets {
	GPtrArray *panels;
	GHashTable *images; /* pieces that are drawn once and shown often */
	size_t image_bytes;
	GSList *lent; /* of image sets */
};

struct animations {
	GQueue queue;
	GList *current;
	int paused_below;
	moment wake;
};
