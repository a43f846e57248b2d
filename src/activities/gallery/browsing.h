/* Where a visitor is in a gallery. It holds no pixels, so it outlasts the view. */
#pragma once

#include "activities/gallery/collection.h"
#include "activities/shell.h"
#include "ui/camera.h"

struct browsing {
	struct shell *shell;
	bool has_begun;

	int first_in_view; /* the work at which the wall stands */
	struct article_place introduction;

	int open;  /* the work that is shown large, or NO_ITEM */
	int place; /* the index of the object on it whose story is told, or NO_ITEM */
	enum { FILM_IS_DUE, FILM_PLAYS, FILM_IS_STOPPED } film; /* if the work is one */
	struct camera camera;
	struct article_place story;
	bool is_upside_down; /* the story faces the far side of a table */
};

/* A target's id is a work's index on the wall, and a place's object's index on an open work. These
 * lie beyond both. */
enum { PHOTO_ID = 2 * MAX_FILES, FIRST_YEAR_ID };

enum { Z_PICTURES = Z_GAME, Z_MARKERS = Z_GAME + 10, Z_WORDS = Z_GAME + 20, Z_TOOLS = Z_GAME + 30 };

static inline const struct collection *browsing_collection(const struct browsing *browsing)
{
	return browsing->shell->art;
}
