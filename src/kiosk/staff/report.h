/* What the pages that show a listing have in common. Each of these fits a hook of a page. */
#pragma once

#include "kiosk/staff/page.h"

/* Takes over the listing, in place of the words that asked for patience. */
void report_show(struct staff *staff, struct listing *listing);

/* `title` names a label. */
void report_build(struct staff *staff, const char *title, enum icon icon);
void report_turn_page(struct staff *staff, int tag);
void report_leave(struct staff *staff);
