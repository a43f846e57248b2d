/* What the pages of the staff screen share: the backdrop, a heading, buttons and the focus. */
#pragma once

#include "kiosk/visit/focus.h"
#include "ui/labels.h"
#include "ui/layout.h"
#include "ui/stage.h"

/* A page's own tags are not negative. */
enum { TAG_BACK = -1 };

struct staff_view {
	struct ui *ui;
	struct stage stage;
	struct panel *panel;
	/* For what changes while a finger may be on a button, which would be lost with its panel.
	 */
	struct panel *readout;
	struct rect room;      /* what is left for the page to fill */
	struct row_layout bar; /* what is left beside the heading's buttons */

	void (*pressed)(void *data, int tag, moment now);
	void *data;
	struct focus focus;
	struct focus_ring *ring;
	struct target_list targets;
};

/* `pressed` hears every button. With no `scene` it is offscreen. */
struct staff_view *staff_view_create(struct scene *scene, const struct screen *screen,
				     const struct exhibit *exhibit, struct fonts *fonts,
				     const char *language,
				     void (*pressed)(void *data, int tag, moment now), void *data);
void staff_view_destroy(struct staff_view *view); /* accepts NULL */

/* Empties both panels, and gives the whole room back. */
void staff_view_clear(struct staff_view *view);
void staff_view_reset_focus(struct staff_view *view);

/* After either, the view may have been destroyed. */
void staff_view_touch(struct staff_view *view, const struct contact *contact);
void staff_view_press(struct staff_view *view, enum press key, moment now);

moment staff_view_advance(struct staff_view *view, moment now);

/* Its buttons, listed afresh by each call. */
struct target_list *staff_view_targets(struct staff_view *view);

/* Buttons need no callback in their specs. */
struct button *staff_view_add_button(struct staff_view *view, struct rect area,
				     struct button_spec spec);

/* A heading is a bar at the top of the room, with the way back and a title. The title comes last,
 * as it gets what any other buttons have left of the bar. */
void staff_view_add_bar(struct staff_view *view);
void staff_view_add_back(struct staff_view *view);
void staff_view_add_title(struct staff_view *view, const char *title);
void staff_view_add_heading(struct staff_view *view, const char *title); /* all three */

/* Takes the foot of the room for a row of buttons. */
void staff_view_add_actions(struct staff_view *view, const struct button_spec *specs, int count);

/* Fills the room with tiles, of which those that are BUTTON_PRIMARY are lit. */
void staff_view_add_tiles(struct staff_view *view, const struct button_spec *specs, int count);

/* Takes the foot of the room for a line or two of explanation. */
void staff_view_add_note(struct staff_view *view, const char *words);

/* Fills the room, on the readout and in place of what was there. */
void staff_view_show_message(struct staff_view *view, enum icon icon, const char *words);

void staff_view_add_icon(struct panel *panel, struct rect area, enum icon icon, uint32_t colour);
