/* A panel is a layer with widgets on it. Areas are in the layer's coordinates. */
#pragma once

#include "ui/shape.h"
#include "ui/ui.h"

struct panel *panel_create(struct ui *ui, int z);

/* Destroys its layer and its widgets. Accepts NULL. */
void panel_destroy(struct panel *panel);

/* To move, fade or hide the panel, or to add sprites of one's own. A touch that the picker gives to
 * any sprite of this layer, scenery included, goes no further than the panel. */
struct layer *panel_layer(const struct panel *panel);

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

/* The `shrink` with which it fits `room`. Neighbours agree if all take the greatest of theirs. */
int ui_text_shrink(const struct ui *ui, const struct text *text, struct size room);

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

/* Gives buttons of one size labels of one size, with room around the longest. */
void ui_match_labels(const struct ui *ui, struct button_spec *specs, int count, struct size size);

/* The width that it would like, at a height of one control. */
int ui_button_width(const struct ui *ui, const struct button_spec *spec);

struct button *panel_add_button(struct panel *panel, struct rect area,
				const struct button_spec *spec);

/* Makes a button of a sprite on the panel, such as a menu card. Only the spec's callback counts.
 * The sprite's owner and touch role become the button's, and it must last as long as the panel. */
struct button *panel_add_sprite_button(struct panel *panel, struct sprite *sprite,
				       const struct button_spec *spec);

void button_set_lit(struct button *button, bool lit); /* for a switch that is on */
void button_set_enabled(struct button *button, bool enabled);

/* A slider with a few steps, set by tapping or dragging. */
struct slider_spec {
	int steps, value;
	const char *low_label, *high_label;
	void (*changed)(void *data, int value, moment now); /* when the finger lifts */
	void *data;
};

void panel_add_slider(struct panel *panel, struct rect area, const struct slider_spec *spec);

/* A card: a plate with a title, text, a photo and a credit, any of which may be NULL. Text that
 * does not fit is paged, with buttons. */
struct card_spec {
	const char *title, *text, *credit;
	const struct bitmap *photo;        /* scaled to suit, and not kept */
	const struct button_spec *buttons; /* along its foot */
	int button_count;
	bool touches_pass; /* only its buttons take touches */
};

/* The largest that a card shows a photo of this shape. Loading it at that size, on any thread,
 * usually spares the card from scaling it. */
struct size card_photo_size(const struct screen *screen, struct size shape);

/* The size that it takes in `room`. */
struct size ui_measure_card(const struct ui *ui, const struct card_spec *spec, struct size room);

/* The percent of its proper size that its text has in `room`. */
int ui_card_text_percent(const struct ui *ui, const struct card_spec *spec, struct size room);
void panel_add_card(struct panel *panel, struct rect area, const struct card_spec *spec);
