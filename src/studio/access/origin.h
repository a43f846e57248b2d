/* Tells the studio's own pages, and tools, from another site's pages in the curator's browser. */
#pragma once

#include <stdbool.h>

/* Whether a Host header, which may be NULL, means this machine. Another site can point its own name
 * here, and its pages would then count as the studio's; it cannot do that with a bare address.
 * `names` are the kiosk's, or NULL on loopback. Any port will do, as a tunnel may change it. */
bool host_is_ours(const char *host, char *const *names);

/* In small letters, with no final dot, and to g_free. NULL if the port is no number. */
char *host_without_port(const char *host);

/* The headers by which a browser says where a request comes from. Tools send none but `host`. */
struct provenance {
	const char *scheme, *host;
	const char *origin, *fetch_site, *fetch_destination;
	bool is_front_page; /* a GET of "/" */
};

/* Another site may link to the front page, and do nothing else. */
bool provenance_is_ours(const struct provenance *from);
