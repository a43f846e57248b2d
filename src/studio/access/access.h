/* Who gets in: on loopback, whoever has the secret; on a kiosk, the password or the token. */
#pragma once

#include "platform/credentials.h"
#include "studio/http/http.h"

/* `credentials` are borrowed, and NULL on loopback. */
struct access *access_create(const struct credentials *credentials, int port);
void access_destroy(struct access *access);

/* What to open in a browser. The caller's to g_free. */
char *access_address(const struct access *access);

/* Logging in and out. */
void access_add_routes(struct access *access, struct http_server *server);

/* These are http_guards, for the studio and for a kiosk's plain HTTP, which only redirects.
 * `data` is the access. */
enum http_caller access_guard(struct http_request *request, void *data);
enum http_caller access_redirect(struct http_request *request, void *data);
