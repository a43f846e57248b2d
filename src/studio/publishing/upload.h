/* The body of the call that publishes a zip, on its way to a scratch folder. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"

#define ZIP_UPLOAD_MAX_BYTES ((int64_t)64 << 30)

/* For a route's `begin`. It may refuse the request. */
void zip_upload_begin(struct http_request *request, struct draft *draft);

/* For its `handle`: the scratch folder, as a publication_plan takes it. NULL, and the request is
 * refused, if the body is no zip file. */
char *zip_upload_take(struct http_request *request);
