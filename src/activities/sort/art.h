/* The pictures of a sort, and where they go on one screen. Each form of sort is only a way to fill
 * this in, so the game itself is one. */
#pragma once

#include "activities/layered/art.h"
#include "activities/sort/parts.h"
#include "activities/sort/rules.h"
#include "ui/facing.h"

/* The file of a loose picture, or NULL, and the size to which all of it is scaled. */
struct sort_source {
	const struct asset *asset;
	struct size shown;
};

/* An item whose picture is empty has no images. */
struct item_art {
	const struct object *object;
	struct sort_source source;
	struct image *resting; /* in its slot */
	struct image *glow;    /* behind that, with the same centre */
	struct image *held;    /* under a finger */
	struct image *token;   /* in a bin; NULL if the scene shows it there */
};

struct bin_art {
	const struct object *object;
	struct sort_source source;
	struct rect area;
	struct rect catchment; /* where it takes a finger or an item, less the reach */
	struct rect labels[2]; /* for the near side, and the far side of a table; may be empty */
	struct rect face;      /* where a bin with no picture shows what goes in it */
	struct rect token_row; /* where its tokens line up */
	struct cutout picture, glow;
	bool is_shadow; /* of the item with its number: it has no story, and goes once it is filled
			 */
};

struct sort_art {
	struct screen screen;
	struct theme theme;
	int reach;
	struct layered_art *scene; /* NULL if loose */
	struct cutout backdrop;    /* if loose; may be empty */
	struct sort_source backdrop_source;
	struct sort_rules rules; /* which counts the items and the bins */
	struct item_art *items;
	struct bin_art *bins;
	struct rect *slots;
	int slot_count;
	struct rect tray;      /* around the slots; empty if each item starts where it is painted */
	struct footprint busy; /* by slots and bins */
};

/* For the loaders of the forms. */

/* Makes room for the items and for the bins, which are the objects that `is_bin` marks. */
void sort_art_reserve(struct sort_art *art, const struct activity *activity, const bool *is_bin,
		      int item_count);

/* `object` must be one of the bins. */
int sort_art_bin_of(const struct sort_art *art, const struct object *object);

/* Lets an item into the bin of `group`, if that is not NULL, and into those that its keys name. */
void sort_art_allow(struct sort_art *art, const struct activity *activity, int item,
		    const struct object *group);

/* Shares out trays of one size into as many slots as a finger can tell apart. */
void sort_art_fill_trays(struct sort_art *art, const struct rect *trays, int tray_count);

/* The part of the screen that the banner, the bar and the margins leave. */
struct rect sort_play_area(const struct art_request *request);

/* A glow for a picture that lies at `at`. */
struct cutout sort_art_glow(const struct sort_art *art, const struct bitmap *picture,
			    struct point at);

/* Takes over the bitmaps, of which `token` may be NULL. */
void item_art_init(struct item_art *item, const struct sort_art *art, struct bitmap *resting,
		   struct bitmap *token);

/* As in an activity_type. */
void sort_art_unload(void *art);
void sort_art_review(const struct activity *activity, const void *data, struct review *review);

struct rect sort_bins_area(const struct sort_art *art);

/* What words keep off: the scene; a table's bins; or all of `room` from the tray down. */
struct rect sort_picture_area(const struct sort_art *art, struct rect room);
