/* Everything on the screen but the game. It is told the state, and builds what has changed. */
#pragma once

#include "activities/activity.h"
#include "kiosk/chrome/state.h"
#include "kiosk/menu/poster_cache.h"
#include "kiosk/visit/focus.h"

/* All borrowed. */
struct chrome_parts {
	struct scene *scene;
	struct screen screen;
	struct fonts *fonts;
	const struct activity_list *activities;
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

/* Good while the place stays the same. */
struct stage chrome_stage(const struct chrome *chrome);

/* Shows that a finger has landed. */
void chrome_acknowledge(struct chrome *chrome, const struct contact *contact);

/* Returns whether the contact was the chrome's or a panel's, and so not the game's. */
bool chrome_touch(struct chrome *chrome, const struct contact *contact);

/* Adds the widgets that the focus may rest on. */
void chrome_add_stops(const struct chrome *chrome, struct stops *stops);

/* `focused` is NULL while there is no focus to show. */
moment chrome_advance(struct chrome *chrome, const struct stop *focused, moment now);
