/* A window on a long run of items, which scrolls with momentum. Jobs draw the items that are in or
 * near view, the nearest first, and no others are held. It animates itself. */
#pragma once

#include "ui/scroller_motion.h"
#include "ui/stage.h"

/* Measured from the window's corner at position 0, as for a language that runs from left to right.
 * The scroller mirrors them. */
struct scroller_item {
	struct rect area;
	struct rect placeholder; /* a flat colour until the item is drawn; may be empty */
};

/* A job may outlive its scroller, so `prepare` copies all that `draw` will need. */
struct scroller_painter {
	void *(*prepare)(void *data, int index);
	struct bitmap (*draw)(const void *prepared); /* on a worker; of the item's size */
	void (*release)(void *prepared);
};

struct scroller_spec {
	struct rect window;
	bool runs_across; /* in the direction of reading; otherwise down */
	int length;
	int position; /* at first */
	/* Borrowed. Roughly in the order in which they start. Empty ones are passed over. */
	const struct scroller_item *items;
	int count;
	const struct scroller_painter *painter;
	void *data;

	struct rect bar;          /* for a sign of the position, if it runs down; may be empty */
	struct quarter_turn turn; /* from where all this is laid out to the screen */
	int z;
	bool is_hidden; /* at first */
};

/* It uses the stage's ui and jobs, but is the caller's to destroy, before the stage is cleared. */
struct scroller *scroller_create(const struct stage *stage, const struct scroller_spec *spec);
void scroller_destroy(struct scroller *scroller); /* accepts NULL */

/* Only its origin may change. */
void scroller_set_turn(struct scroller *scroller, struct quarter_turn turn);

/* While it is hidden it draws nothing more, and keeps only what was in view. */
void scroller_set_visible(struct scroller *scroller, bool visible);
void scroller_set_opacity(struct scroller *scroller, int opacity);

/* As scroller_motion_touch. */
bool scroller_touch(struct scroller *scroller, struct gesture *gesture);

void scroller_glide_to(struct scroller *scroller, int position, moment now);
void scroller_jump_to(struct scroller *scroller, int position, moment now);

int scroller_position(const struct scroller *scroller); /* as last shown */
int scroller_goal(const struct scroller *scroller);     /* where it will come to rest */
int scroller_last(const struct scroller *scroller);     /* 0 if everything fits */

/* From `first` to before `end`. */
struct index_range {
	int first, end;
};

/* It includes every item that is in view, and perhaps a few that are near. */
struct index_range scroller_in_view(const struct scroller *scroller);

/* Where an area that is measured as an item's is now lies on the screen, before clipping. */
struct rect scroller_on_screen(const struct scroller *scroller, struct rect area);

/* Borrowed; NULL if it is not held. */
struct image *scroller_image(const struct scroller *scroller, int index);

/* For words that scroll down: a band at the top or the foot of the window, in which they fade into
 * the background. */
int scroller_fade_height(const struct ui *ui, struct rect window);
struct sprite *scroller_add_fade(const struct ui *ui, struct layer *layer, struct rect window,
				 bool at_top);
