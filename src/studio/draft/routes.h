/* The calls that pages/draft.d.ts describes. */
#pragma once

#include "studio/draft/change.h"
#include "studio/http/http.h"

void draft_add_routes(struct draft *draft, struct http_server *server);

/* For other features' handlers. */

void draft_refuse(struct http_request *request, const struct refusal *refusal);

/* Commits, and returns a Done for the reply, which may be added to; or refuses and returns NULL. */
struct json_object *draft_commit(struct http_request *request, struct change *change);
