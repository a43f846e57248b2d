/* Small copies of pictures, films and activities. A child makes each, and the cache keeps it. Only
 * pixels that we have encoded are ever sent, so nothing of a curator's can run as script. */
#pragma once

#include "studio/http/http.h"

struct thumbnails *thumbnails_create(void);
void thumbnails_destroy(struct thumbnails *thumbnails);

/* `path` is a file or an activity's folder, and is known to lie within `folder`. The request's
 * `size` is the longer side. */
void thumbnails_reply(struct thumbnails *thumbnails, struct http_request *request,
		      const char *folder, const char *path);
