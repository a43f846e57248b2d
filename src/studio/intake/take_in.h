/* What all that comes in shares: the room for it, and the child that reads it. */
#pragma once

#include "studio/http/http.h"

/* The bytes that may still be written in a folder. A little is spared, so that edits are saved. */
int64_t take_in_room(const char *folder);

/* These two refuse the request if they fail. */

bool take_in_admits(struct http_request *request, const char *folder, int64_t bytes);

/* Runs `vitrine take-in ...`, and returns its answer, which is of `type`. */
GVariant *take_in_run(struct http_request *request, const char *const *arguments, const char *type);
