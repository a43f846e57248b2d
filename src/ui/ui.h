/* What all screens share: their look, and who they are for. A ui belongs to one
 * scene, language and text size: when any of them changes, every view is built again. */
#pragma once

#include "base/screen.h"
#include "exhibit/exhibit.h"
#include "media/text.h"
#include "scene/scene.h"
#include "ui/layout.h"

/* Each owner keeps its layers within its own hundred. */
enum { Z_BACKDROP = 0, Z_GAME = 100, Z_CARD = 200, Z_KIOSK = 300, Z_MODAL = 400, Z_TOP = 500 };

/* Opaque colours. Each `on_` colour has a contrast of at least 4.5:1 with its ground. */
struct theme {
	uint32_t background, on_background, on_background_muted;
	uint32_t raised, on_raised; /* a step up from the background: buttons, wells, trays */
	uint32_t panel, on_panel, on_panel_muted; /* cards */
	uint32_t accent, on_accent;
	uint32_t rule; /* a hairline that stands 3:1 from the background */
	bool is_plain; /* flat colour, square corners, and nothing on or around a picture */
	bool is_pale;  /* dark text suits the background */
};

/* In pixels. */
struct metrics {
	int control;       /* 15 mm or more; less only where the panel cannot hold that */
	int large_control; /* the most that a button grows to, where there is room */
	int badge;         /* an icon on a disc; also the least that a finger can aim at */
	int near;          /* how far from a thing a finger still means it */
	int slop;          /* how far a tap may roll */
	int gap;           /* between controls */
	int half_gap, wide_gap;
	int padding; /* inside a banner */
	int margin;  /* from the screen's edge; with two, a control fits a fifth of the height */
	int radius, small_radius, large_radius; /* 0 in the plain look */
	int shadow; /* how far it reaches beyond a control, though the plain look draws none */
	int tail;   /* of a callout */
	int hairline, thin_line, line, bold_line;
	int gauge;     /* the height of a bar that shows a level */
	int name_band; /* the height of a name under a picture */

	/* Room for content. */
	int least_item, largest_item; /* a picture that is dragged */
	int thumbnail;                /* the least at which a picture or a card is worth showing */
	int block; /* the least for a heading and some lines, or for three tools */
	int narrow_card;
	int narrow_column, column, wide_column; /* of text */
	int wide_card;
	/* Around and between the cards of a page that has room to spare. */
	int page_side, page_top, card_gap;
	int pager; /* the width of a page number between two buttons */
	struct size access_tile;
};

/* Text that a visitor cannot read as it was meant. */
struct text_fault {
	enum { TEXT_TOO_LONG, TEXT_MISSING_GLYPH } kind;
	const char *words, *language;
	struct rect area;   /* on its panel; empty for text that is drawn into art */
	uint32_t character; /* the one that no font has */
	int percent;        /* of its proper size, to which it had to shrink */
	bool broke_word;
	int pages; /* that it takes, if more than a visitor will turn; else 0 */
};

/* Is told of each fault as the text is drawn, which may be many times. */
struct text_watcher {
	void (*fault)(void *data, const struct text_fault *fault);
	void *data;
};

struct ui_style {
	const char *language;
	bool large_text, reduced_motion;
	struct text_watcher watcher; /* optional */
};

/* Read these freely; only ui_create writes them. */
struct ui {
	struct scene *scene;
	struct screen screen;
	const struct exhibit *exhibit;
	struct theme theme;
	struct metrics metrics;
	const char *language;
	bool right_to_left, large_text, reduced_motion;
	bool is_offscreen; /* it is only for its images, and may be on a worker: see images.h */
	struct text_watcher watcher;
	struct fonts *fonts;
	struct widgets *widgets;
	struct gestures *gestures;
	struct animations *animations;
};

/* The least that text may have: WCAG 2.2, 1.4.3. */
#define TEXT_CONTRAST 4.5

/* The WCAG ratio of two opaque colours, from 1 to 21. */
double colour_contrast(uint32_t a, uint32_t b);

/* These need no ui, so that art can be sized and coloured on a worker thread. The two looks differ
 * in no metric but the radii, which metrics_of gives for the playful one. */
struct theme theme_of(const struct exhibit *exhibit);
struct metrics metrics_of(const struct screen *screen);
struct metrics metrics_in_theme(const struct screen *screen, const struct theme *theme);

/* With the exhibit's own fonts. Release with fonts_destroy. */
struct fonts *fonts_of(const struct exhibit *exhibit);

/* Everything passed in is borrowed. With no `scene` it is offscreen, and has a scene of its own.
 * Destroy all panels, and all that is animated, first. */
struct ui *ui_create(struct scene *scene, const struct screen *screen,
		     const struct exhibit *exhibit, struct fonts *fonts,
		     const struct ui_style *style);
void ui_destroy(struct ui *ui);

/* A text key in the current language, or NULL. */
const char *ui_text(const struct ui *ui, const struct settings *settings, const char *key);

/* For what no row or grid places: mirrors `area` inside `within`, where the language runs from
 * right to left. */
struct rect ui_mirror(const struct ui *ui, struct rect area, struct rect within);
