/* Everything on the screen but the game. It is told the outlook, and builds what has changed. */
#pragma once

#include "games/game.h"
#include "kiosk/focus.h"
#include "kiosk/gallery.h"
#include "kiosk/outlook.h"

/* All borrowed. */
struct shell_parts {
	struct scene *scene;
	struct screen screen;
	struct fonts *fonts;
	const struct roster *roster;
	struct gallery *gallery;
	struct commander commander;
	struct text_watcher watcher;
};

/* It shows nothing until shell_update. Hide the game before destroying it. */
struct shell *shell_create(const struct shell_parts *parts, const struct outlook *outlook,
			   moment now);
void shell_destroy(struct shell *shell); /* accepts NULL */

/* False if the choices call for a new shell, and so for a new layout of the game. */
bool shell_suits(const struct shell *shell, const struct choices *choices);

void shell_update(struct shell *shell, const struct outlook *outlook, moment now);

/* Starts on the menu's pictures, whether or not the menu is up. */
void shell_prepare_menu(struct shell *shell);

/* Good while the place stays the same. */
struct stage shell_stage(const struct shell *shell);

/* Shows that a finger has landed. */
void shell_acknowledge(struct shell *shell, const struct contact *contact);

/* Returns whether the contact was the shell's or a panel's, and so not the game's. */
bool shell_touch(struct shell *shell, const struct contact *contact);

/* Adds the widgets that the focus may rest on. */
void shell_add_stops(const struct shell *shell, struct stops *stops);

/* `focused` is NULL while there is no focus to show. */
moment shell_advance(struct shell *shell, const struct stop *focused, moment now);
