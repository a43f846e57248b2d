/* The parts of a request that the HTTP library leaves as text. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct http_target {
	char *path;
	GHashTable *query;
};

/* False unless it is a path and a query that decode to UTF-8 with no NUL. Finish it either way. */
bool http_target_parse(struct http_target *target, const char *text);
void http_target_finish(struct http_target *target);

struct http_range {
	int64_t start, length;
};

/* False unless the header, which may be NULL, asks for one range; the whole is then sent. The
 * length is 0 if that range lies outside the `size` bytes. */
bool http_range_parse(struct http_range *range, const char *header, int64_t size);
