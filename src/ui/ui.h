/* The look that all screens share, and the routing of touches to widgets. A ui belongs to one
 * scene, language and text size: when any of them changes, every view is built again. */
#pragma once

#include "base/screen.h"
#include "exhibit/exhibit.h"
#include "input/contact.h"
#include "media/text.h"
#include "scene/scene.h"
#include "ui/label.h"

/* Each owner keeps its layers within its own hundred. */
enum { Z_BACKDROP = 0, Z_GAME = 100, Z_CARD = 200, Z_KIOSK = 300, Z_MODAL = 400, Z_TOP = 500 };

/* Opaque colours. Each `on_` colour has a contrast of at least 4.5:1 with its ground. */
struct theme {
	uint32_t background, on_background, on_background_muted;
	uint32_t raised, on_raised; /* a step up from the background: buttons, wells, trays */
	uint32_t panel, on_panel, on_panel_muted; /* cards */
	uint32_t accent, on_accent;
};

/* In pixels. */
struct metrics {
	int control; /* 15 mm or more; less only where the panel cannot hold that */
	int gap;     /* between controls */
	int margin;  /* from the screen's edge; control + 2 margins is at most a fifth of the height
		      */
	int radius;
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
	struct text_watcher watcher;
	struct fonts *fonts;
	struct widgets *widgets;
};

/* A place where previous and next can stop. */
struct stop {
	struct rect area;
	intptr_t id; /* the same for the same thing, each time that stops are listed */
};

/* The least that text may have: WCAG 2.2, 1.4.3. */
#define TEXT_CONTRAST 4.5

/* The WCAG ratio of two opaque colours, from 1 to 21. */
double colour_contrast(uint32_t a, uint32_t b);

/* These two need no ui, so that art can be sized and coloured on a worker thread. */
struct theme theme_of(const struct exhibit *exhibit);
struct metrics metrics_of(const struct screen *screen);

/* Everything passed in is borrowed. Destroy all panels first. */
struct ui *ui_create(struct scene *scene, const struct screen *screen,
		     const struct exhibit *exhibit, struct fonts *fonts,
		     const struct ui_style *style);
void ui_destroy(struct ui *ui);

/* The curator's wording if there is one, else the built-in one, in this language. */
const char *ui_label(const struct ui *ui, const struct label *label);
const char *ui_label_in(const struct ui *ui, const struct label *label, const char *language);

/* Whether the built-in labels come in this language. */
bool ui_has_labels_in(const char *language);

/* A text key in the current language, or NULL. */
const char *ui_text(const struct ui *ui, const struct settings *settings, const char *key);

/* `length`, or 0 with reduced motion. */
moment ui_duration(const struct ui *ui, moment length);

/* Lay controls out from left to right, then pass them through this: it mirrors `area` inside
 * `within` where the language runs from right to left. */
struct rect ui_mirror(const struct ui *ui, struct rect area, struct rect within);

/* For the kiosk. Returns whether the contact landed on a panel, which then keeps it to its end.
 * Its id is below MAX_CONTACTS. A callback may destroy any panel, its own included. */
bool ui_touch(struct ui *ui, const struct contact *contact);

/* Animates the widgets; returns when to call it next, as a game's `advance` does. */
moment ui_advance(struct ui *ui, moment now);

/* Frees the faces of the buttons that are no longer on the screen. */
void ui_drop_unused_images(const struct ui *ui);

/* Lists the visible, enabled widgets of panels whose z is in [z_from, z_to), and returns how
 * many. ui_select presses one, or steps a slider. */
int ui_stops(const struct ui *ui, int z_from, int z_to, struct stop *stops, int capacity);
void ui_select(struct ui *ui, intptr_t id, moment now);
