/* Takes a kiosk straight to each of its screens, as `vitrine check` must. Call these between two
 * turns of the loop, while there is a screen. Pictures then arrive as they do for a visitor. */
#pragma once

#include "kiosk/kiosk.h"
#include "kiosk/visit/play.h"

enum kiosk_page { PAGE_ATTRACT, PAGE_MENU, PAGE_LANGUAGES, PAGE_ACCESS, PAGE_COUNTDOWN };

/* As the buttons do, so it lasts until a reset. `language` counts among the exhibit's. */
void kiosk_set_style(struct kiosk *kiosk, int language, bool large_text);

/* `index` counts the pages of the menu, and is otherwise 0. False if there is no such page. The
 * last three lie over the menu or the open game; showing another page takes them away. */
bool kiosk_show_page(struct kiosk *kiosk, enum kiosk_page page, int index);

/* As a script's `open`, but a failure does not end the run. */
bool kiosk_open(struct kiosk *kiosk, const struct activity *activity, struct error *error);

/* As a touch does, puts off the countdown. */
void kiosk_attend(struct kiosk *kiosk);

/* Both are good until the next turn of the loop. */
struct play *kiosk_play(struct kiosk *kiosk);
struct ui *kiosk_ui(struct kiosk *kiosk);
