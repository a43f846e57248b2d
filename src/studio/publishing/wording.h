/* The words of one of the kiosk's exhibits, in its first language, for what the counts know only by
 * name. It reads exhibit.ini and no picture. */
#pragma once

/* `which` is as in playing.h. With no kiosk or no exhibit.ini, there are no words. */
struct wording *wording_create(const char *which);
void wording_destroy(struct wording *wording);

/* `section` is such as "tides/favourite". NULL if the key is not set. */
const char *wording_value(const struct wording *wording, const char *section, const char *key);

/* The section's title, or else one made from `name`; if that is NULL, from the section's last part.
 * The caller's to g_free. */
char *wording_title(const struct wording *wording, const char *section, const char *name);
