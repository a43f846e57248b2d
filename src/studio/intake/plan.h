/* What has arrived, as the kiosk's own reader sees it. It never changes. */
#pragma once

#include "studio/draft/survey.h"
#include "studio/http/http.h"

struct arrival_plan {
	char *folder; /* that was read */
	char *ini;
	bool is_exhibit, has_ini;
	struct survey *seen;
	GVariant *words;     /* CONTENTS_WORDS, or NULL */
	GPtrArray *left_out; /* sentences */
	/* Companions go by another file's name, as subtitles and sources do. */
	GHashTable *companions; /* an array of them, by that file */
	GHashTable *endings;    /* what follows the name, such as ".fr.srt", by companion */
};

/* Changes `folder`, as update/unpacking.h says. Pictures' words are read in `languages`, which is a
 * value for that key. NULL after a refusal. */
struct arrival_plan *arrival_plan_make(struct http_request *request, const char *folder,
				       int64_t room, const char *languages);
void arrival_plan_destroy(struct arrival_plan *plan); /* accepts NULL */

/* The files and folders that a curator chooses about. The array is the caller's. */
GPtrArray *arrival_plan_items(const struct arrival_plan *plan);

/* The pictures and films that an item is or holds. The array is the caller's. */
GPtrArray *arrival_plan_members(const struct arrival_plan *plan, const struct surveyed_file *item);

/* NULL if the item cannot play. */
const struct activity_kind *arrival_plan_kind(const struct surveyed_file *item);

/* Whether the item could be an activity of that kind. */
bool arrival_plan_suits(const struct surveyed_file *item, const struct activity_kind *kind);

/* A Plan of pages/intake/intake.d.ts. */
struct json_object *arrival_plan_describe(const struct arrival_plan *plan);
