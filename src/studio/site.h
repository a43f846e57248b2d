/* Serves the studio's own pages: "/" is pages/index.html, and "/x/y.js" is pages/x/y.js. */
#pragma once

#include "studio/http/http.h"

void site_add_routes(struct http_server *server);

/* `path` is as in an address. */
void site_reply(struct http_request *request, enum http_status status, const char *path);
