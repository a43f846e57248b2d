/* The inside of panels, for the files that make widgets. */
#pragma once

#include "ui/lists.h"
#include "ui/panel.h"

#include <glib.h>

struct widget;

enum { Z_CALLOUT = Z_CARD + 10 };

/* `touch` and `select` may end by calling back, after which anything may have been destroyed.
 * Gestures and targets are as they would be on the screen if the panel were not turned. */
struct widget_type {
	/* All are optional. Once one finger has lifted from a widget, it hears no more of the
	 * others that were on it, so two fingers do not act twice. */
	void (*touch)(struct widget *widget, const struct gesture *gesture);
	void (*select)(struct widget *widget, moment now);
	/* Lists it, given the target that it would be otherwise. */
	void (*list)(const struct widget *widget, struct touch_target whole,
		     struct target_list *targets);
	/* As ui_describe_widget. */
	bool (*describe)(const struct widget *widget, struct description *description);
	/* Releases what it holds apart from sprites and its own memory. */
	void (*finish)(struct widget *widget);
};

/* The first member of each kind of widget. */
struct widget {
	const struct widget_type *type;
	struct panel *panel;
	struct sprite *target; /* what the picker finds; NULL if it takes no touches */
	const char *name;      /* as a target */
	bool disabled;
};

struct panel {
	struct ui *ui;
	struct layer *layer;
	GPtrArray *widgets;
	struct twin_layers twins; /* zeroed unless it shows on both sides of a table */
	struct rect claim;
	bool is_modal, is_faced;
};

/* Puts its widgets before those of older panels among the targets, where the focus lands first. */
void panel_list_first(struct panel *panel);

/* Returns `size` zeroed bytes, which the panel owns. */
void *widget_create(struct panel *panel, const struct widget_type *type, size_t size);
void widget_set_target(struct widget *widget, struct sprite *sprite);

/* An unseen target, so that the corners around a disc count too. */
void widget_add_target(struct widget *widget, struct rect area);

/* The live widget with this id as a target, or NULL. */
struct widget *ui_find_widget(const struct ui *ui, int id);

/* Whether any finger is down on it. */
bool widget_is_held(const struct widget *widget);

/* Whether a finger that wandered is still near enough to mean this widget. */
bool widget_is_near(const struct widget *widget, struct point at);

/* A bitmap with a raised shape of `size` on it, a shadow's reach from each edge. In the plain
 * look it has a hairline and no shadow, and square corners unless it is a disc. */
struct bitmap ui_raised_shape(const struct ui *ui, struct size size, int radius, uint32_t colour);

void panel_add_plate_as(struct panel *panel, struct rect area, uint32_t colour,
			enum touch_role role);

/* A fine line of `ink` inside the edge, which tells a dark control from dark art. */
void ui_add_rim(const struct ui *ui, struct bitmap *bitmap, struct rect area, int radius,
		uint32_t ink);

/* Type. */

/* At `percent` of the proper size for its role, wrapped to `width`. */
struct passage ui_set_text(const struct ui *ui, const struct text *text, int percent, int width);

/* A passage, and how far it had to shrink. */
struct fitted {
	struct passage passage;
	int percent;
	int pages; /* of a card, for its longest text; else 0 */
};

/* A text that needs more is too long for a visitor. */
static inline int ui_most_pages(const struct ui *ui)
{
	return ui->large_text ? 6 : 3;
}

/* The largest that fits `room`. */
struct fitted ui_fit_text(const struct ui *ui, const struct text *text, struct size room);

/* Gives the text the `shrink` at which it fits `room`, and returns its size then. Lowers `*least`
 * to the percent of its size that it keeps, or to 0 if a word is broken. */
struct size ui_shrink_text(const struct ui *ui, struct text *text, struct size room, int *least);

/* A kept image of the lines from `first` on, as many as `size` holds. */
struct image *ui_text_image(const struct ui *ui, const struct text *text,
			    const struct fitted *fitted, int first, struct size size);

/* Tells the watcher of any fault in it. */
void ui_review_text(const struct ui *ui, const struct text *text, const struct fitted *fitted,
		    struct rect area);

/* The height of a capital letter, in pixels: of body text at its usual size, and of any text. */
double screen_capital(const struct screen *screen);
double ui_capital(const struct ui *ui, enum text_role role);
