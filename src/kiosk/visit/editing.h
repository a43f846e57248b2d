/* What the studio's preview does to a visit. Call these between two turns of the loop. */
#pragma once

#include "kiosk/visit/visit.h"
#include "ui/shown_text.h"

/* Goes straight to what a section of exhibit.ini describes, unless that is on the screen already.
 * `key` is the one being edited, which may call for another view of it, or NULL. False if nothing
 * that can play has that section. */
bool visit_show_section(struct visit *visit, const char *section, const char *key);

void visit_show_attract_loop(struct visit *visit);

/* Does nothing for a language that the exhibit lacks. */
void visit_set_language(struct visit *visit, const char *language);
const char *visit_language(const struct visit *visit);

/* Builds the view again from its state, after the exhibit has been reworded. */
void visit_refresh(struct visit *visit, struct caret caret);

/* While it does, nothing fades or glides. It starts so after a change of exhibit. */
void visit_skip_motion(struct visit *visit, bool skips);

/* Whether the curtain is open, and the visit is not on its way elsewhere. */
bool visit_is_shown(const struct visit *visit);

/* A mouse's wheel: zooms the picture under the pointer, or else scrolls. A notch away from the user
 * is 1. */
void visit_turn_wheel(struct visit *visit, struct point at, double notches);
