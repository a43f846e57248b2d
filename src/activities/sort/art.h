/* The pictures of a sort, and where they go on one screen. Every form comes down to this. */
#pragma once

#include "activities/layered/art.h"
#include "activities/sort/parts.h"
#include "activities/sort/rules.h"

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
	struct image *token;   /* in a bin; NULL in a jigsaw, where the scene shows it */
};

/* In a jigsaw, each item has the bin of its own number, whose picture is its shadow. */
struct bin_art {
	const struct object *object;
	struct sort_source source;
	struct rect area;
	struct rect label;     /* empty if it has none */
	struct rect token_row; /* where its tokens line up */
	struct cutout picture, glow;
};

struct sort_art {
	enum sort_form form;
	struct screen screen;
	struct theme theme;
	int reach;
	struct layered_art *scene; /* NULL if loose */
	struct cutout backdrop;    /* if loose; may be empty */
	struct sort_source backdrop_source;
	struct rulebook rules; /* which counts the items and the bins */
	struct item_art *items;
	struct bin_art *bins;
	struct rect *slots;
	int slot_count;
	struct rect tray;      /* around the slots; empty if they are scattered over the scene */
	struct footprint busy; /* by slots and bins */
};

/* As in an activity_type. */
void *sort_art_load(const struct art_request *request, struct error *error);
void sort_art_unload(void *art);
void sort_art_review(const struct activity *activity, const void *art, struct review *review);
bool sort_poster(const struct activity *activity, struct size room, struct bitmap *poster,
		 struct error *error);

/* What follows is for the loaders of the forms. */

bool loose_load(struct sort_art *art, const struct art_request *request, struct error *error);
bool loose_poster(const struct activity *activity, struct size room, struct bitmap *poster,
		  struct error *error);
bool painted_load(struct sort_art *art, const struct art_request *request, struct error *error);

/* Makes room for the items and for the bins, which are the objects that `is_bin` marks. */
void sort_art_reserve(struct sort_art *art, const struct activity *activity, const bool *is_bin,
		      int item_count);

/* `object` must be one of the bins. */
int sort_art_bin_of(const struct sort_art *art, const struct object *object);

/* Lets an item into the bin of `group`, if that is not NULL, and into those that its keys name. */
void sort_art_allow(struct sort_art *art, const struct activity *activity, int item,
		    const struct object *group);

/* Shares out the tray into as many slots as a finger can tell apart. */
void sort_art_fill_tray(struct sort_art *art, struct rect tray);

/* The part of the screen that the banner, the bar and the margins leave. */
struct rect sort_floor(const struct art_request *request);

/* One of `count` cells of equal size in centred rows, as large as they can be if their contents
 * are square. */
struct rect grid_cell(struct rect area, int count, int index);

/* A glow for a picture that lies at `at`. */
struct cutout sort_art_glow(const struct sort_art *art, const struct bitmap *picture,
			    struct point at);

/* Takes over the bitmaps, of which `token` may be NULL. */
void item_art_init(struct item_art *item, const struct sort_art *art, struct bitmap *resting,
		   struct bitmap *token);
