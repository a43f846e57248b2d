/* A card's or a page's photo, enlarged in a viewer over the whole activity. */
#pragma once

#include "ui/camera.h"
#include "ui/stage.h"

struct lightbox_photo {
	const struct asset *asset;
	const char *name;                /* for the `view` event */
	const struct settings *settings; /* optional: its `title` and `credit` are shown */
};

/* The shell holds one, so that it outlasts a view. Zeroed, it is shut. */
struct lightbox {
	struct lightbox_photo photo;
	struct camera camera;
	bool is_upside_down; /* it was opened from the far side of a table */
	struct lightbox_view *view;

	const struct stage *stage;
	void (*rested)(void *data, const char *name, struct rect rect);
	void *data;
};

/* `start` is optional: the photo as it is shown now, which stands in until a larger has loaded. */
void lightbox_open(struct lightbox *lightbox, struct lightbox_photo photo, struct image *start,
		   moment now);

void lightbox_close(struct lightbox *lightbox);

static inline bool lightbox_is_open(const struct lightbox *lightbox)
{
	return lightbox->photo.asset;
}

/* For the shell, which sets `stage`, `rested` and `data` first. Between these two it has a view, if
 * it is open. */
void lightbox_show(struct lightbox *lightbox);
void lightbox_hide(struct lightbox *lightbox);

/* While it is open, it takes every gesture and is offered every key. */
void lightbox_touch(struct lightbox *lightbox, struct gesture *gesture);
bool lightbox_press(struct lightbox *lightbox, enum press key, moment now);
