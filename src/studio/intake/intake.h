/* All that comes into the draft or goes out of it: the calls that pages/intake/intake.d.ts
 * describes. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"

struct intake *intake_create(struct draft *draft, struct http_server *server);
void intake_destroy(struct intake *intake); /* accepts NULL */
