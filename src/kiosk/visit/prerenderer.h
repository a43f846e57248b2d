/* Draws the images of the next view in a job, while the present one is still on the screen, so that
 * building it costs the loop little. See ui/images.h. */
#pragma once

#include "activities/shell.h"
#include "kiosk/chrome/chrome.h"

/* What a whole screen is built from. */
struct view_spec {
	struct chrome_state state;
	const struct activity *activity; /* NULL unless the place is a game */
};

struct prerendered {
	struct view_spec view;
	struct image_set *images;
};

/* Zeroed, it is ready for use. */
struct prerenderer {
	struct job *job; /* for `next` */
	moment started;
	struct prerendered shown, next;
	bool has_next;
};

/* The game to draw, if there is one. */
struct game_source {
	const void *art; /* must last until prerenderer_stop */
	uint64_t seed;
};

/* Does nothing if that view is already drawn, or being drawn. */
void prerenderer_start(struct prerenderer *prerenderer, const struct chrome_parts *parts,
		       const struct view_spec *view, struct game_source game, moment now);

/* Gives up the job, and waits until it reads no art. */
void prerenderer_stop(struct prerenderer *prerenderer);

/* Also forgets every image, as for a new screen. No ui may still have them on loan. */
void prerenderer_clear(struct prerenderer *prerenderer);

/* Call it before each update of `ui` to show `view`. Lends it the best images that there are. */
void prerenderer_lend(struct prerenderer *prerenderer, const struct ui *ui,
		      const struct view_spec *view);
