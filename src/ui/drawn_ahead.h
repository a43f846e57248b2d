/* Images that a job draws before a view needs them, and that are then lent to the view's ui: see
 * images.h. */
#pragma once

#include "base/jobs.h"
#include "ui/images.h"

struct drawing_type {
	/* On a worker. Builds on an offscreen ui what the loop will build, and takes it down. */
	void (*draw)(void *order, struct ui *offscreen);
	/* Optional. On the loop, once the images are lent, unless the drawing was given up. */
	void (*done)(void *order, moment now);
	void (*destroy)(void *order);
	bool is_urgent;
};

/* Zeroed, it holds nothing. It must keep its address while it has a job. */
struct drawn_ahead {
	const struct ui *ui;
	struct job *job;
	struct image_set *images; /* once the job is done */
};

/* Gives up whatever `ahead` held, and takes over `order`. */
void drawn_ahead_start(struct drawn_ahead *ahead, const struct ui *ui, struct jobs *jobs,
		       const struct drawing_type *type, void *order);

/* Cancels the job or takes the images back, and leaves it zeroed. */
void drawn_ahead_finish(struct drawn_ahead *ahead);
