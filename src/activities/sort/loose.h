/* A sort that is made of separate pictures: items above, and bins within reach below. */
#pragma once

#include "activities/sort/art.h"

bool loose_load(struct sort_art *art, const struct art_request *request, struct error *error);
bool loose_poster(const struct activity *activity, struct size room, struct bitmap *poster,
		  struct error *error);
