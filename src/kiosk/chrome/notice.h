/* A message for the staff, over the whole screen. */
#pragma once

#include "ui/ui.h"

/* `heading` may be NULL, and so may `language`, for the visitor's. */
struct notice *notice_create(struct ui *ui, const char *heading, const char *message,
			     const char *language);
void notice_destroy(struct notice *notice); /* accepts NULL */

/* Shows a bar if `progress` is from 0 to 1. */
void notice_set_progress(struct notice *notice, double progress);

/* Says on a small plate that a film cannot be played. Touches pass through it. */
struct panel *notice_show_apology(struct ui *ui, enum rotation facing);
