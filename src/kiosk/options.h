/* What a kiosk is told at its start, by kiosk.ini or the command line. */
#pragma once

#include "kiosk/activity_list.h"
#include "kiosk/hours.h"
#include "ui/ui.h"

#include <stdio.h>

enum { SHOW_DAMAGE = 1, SHOW_PICKS = 2, SHOW_TOUCHES = 4 };

#define USUAL_VOLUME 70

struct kiosk_options {
	uint64_t seed;
	unsigned show;
	FILE *events;                      /* JSON lines, or NULL */
	const char *usage_file;            /* NULL to count nothing */
	const struct opening_hours *hours; /* NULL for always open */
	int volume, volume_cap;            /* percent */
	struct text_watcher watcher;       /* optional */
	struct exhibit_watcher exhibit_watcher;
	/* It is the studio's preview: no visit times out, each game is dealt alike, and a change of
	 * exhibit keeps the place within an activity, with no curtain. */
	bool is_edited;
	const struct staff_options *staff; /* NULL for no staff screen */
	const char *staff_language; /* of that and of notices; NULL for the exhibit's first */
};
