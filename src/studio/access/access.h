/* Who gets in. */
#pragma once

#include "studio/http/http.h"

struct access *access_create(int port);
void access_destroy(struct access *access);

/* The caller's to g_free. */
char *access_address(const struct access *access);

/* An http_guard. */
enum http_caller access_guard(struct http_request *request, void *access);
