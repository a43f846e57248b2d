/* A panel is a layer with widgets on it. Areas are in the layer's coordinates. */
#pragma once

#include "ui/animation.h"
#include "ui/description.h"
#include "ui/facing.h"
#include "ui/footprint.h"
#include "ui/gesture.h"
#include "ui/images.h"
#include "ui/labels.h"
#include "ui/shape.h"
#include "ui/target_list.h"

struct panel *panel_create(struct ui *ui, int z);

/* Destroys its layer and its widgets. Accepts NULL. */
void panel_destroy(struct panel *panel);

/* To move, fade or hide the panel, or to add sprites of one's own. A touch that the picker gives to
 * any sprite of this layer, scenery included, goes no further than the panel. */
struct layer *panel_layer(const struct panel *panel);

/* Turns it to face one side of a table, so that its areas are on the screen as it is seen from
 * there. For any other turn, use layer_set_turn: the widgets follow that too. */
void panel_face(struct panel *panel, enum rotation facing);

/* At a table, makes it face the near side, and keeps a copy of it in the same place for the far
 * side. Its widgets answer and are listed on both, though the focus keeps to the near ones.
 * Elsewhere it does nothing. */
void panel_face_both_sides(struct panel *panel);

/* For one that covers the screen: while it exists, panels of a lower z list no targets. */
void panel_set_modal(struct panel *panel);

/* Keeps cards, wall labels and the finale off this part of the panel, while the panel shows. */
void panel_claim(struct panel *panel, struct rect area);

/* Where the activity's controls are on the screen; and those with all that is claimed. */
struct footprint ui_controls(const struct ui *ui);
struct footprint ui_claimed(const struct ui *ui);

/* The way to face whoever touched the screen last; the near side if nobody has. */
enum rotation ui_facing(const struct ui *ui);

/* Whether a finger that lands here goes to a panel. If so, and it goes to a widget, `*id` is that
 * widget's as a target; else NO_ITEM. */
bool ui_takes_touch(const struct ui *ui, struct point at, int *id);

/* Gives a gesture from the ui's own recogniser to the panel that its finger landed on, and returns
 * whether there is one. A hand that has only rested presses nothing. A callback may destroy any
 * panel, its own included. */
bool ui_route(const struct ui *ui, struct gesture *gesture);

/* Takes a finger away from its widget, as a swipe does. */
void ui_take_finger(const struct ui *ui, struct gesture *gesture, const void *owner);

/* Adds the visible, enabled widgets of panels whose z is from `z_from` to below `z_to`. ui_select
 * presses one, or steps a slider. */
void ui_list_targets(const struct ui *ui, int z_from, int z_to, struct target_list *targets);
void ui_select(const struct ui *ui, int id, moment now);

/* A widget's label and state. Returns false if it has no words but its name as a target. */
bool ui_describe_widget(const struct ui *ui, int id, struct description *description);

/* Text. It wraps, then shrinks, to fit. `*Stars*` give italics; all else is plain text. */

/* Text shrinks this far to keep a word whole, and any further is a fault. */
enum { LEGIBLE_PERCENT = 60 };

enum text_role { TEXT_SMALL, TEXT_BODY, TEXT_BUTTON, TEXT_HEADING, TEXT_DISPLAY };

struct text {
	const char *words;
	enum text_role role;
	uint32_t colour;
	enum align across, down;
	const char *language; /* if not the ui's */
	int shrink;           /* percent of its size that it gives up, even where it would fit */
};

/* Gives neighbours, each in a `room`, one size: that of the one which shrinks most. One that needs
 * over `most` percent does the rest alone, and the others then give up `for_outlier`. */
void ui_match_texts(const struct ui *ui, struct text *texts, int count, struct size room, int most,
		    int for_outlier);

/* The size that it takes in `room`. */
struct size ui_measure_text(const struct ui *ui, const struct text *text, struct size room);

/* As large as ui_measure_text says; for drawing into art. */
struct bitmap ui_render_text(const struct ui *ui, const struct text *text, struct size room);

/* To change the words, destroy the sprite and add another. */
struct sprite *panel_add_text(struct panel *panel, struct rect area, const struct text *text);

