/* The screenshots for the report, scaled down and stored as JPEG. */
#pragma once

#include "exhibit/exhibit.h"

#include <glib.h>

/* The limit on SCREENSHOT_DETAIL shots, so that a browser can open the page. Other kinds have
 * none. */
enum { MAX_DETAILS = 1500 };

enum screenshot_kind { SCREENSHOT_SCREEN, SCREENSHOT_TOUCHES, SCREENSHOT_DETAIL };

struct screenshot_caption {
	const struct activity *activity; /* NULL for a screen outside the games */
	enum screenshot_kind kind;
	const char *title;
	const char *language; /* or NULL */
};

struct screenshot {
	struct screenshot_caption caption;
	struct size size;
	GBytes *jpeg;
};

struct screenshots {
	GArray *shots; /* struct screenshot */
	int details, details_left_out;
};

struct screenshots *screenshots_create(void);
void screenshots_destroy(struct screenshots *screenshots); /* accepts NULL */

/* The size at which a picture of the screen is kept. */
struct size screenshot_size(struct size screen, enum screenshot_kind kind);

/* Copies the picture and the title. Returns the shot's number, which counts from 1, or 0 if it
 * was left out. */
int screenshots_add(struct screenshots *screenshots, const struct bitmap *picture,
		    const struct screenshot_caption *caption);

/* The first shot of this activity and language, with this title if there is one such; or 0. */
int screenshots_find(const struct screenshots *screenshots,
		     const struct screenshot_caption *wanted);

static inline const struct screenshot *screenshots_at(const struct screenshots *screenshots,
						      int number)
{
	return &g_array_index(screenshots->shots, struct screenshot, number - 1);
}
