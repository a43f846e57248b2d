#include "studio/access/origin.h"

#include <arpa/inet.h>
#include <glib.h>

char *host_without_port(const char *host)
{
	const char *end = *host == '[' ? strchr(host, ']') : NULL;
	size_t length = end ? (size_t)(end + 1 - host) : strcspn(host, ":");
	const char *port = host + length;

	if (*port &&
	    (*port != ':' || !g_ascii_string_to_unsigned(port + 1, 10, 1, G_MAXUINT16, NULL, NULL)))
		return NULL;
	return g_ascii_strdown(host, (gssize)length - (length > 0 && host[length - 1] == '.'));
}

static bool is_address(const char *host)
{
	bool is_bracketed = *host == '[' && g_str_has_suffix(host, "]");
	g_autofree char *inside = is_bracketed ? g_strndup(host + 1, strlen(host) - 2) : NULL;
	struct in6_addr address;

	return inet_pton(inside ? AF_INET6 : AF_INET, inside ? inside : host, &address) == 1;
}

bool host_is_ours(const char *host, char *const *names)
{
	static const char *const loopback[] = {"127.0.0.1", "localhost", "[::1]", NULL};
	g_autofree char *bare = host ? host_without_port(host) : NULL;

	return bare &&
	       (g_strv_contains(loopback, bare) ||
		(names && (is_address(bare) || g_strv_contains((const char *const *)names, bare))));
}

bool provenance_is_ours(const struct provenance *from)
{
	g_autofree char *own = g_strconcat(from->scheme, "://", from->host, NULL);

	if (from->origin && g_ascii_strcasecmp(from->origin, own) != 0)
		return false;
	/* A picture's or a script's request has no Origin. And to a cookie, another port of this
	 * machine is the same site. */
	if (!from->fetch_site ||
	    g_strv_contains((const char *[]){"same-origin", "none", NULL}, from->fetch_site))
		return true;
	return from->is_front_page && g_strcmp0(from->fetch_destination, "document") == 0;
}
