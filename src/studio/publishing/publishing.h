/* The calls between the studio and the running kiosk: publish.d.ts, visits.d.ts and /metrics. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"
#include "studio/studio.h"

/* All three must outlive it. */
struct publishing *publishing_create(const struct studio *studio, struct draft *draft,
				     struct http_server *server);
void publishing_destroy(struct publishing *publishing); /* accepts NULL */
