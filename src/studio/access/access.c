#include "studio/access/access.h"

#include "studio/access/secret.h"
#include "studio/http/server.h"

struct access {
	int port;
	struct secret secret;
	char *cookie_name;
};

struct access *access_create(int port)
{
	struct access *access = g_new(struct access, 1);

	*access = (struct access){port, secret_make(), g_strdup_printf("vitrine-%d", port)};
	return access;
}

void access_destroy(struct access *access)
{
	g_free(access->cookie_name);
	g_free(access);
}

char *access_address(const struct access *access)
{
	return g_strdup_printf("http://127.0.0.1:%d/?secret=%s", access->port, access->secret.text);
}

enum http_caller access_guard(struct http_request *request, void *data)
{
	struct access *access = data;

	if (secret_matches(access->secret.text, http_cookie(request, access->cookie_name)))
		return HTTP_CURATOR;
	if (!secret_matches(access->secret.text, http_query(request, "secret")))
		return HTTP_STRANGER;

	g_autofree char *cookie = g_strdup_printf("%s=%s; Path=/; HttpOnly; SameSite=Strict",
						  access->cookie_name, access->secret.text);

	http_add_header(request, "Set-Cookie", cookie);
	return HTTP_CURATOR;
}
