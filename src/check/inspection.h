/* One checking of one exhibit: what its steps share, and the steps themselves. */
#pragma once

#include "activities/activity.h"
#include "check/album.h"
#include "check/check.h"
#include "check/findings.h"
#include "check/reach.h"

/* What playing costs. All but the peak is counted, never timed, so the same on every machine. */
struct load {
	size_t picture_bytes;   /* the most that were held at once */
	int64_t peak_bytes;     /* resident, as the trial measured it */
	int64_t heaviest_frame; /* as boards_weigh_frame gives it */
	int64_t frames, weight; /* in all */
};

struct inspection {
	const struct check_options *options;
	const struct exhibit *exhibit;
	struct screen screen;
	struct findings findings;
	struct reach *reach; /* during the playthrough */
	struct album *album; /* NULL if there is to be no report */

	/* One entry for each activity. */
	bool *unplayable;
	struct load *loads;

	struct load shell; /* the attract loop and the menu */
};

static inline int activity_index(const struct inspection *inspection,
				 const struct activity *activity)
{
	return (int)(activity - inspection->exhibit->activities);
}

/* Calls `visit` for the settings of the exhibit, its labels, and each activity and object.
 * `activity` is NULL for the first two. */
typedef void settings_visitor(struct inspection *inspection, const struct settings *settings,
			      const struct activity *activity, void *data);
void inspection_each_settings(struct inspection *inspection, settings_visitor *visit, void *data);

/* Translations, missing glyphs and contrast. */
void inspect_words(struct inspection *inspection, struct fonts *fonts);

/* Reports text that did not fit as it was drawn at `spot`. */
void inspect_text_fault(struct inspection *inspection, const struct text_fault *fault,
			bool large_text, struct location spot);

/* What the open game shows, once it has settled. `spot` is its first picture. */
struct sitting {
	const void *art;
	const struct ui *ui;
	const struct bitmap *view; /* empty if there is no album */
	struct location spot;
};

void inspect_art(struct inspection *inspection, const struct sitting *sitting);

/* Which objects of layered art a finger can get at. */
void inspect_touches(struct inspection *inspection, const struct sitting *sitting,
		     const struct layered_art *art);
