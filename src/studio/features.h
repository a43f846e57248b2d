/* The list of what the studio can do. */
#pragma once

#include "studio/http/http.h"
#include "studio/studio.h"

/* Adds each feature's routes to a server that has not started. NULL on failure. */
struct features *features_create(const struct studio *studio, struct http_server *server,
				 struct error *error);

/* For when the server has stopped, so that no handler is running. */
void features_destroy(struct features *features);
