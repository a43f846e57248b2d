/* The low row of controls: home, the strip, languages and access. It has no plate, so touches
 * between its buttons reach the art. A table has one along each of its long sides, and on a
 * small upright screen the languages have a second row. */
#pragma once

#include "kiosk/chrome/state.h"

/* A zeroed bar has nothing on it. */
struct bar {
	struct panel *buttons, *strip;
	struct rect middle; /* what is left for a game, on the screen and at the near side */
};

/* The screen without its bars. */
struct rect bar_room(const struct screen *screen, const struct exhibit *exhibit);

/* The screen without what bar_init_languages may cover. */
struct rect bar_room_above_names(const struct screen *screen, const struct exhibit *exhibit);

/* What a bar would leave free, as it is seen from its own side. */
struct rect bar_middle(const struct ui *ui, const struct choices *choices);

/* Whether each language has a button of its own wherever the visitor is. */
bool bar_names_languages(const struct ui *ui, const struct choices *choices);

/* With `has_space`, up to five languages have a button each if they all fit. */
void bar_init(struct bar *bar, struct ui *ui, const struct choices *choices, bool has_space,
	      struct command_handler handler);

/* Only the languages' own buttons, if they have any. They are where a whole bar has them, or else
 * `shift` percent of the way to its other end. */
void bar_init_languages(struct bar *bar, struct ui *ui, const struct choices *choices, int z,
			int shift, struct command_handler handler);

/* It still takes touches. */
void bar_set_faint(struct bar *bar, const struct ui *ui, bool is_faint, moment now);

void bar_finish(struct bar *bar);
