/* Two pictures in one viewer, the line between them, and their captions. */
#pragma once

#include "activities/compare/pictures.h"
#include "activities/shell.h"
#include "ui/article.h"
#include "ui/viewer.h"

struct compare_view_spec {
	struct camera *camera;
	struct article_place *story_place;
	const struct compared *pair[2]; /* the first is where lines of text start */
	/* Optional: adds buttons for previous and next, whose tags are -1 and 1. */
	void (*turn)(void *data, int way, moment now);
	void *data;
};

/* Read these freely. The stage owns it. */
struct compare_view {
	struct shell *shell;
	struct viewer *viewer;
	struct article *story; /* or NULL */
	struct rect window, story_area;
	struct rect shown;  /* what the pictures now fill of the window */
	struct rect handle; /* on the line */
	int line;

	struct tiled_picture *pictures[2];
	struct layer *wipe;
	struct sprite *stem, *knob;
	struct panel *captions, *prompt;
	struct rect caption_areas[2];
	int wanted_line;
};

struct compare_view *compare_view_show(struct shell *shell, const struct compare_view_spec *spec);

/* Adds the wall label and, if it `prompts`, a few words that say what to do. */
void compare_view_add_labels(struct compare_view *view, bool prompts);
void compare_view_drop_prompt(struct compare_view *view, moment now);

/* The line keeps to the pictures, however far `x` lies. */
void compare_view_set_line(struct compare_view *view, int x);

/* On the screen. */
struct rect compare_view_caption(const struct compare_view *view, int side);
