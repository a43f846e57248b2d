/* Gives the kiosk one order at a time, and follows it on a thread of its own, so that a publication
 * carries on when its tab is closed. Any thread may call these. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"
#include "studio/publishing/difference.h"

struct publication_plan {
	enum { PUBLISH_DRAFT, PUBLISH_UPLOAD, PUBLISH_PREVIOUS } what;
	/* For an upload: one of the draft's, in which UPLOAD_FOLDER holds the zip file. It is taken
	 * over. */
	char *scratch;
	const char *previous; /* as the kiosk's status names it */
};

#define UPLOAD_FOLDER "exhibit"

/* Both arguments are borrowed. */
struct publisher *publisher_create(struct draft *draft, struct comparer *comparer);
void publisher_destroy(struct publisher *publisher); /* accepts NULL */

/* Starts it, and waits for its Result, as publish.d.ts has that. NULL, and the request is refused,
 * if another is under way or the caller has gone. */
struct json_object *publisher_publish(struct publisher *publisher, struct publication_plan plan,
				      struct http_request *request);

/* True, and the request is refused, if one is under way. */
bool publisher_refuse_if_busy(struct publisher *publisher, struct http_request *request);

/* The latest Publication, or NULL if there has been none. */
struct json_object *publisher_describe(struct publisher *publisher);
