/* What part each of the curator's pictures plays in a sort. Reads no pixels. */
#pragma once

#include "activities/layered/keys.h"

enum sort_form {
	SORT_LOOSE,   /* separate pictures, which the game lays out */
	SORT_SHADOWS, /* layers: each object belongs on its shadow, where it was painted */
	SORT_PAINTED, /* layers with `bins`: items and bins start where they were painted */
};

enum sort_form sort_form_of(const struct activity *activity);

/* For each object, whether it is a folder of items or is named by some `bins`. Free it. */
bool *sort_find_bins(const struct activity *activity);

/* Of a picture that is no bin's. */
bool sort_is_backdrop(const struct piece *piece);

/* As in an activity_kind. */
extern const struct key sort_keys[], sort_object_keys[];
bool sort_is_loose(const struct activity *as_layers, const bool *piece_is_folder);
bool sort_check(const struct activity *activity, struct error *error);
