/* Takes the preview's visit to whatever is being edited, keeps it there, and reports what it shows.
 * While a view is built again, the display is held, so the page goes from one whole picture to the
 * next. */
#pragma once

#include "platform/platform.h"
#include "preview/remote_display.h"

/* Makes the kiosk. NULL if the folder cannot be read. Everything is borrowed. */
struct director *director_create(const char *folder, struct platform *platform,
				 struct remote_display *display, int link, struct error *error);
void director_destroy(struct director *director); /* accepts NULL */

struct kiosk *director_kiosk(const struct director *director);

/* As follower_follow. */
void director_follow(struct director *director, char *ini, bool files_changed);

/* These wait for the latest change to the draft, which may be what brings the section or the
 * language. A NULL `section` is the attract loop, and `key` is as for visit_show_section. */
void director_show(struct director *director, const char *section, const char *key);
void director_set_language(struct director *director, const char *language);

/* Someone is playing, so an edit no longer leads back to what was last asked for. */
void director_let_go(struct director *director);

/* The screen is about to change. */
void director_hold(struct director *director);

/* Call it after anything that may change what is shown. */
void director_report_soon(struct director *director);