/* A rounded plate with a soft shadow, which blocks touches. */
void panel_add_plate(struct panel *panel, struct rect area, uint32_t colour);

/* Buttons. They show the press at once, and act when the finger lifts on or near them. */

enum button_look {
	BUTTON_PLAIN,   /* a disc, or a pill with the label beside the icon */
	BUTTON_PRIMARY, /* the same in the accent colour */
	BUTTON_TILE,    /* a rounded square with a small label under the icon */
};

struct button_spec {
	enum button_look look;
	enum icon icon;
	const char *name;     /* as a target: that of its label, if it has one */
	const char *label;    /* optional; left out where only the icon fits */
	const char *language; /* of the label, if not the ui's */
	void (*pressed)(void *data, int tag, moment now);
	void *data;
	int tag;
	int shrink; /* of the label, as for text */
};

/* The width that it would like, at a height of one control. */
int ui_button_width(const struct ui *ui, const struct button_spec *spec);

struct button *panel_add_button(struct panel *panel, struct rect area,
				const struct button_spec *spec);

/* Fills a grid's cells with tiles whose labels are of one size, and gives each in `buttons`. */
void panel_add_tiles(struct panel *panel, const struct grid_layout *grid, struct button_spec *specs,
		     int count, struct button **buttons);

/* The chevron for a step back (-1) or on (1), in the direction of reading. */
enum icon ui_step_icon(const struct ui *ui, int way);

/* Buttons for previous and next, `side` wide, at the two ends of `area`. Their tags are the spec's
 * less and plus one. Returns the room between them. */
struct rect panel_add_pager(struct panel *panel, struct rect area, int side,
			    struct button_spec spec);

/* Makes a button of a sprite on the panel, such as a menu card. Only the spec's name and callback
 * count. The sprite's owner and touch role become the button's, and it must last as long as the
 * panel. */
struct button *panel_add_sprite_button(struct panel *panel, struct sprite *sprite,
				       const struct button_spec *spec);

/* Of the live button with this id as a target; else NULL. */
const struct button_spec *ui_find_button(const struct ui *ui, int id);

void button_set_lit(struct button *button, bool lit); /* makes it a switch, on or off */
void button_set_enabled(struct button *button, bool enabled);

/* A slider with a few steps, set by tapping or dragging. */
struct slider_spec {
	int steps, value;
	const char *low_label, *high_label;                 /* by their names */
	void (*changed)(void *data, int value, moment now); /* when the finger lifts */
	void *data;
};

void panel_add_slider(struct panel *panel, struct rect area, const struct slider_spec *spec);

/* A card: a plate with a title, text, a photo and a credit, any of which may be NULL. Text that
 * does not fit is paged, with buttons. */
struct card_spec {
	const char *title, *text, *credit;
	const struct bitmap *photo;        /* scaled to suit */
	const struct button_spec *buttons; /* along its foot */
	int button_count;
	const struct asset *photo_source; /* optional; with it, the scaled photo is a kept image */
	const struct asset *film;         /* with a source: the photo is marked as its poster */
	/* Both are optional. The first adds a button in its corner, and the second is for a tap on
	 * the photo, which then has a sign that it can be enlarged, unless it is a poster. */
	void (*close)(void *data, int tag, moment now);
	void (*enlarge)(void *data, struct image *shown, moment now);
	void *data;
	bool is_compact; /* for a margin: less padding, a smaller title, and lines of any length */
};

/* The largest that a card shows a photo of this shape. Loading it at that size, on any thread,
 * usually spares the card from scaling it. */
struct size card_photo_size(const struct screen *screen, struct size shape);

/* The size that it takes in `room`. */
struct size ui_measure_card(const struct ui *ui, const struct card_spec *spec, struct size room);

/* That, and how well it can be read there. */
struct card_fit {
	struct size size;
	int percent; /* of its proper size, that its text has */
	int pages;
	bool is_cramped; /* a word is broken, a title is too small, or the photo is a mere stamp */
};

struct card_fit ui_fit_card(const struct ui *ui, const struct card_spec *spec, struct size room);
void panel_add_card(struct panel *panel, struct rect area, const struct card_spec *spec);
