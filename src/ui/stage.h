/* Where a view is built. Whatever is added to a stage lasts until the stage is cleared,
 * so a view needs no code to take it down. */
#pragma once

#include "base/jobs.h"
#include "ui/panel.h"

/* Art may fill the whole screen, beneath the kiosk's own controls. For sprites that nobody will
 * see, set only `scene`. */
struct stage {
	struct scene *scene;
	struct ui *ui;
	struct jobs *jobs;
	struct lightbox *lightbox; /* these two are the shell's; NULL on other stages */
	struct player *player;
	struct rect room; /* the screen above the bar */
	struct rect bar;  /* the free middle of the bar, one control high; may be narrow or empty */
	bool attract;     /* nobody is there, so there is nothing to read or press */
	/* For the activity to set, and to keep up to date: where its picture or its board lies.
	 * Cards, prompts, the wall label and the finale use the margins around it first. */
	struct rect picture;
	struct wall_label *wall_label; /* or NULL */
	GArray *owned;
};

/* The stage as it is seen from one side of a table, for laying out a panel that faces that way. */
struct stage_side {
	enum rotation facing;
	struct size size;
	struct rect room, bar, picture; /* `bar` is this side's own */
	struct quarter_turn to_screen, from_screen;
};

struct stage_side stage_seen_from(const struct stage *stage, enum rotation facing);

/* For a panel that faces both sides, and for any screen that is no table. */
struct stage_side stage_near_side(const struct stage *stage);

/* Zeroed. */
void *stage_allocate(struct stage *stage, int count, size_t size);

/* An activity's `z` is from Z_GAME to below Z_KIOSK. */
struct layer *stage_add_layer(struct stage *stage, int z);
struct panel *stage_add_panel(struct stage *stage, int z);

/* Takes over `bitmap`, as image_create does. */
struct image *stage_add_image(struct stage *stage, struct bitmap bitmap);

/* Makes a borrowed image, such as a kept one, last as long as the stage. Returns it. */
struct image *stage_hold_image(struct stage *stage, struct image *image);

/* For anything else: `destroy` gets `data`. Returns `data`. */
void *stage_own(struct stage *stage, void *data, void (*destroy)(void *data));

/* Destroys it all, the newest first. The stage can then be used again. */
void stage_clear(struct stage *stage);
