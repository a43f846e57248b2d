/* How the draft differs from the exhibit that plays.
 *
 * Files of one size are compared byte for byte, but only once: those that were found the same are
 * remembered, with both their times, in a file of the studio's own. */
#pragma once

#include "studio/http/http.h"

struct comparer *comparer_create(const char *draft_folder);
void comparer_destroy(struct comparer *comparer); /* accepts NULL */

/* Differences, as publish.d.ts has them. It gives up if `request` is abandoned. NULL on failure. */
struct json_object *comparer_describe(struct comparer *comparer, const struct http_request *request,
				      struct error *error);

/* The exhibit that plays has just been copied from this snapshot, so nothing need be read. */
void comparer_trust(struct comparer *comparer, const char *snapshot);
