/* The preview's calls, which pages/preview/preview.d.ts describes. Each page that shows one has a
 * child of its own, for as long as it reads the stream. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"
#include "studio/studio.h"

/* It becomes the draft's listener. Destroy it before the draft. */
struct preview_routes *preview_routes_create(const struct studio *studio,
					     struct http_server *server, struct draft *draft);
void preview_routes_destroy(struct preview_routes *routes); /* accepts NULL */
