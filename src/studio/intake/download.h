/* The whole draft as a zip file, for a backup or a stick. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"

#define BLANK_INI "[exhibit]\nformat = 1\n"

void download_zip(struct http_request *request, struct draft *draft);

/* What a download is saved as, before its ending: the request's `name`, or else the folder's. To
 * g_free. */
char *download_name(const struct http_request *request, const struct draft *draft);
