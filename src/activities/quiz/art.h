/* What a quiz knows before it is played. Its pictures load only with their questions. */
#pragma once

#include "activities/activity.h"

/* The art is the GPtrArray of questions_of. */
void *quiz_art_load(const struct art_request *request, struct error *error);
void quiz_art_unload(void *art);

/* Its first picture; empty if it has none. */
bool quiz_poster(const struct exhibit *exhibit, const struct activity *activity, struct size room,
		 struct bitmap *poster, struct error *error);

/* A quiz that is all polls asks for opinions. */
const char *quiz_invitation(const struct activity *activity);

void quiz_report(const struct activity *activity, struct findings *findings);
bool quiz_check(const struct activity *activity, struct error *error);
