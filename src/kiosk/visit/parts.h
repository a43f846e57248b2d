/* The inside of a visit, for the files that make it up. Input only changes the state, and
 * visit_settle then brings the screen into line. */
#pragma once

#include "kiosk/touch/rest_detector.h"
#include "kiosk/visit/host.h"
#include "kiosk/visit/idle_timer.h"
#include "kiosk/visit/input.h"
#include "kiosk/visit/menu_trail.h"
#include "kiosk/visit/navigator.h"
#include "kiosk/visit/next_view.h"
#include "kiosk/visit/read_aloud.h"
#include "kiosk/visit/visit.h"

struct visit {
	struct platform *platform;
	const struct kiosk_options *options;
	struct navigator navigator;
	struct activity_host host;
	struct chrome_parts parts; /* its scene is NULL while there is no screen */
	struct chrome *chrome;
	struct chrome_state state;
	struct idle_timer idle;
	struct rest_detector rest_detector;
	struct focus focus;
	struct read_aloud aloud;
	struct menu_trail trail;
	struct target_list targets;
	struct next_view next_view;

	/* Of an attraction that is no game, and of the wait for the first one; else NEVER. */
	moment attraction_end;
	moment last_curtained;
	bool is_attended;
	bool is_mid_game; /* a visitor has acted in the game, and so has something to lose */
	bool is_resting;  /* it is to hold no art */
	bool is_hurried;  /* the curtain is to jump, not fade, until this place is ready */

	/* For the studio's preview. */
	struct game_bookmark wanted; /* in the game that is about to be shown */
	bool skips_motion;
	double wheel_notches;
};

static inline moment visit_now(const struct visit *visit)
{
	return visit->platform->ops->now(visit->platform);
}

/* In the attract loop or the countdown, where a touch or a key only brings the kiosk back. */
static inline bool visit_is_idle(const struct visit *visit)
{
	return !visit->is_attended || visit->state.reset_at != NEVER;
}

/* visit.c */

void visit_set_volume(struct visit *visit);

/* Goes there with no curtain, and takes over `within`. */
void visit_jump(struct visit *visit, struct destination to, struct game_bookmark within);
struct presence visit_presence(const struct visit *visit);

/* settle.c */

/* The first sets off, and arrives once the curtain has closed. */
void visit_go(struct visit *visit, struct destination to);
void visit_arrive(struct visit *visit, struct destination at);

/* Never call it from a widget, which it may destroy. */
void visit_settle(struct visit *visit);
void visit_update_chrome(struct visit *visit, moment now);

/* Draws ahead whatever the widget with this id as a target would open. */
void visit_expect_press(struct visit *visit, int id);

/* As next_view_wait_end. */
moment visit_wait_for_images(const struct visit *visit);

void visit_drop_chrome(struct visit *visit);
void visit_drop_art(struct visit *visit);

/* visitor.c */

/* As a command_handler for a visit. It only changes the state: the widget that calls it must
 * outlive the call. */
void visit_obey(void *data, int command, moment now);

/* Settles, and takes the keys that were waiting for the place to be ready. */
void visit_take_keys(struct visit *visit);
struct input_scope visit_input_scope(struct visit *visit);
