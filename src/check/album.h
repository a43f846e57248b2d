/* The pictures of a report, kept small as JPEG. */
#pragma once

#include "exhibit/exhibit.h"

#include <glib.h>

/* So that a browser can still open the page. Screens are kept regardless. */
enum { MAX_DETAILS = 1500 };

enum shot_kind { SHOT_SCREEN, SHOT_TOUCHES, SHOT_DETAIL };

struct shot_caption {
	const struct activity *activity; /* NULL for a screen outside the games */
	enum shot_kind kind;
	const char *title;
	const char *language; /* or NULL */
};

struct shot {
	struct shot_caption caption;
	struct size size;
	GBytes *jpeg;
};

struct album {
	GArray *shots; /* struct shot */
	int details, details_left_out;
};

struct album *album_create(void);
void album_destroy(struct album *album); /* accepts NULL */

/* The size at which a picture of the screen is kept. */
struct size album_size(struct size screen, enum shot_kind kind);

/* Copies the picture and the title. Returns the shot's number, which counts from 1, or 0 if it
 * was left out. */
int album_add(struct album *album, const struct bitmap *picture,
	      const struct shot_caption *caption);

/* The first shot of this activity and language, with this title if there is one such; or 0. */
int album_find(const struct album *album, const struct shot_caption *wanted);

static inline const struct shot *album_shot(const struct album *album, int number)
{
	return &g_array_index(album->shots, struct shot, number - 1);
}
