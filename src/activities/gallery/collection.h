/* What a gallery holds, in the order in which it is shown, and what is said of each work. It is the
 * gallery's art, but holds no pixels: those are loaded as they come into view. */
#pragma once

#include "activities/gallery/date.h"
#include "ui/article_text.h"

/* One picture. Two may be pieces of the same object. */
struct work {
	const struct object *object;
	const struct asset *asset;
	bool has_title; /* from the curator: a camera's name for the file is none */
	bool is_dated;  /* it has a date that can be placed */
	bool has_places;
	struct date date;
};

struct collection {
	const struct activity *activity;
	struct work *works; /* by date, then the undated, and otherwise as in the folder */
	int count;
	bool is_timeline;
};

struct collection *collection_create(const struct activity *activity);
void collection_destroy(struct collection *collection);

/* Whether it would be a timeline. Quicker than making the collection. */
bool activity_is_timeline(const struct activity *activity);

/* The first work that is this object, or has it as a place; else NO_ITEM. */
int collection_find(const struct collection *collection, const struct object *object);

/* Advises of each date that cannot be placed. */
void collection_report(const struct activity *activity, struct findings *findings);

/* Its own title, date, story, photo and credit. */
struct article_words work_words(const struct work *work, const struct ui *ui);

/* All that stands beside it. The gallery supplies a missing credit, and a gallery of one the rest.
 */
struct article_words collection_words(const struct collection *collection, int index,
				      const struct ui *ui);
