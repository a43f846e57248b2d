/* Takes touches and keys to whatever they are for: a widget, the menu or the activity. */
#pragma once

#include "activities/shell.h"
#include "kiosk/chrome/chrome.h"
#include "kiosk/visit/focus.h"

/* The screen as it stands. */
struct input_scope {
	struct chrome *chrome;
	struct shell *shell; /* NULL unless an activity is shown */
	const struct chrome_state *state;
	struct command_handler handler;
	struct focus *focus;
	struct target_list *targets; /* filled afresh by each call */
};

/* A contact whose landing never came here is ignored, and gives NULL. */
const struct gesture *input_touch(struct input_scope scope, const struct contact *contact,
				  bool has_rested);

/* Takes the next of the focus's keys. */
void input_take_key(struct input_scope scope, moment now);

/* NULL if the focus is hidden. */
const struct touch_target *input_focused(struct input_scope scope);

/* What a finger there would reach, or NULL. */
const struct touch_target *input_target_at(struct input_scope scope, struct point at);

/* Lists what a finger could touch, each with a point at which a touch really reaches it. */
void input_aim_targets(struct input_scope scope);
