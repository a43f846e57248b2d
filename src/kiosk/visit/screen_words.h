/* The words for what is on a visitor's screen. */
#pragma once

#include "kiosk/visit/input.h"

/* Whatever is uppermost: the countdown, a sheet, the activity or the menu. */
void screen_describe(struct input_scope scope, struct description *description);

/* As one phrase. */
void target_describe(struct input_scope scope, const struct touch_target *target,
		     struct description *description);
