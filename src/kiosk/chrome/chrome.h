/* The chrome is everything on the screen but the activity. It is told the state, and builds what
 * has changed. */
#pragma once

#include "kiosk/chrome/state.h"
#include "kiosk/menu/poster_cache.h"
#include "ui/stage.h"

/* All borrowed. */
struct chrome_parts {
	struct scene *scene; /* NULL for a chrome that is offscreen */
	struct jobs *jobs;
	struct screen screen;
	struct fonts *fonts;
	struct activity_list *activities;
	struct poster_cache *posters;
	struct command_handler handler;
	struct text_watcher watcher;
};

/* It shows nothing until chrome_update. Hide the game before destroying it. */
struct chrome *chrome_create(const struct chrome_parts *parts, const struct chrome_state *state,
			     moment now);
void chrome_destroy(struct chrome *chrome); /* accepts NULL */

/* False if the choices call for a new chrome, and so for a new layout of the game. */
bool chrome_suits(const struct chrome *chrome, const struct choices *choices);

void chrome_update(struct chrome *chrome, const struct chrome_state *state, moment now);

/* Starts on the menu's pictures, whether or not the menu is up. */
void chrome_prepare_menu(struct chrome *chrome);

/* As attract_has_still. */
bool chrome_has_still(const struct chrome *chrome, const struct attraction *attraction);

/* Good while the place stays the same. */
struct stage chrome_stage(const struct chrome *chrome);

/* Shows that a finger has landed. */
void chrome_acknowledge(struct chrome *chrome, const struct contact *contact);

/* Returns whether the gesture was the chrome's or a panel's, and so not the activity's. */
bool chrome_touch(struct chrome *chrome, struct gesture *gesture);

/* Adds the widgets that can be used now, the activity's among them. */
void chrome_list_targets(const struct chrome *chrome, struct target_list *targets);

/* The same in the attract loop or the countdown, where only languages have buttons. */
void chrome_list_idle_targets(const struct chrome *chrome, struct target_list *targets);
bool chrome_is_idle_target(const struct chrome *chrome, struct point at);

/* As focus_ring_follow. */
bool chrome_show_focus(struct chrome *chrome, const struct touch_target *focused, moment now);
