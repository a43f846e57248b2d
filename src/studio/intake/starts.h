/* Starting points: nothing, the bundled exhibit, or what is playing. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"

void starts_list(struct http_request *request);
void starts_take(struct http_request *request, struct draft *draft);
