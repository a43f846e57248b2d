#include "studio/access/access.h"

#include "studio/access/origin.h"
#include "studio/access/rate_limit.h"
#include "studio/access/sessions.h"
#include "studio/http/server.h"
#include "studio/site.h"

enum { HTTPS_PORT = 443, LOGIN_MAX_BYTES = 4 << 10 };

/* Wrong passwords and wrong tokens are counted apart, so that a tool with an old token does not
 * keep the curator out. */
struct guesses {
	GMutex lock; /* one at a time: so none slips past the count, and hashes need little memory
		      */
	struct rate_limit *limit;
	const char *hash;
	bool (*matches)(const char *hash, const char *given);
};

struct access {
	const struct credentials *credentials;
	int port;
	char *cookie_name;
	struct secret secret;
	struct sessions *sessions;
	struct guesses passwords, tokens;
	struct rate_limit *strangers;
};

static void guesses_init(struct guesses *guesses, const char *hash,
			 bool (*matches)(const char *hash, const char *given))
{
	g_mutex_init(&guesses->lock);
	guesses->limit =
		rate_limit_create((struct rate){5, seconds(30)}, (struct rate){30, seconds(10)});
	guesses->hash = hash;
	guesses->matches = matches;
}

static void guesses_finish(struct guesses *guesses)
{
	rate_limit_destroy(guesses->limit);
	g_mutex_clear(&guesses->lock);
}

struct access *access_create(const struct credentials *credentials, int port)
{
	struct access *access = g_new(struct access, 1);

	*access = (struct access){
		.credentials = credentials,
		.port = port,
		/* A cookie belongs to a host, whatever the port, and two studios may share one. */
		.cookie_name = g_strdup_printf("%svitrine-%d", credentials ? "__Host-" : "", port),
		.secret = secret_make(),
		.sessions = sessions_create(),
		.strangers = rate_limit_create((struct rate){200, millis(100)},
					       (struct rate){1000, millis(20)}),
	};
	guesses_init(&access->passwords, credentials ? credentials->password_hash : NULL,
		     password_matches);
	guesses_init(&access->tokens, credentials ? credentials->token_hash : NULL, token_matches);
	return access;
}

void access_destroy(struct access *access)
{
	if (!access)
		return;
	guesses_finish(&access->passwords);
	guesses_finish(&access->tokens);
	rate_limit_destroy(access->strangers);
	sessions_destroy(access->sessions);
	g_free(access->cookie_name);
	g_free(access);
}

static char *secure_address(const struct access *access, const char *host)
{
	return access->port == HTTPS_PORT ? g_strdup_printf("https://%s/", host)
					  : g_strdup_printf("https://%s:%d/", host, access->port);
}

char *access_address(const struct access *access)
{
	if (access->credentials)
		return secure_address(access, *access->credentials->names);
	return g_strdup_printf("http://127.0.0.1:%d/?secret=%s", access->port, access->secret.text);
}

/* An empty value removes it. */
static void set_cookie(const struct access *access, struct http_request *request, const char *value)
{
	g_autofree char *cookie = g_strdup_printf(
		"%s=%s; Path=/; HttpOnly; SameSite=Strict%s%s", access->cookie_name, value,
		access->credentials ? "; Secure" : "", *value ? "" : "; Max-Age=0");

	http_add_header(request, "Set-Cookie", cookie);
}

/* Refuses the request if it must wait. */
static bool is_within(struct rate_limit *limit, struct http_request *request, const char *what)
{
	moment wait = rate_limit_wait(limit, http_peer(request), g_get_monotonic_time());

	if (wait == 0)
		return true;

	int whole_seconds = (int)((wait + seconds(1) - 1) / seconds(1));
	g_autofree char *number = g_strdup_printf("%d", whole_seconds);

	http_add_header(request, "Retry-After", number);
	http_refuse(request, HTTP_TOO_MANY_REQUESTS, "Too many %s. Try again in %s second%s.", what,
		    number, whole_seconds == 1 ? "" : "s");
	return false;
}

/* While guesses must wait, a right one is refused too, or the wait would hide nothing. */
static bool guess(struct guesses *guesses, struct http_request *request, const char *given)
{
	g_mutex_lock(&guesses->lock);

	bool may_guess = is_within(guesses->limit, request, "wrong tries");
	bool is_right = may_guess && guesses->matches(guesses->hash, given);

	if (may_guess && !is_right)
		rate_limit_count(guesses->limit, http_peer(request), g_get_monotonic_time());
	g_mutex_unlock(&guesses->lock);
	return is_right;
}

static const char *bearer_of(const struct http_request *request)
{
	static const char scheme[] = "Bearer ";
	const char *header = http_header(request, "Authorization");

	if (!header || g_ascii_strncasecmp(header, scheme, strlen(scheme)) != 0)
		return NULL;
	header += strlen(scheme);
	return header + strspn(header, " ");
}

static enum http_caller identify_on_loopback(struct access *access, struct http_request *request)
{
	const char *secret = access->secret.text;

	if (secret_matches(secret, http_cookie(request, access->cookie_name)) ||
	    secret_matches(secret, bearer_of(request)))
		return HTTP_CURATOR;
	if (!secret_matches(secret, http_query(request, "secret")))
		return HTTP_STRANGER;
	set_cookie(access, request, secret);
	return HTTP_CURATOR;
}

static enum http_caller identify_on_kiosk(struct access *access, struct http_request *request)
{
	const char *token = bearer_of(request);

	if (sessions_have(access->sessions, http_cookie(request, access->cookie_name),
			  g_get_monotonic_time()))
		return HTTP_CURATOR;
	if (token && guess(&access->tokens, request, token))
		return HTTP_TOKEN_HOLDER;
	if (token && !http_has_reply(request))
		http_refuse(request, HTTP_UNAUTHORIZED,
			    "That is not the studio_token in this kiosk's kiosk.ini.");
	return HTTP_STRANGER;
}

static bool is_front_page(const struct http_request *request)
{
	return strcmp(http_method(request), "GET") == 0 && strcmp(http_path(request), "/") == 0;
}

static bool admit_host(const struct access *access, struct http_request *request)
{
	const struct credentials *kiosk = access->credentials;

	if (host_is_ours(http_header(request, "Host"), kiosk ? kiosk->names : NULL))
		return true;
	http_refuse(request, HTTP_FORBIDDEN, "The studio does not answer to that name. %s",
		    kiosk ? "Use the address on the staff screen, or set studio_host in kiosk.ini."
			  : "Use the address that it printed.");
	return false;
}

static bool admit_origin(const struct access *access, struct http_request *request)
{
	const struct provenance from = {
		.scheme = access->credentials ? "https" : "http",
		.host = http_header(request, "Host"),
		.origin = http_header(request, "Origin"),
		.fetch_site = http_header(request, "Sec-Fetch-Site"),
		.fetch_destination = http_header(request, "Sec-Fetch-Dest"),
		.is_front_page = is_front_page(request),
	};

	if (provenance_is_ours(&from))
		return true;
	http_refuse(request, HTTP_FORBIDDEN, "Another site's page may not use the studio.");
	return false;
}

static bool admit_stranger(struct access *access, struct http_request *request)
{
	if (http_has_reply(request) || !is_within(access->strangers, request, "requests"))
		return false;
	rate_limit_count(access->strangers, http_peer(request), g_get_monotonic_time());
	return true;
}

enum http_caller access_guard(struct http_request *request, void *data)
{
	struct access *access = data;

	if (!admit_host(access, request) || !admit_origin(access, request))
		return HTTP_STRANGER;

	enum http_caller caller = access->credentials ? identify_on_kiosk(access, request)
						      : identify_on_loopback(access, request);

	if (caller == HTTP_STRANGER && admit_stranger(access, request) && is_front_page(request))
		site_reply(request, HTTP_UNAUTHORIZED,
			   access->credentials ? "/login/login.html" : "/login/locked.html");
	return caller;
}

enum http_caller access_redirect(struct http_request *request, void *data)
{
	struct access *access = data;

	if (!admit_host(access, request) || !admit_stranger(access, request))
		return HTTP_STRANGER;

	g_autofree char *host = host_without_port(http_header(request, "Host"));
	g_autofree char *address = secure_address(access, host);

	/* A tool that followed a redirect would go on sending its token in the clear. */
	if (http_header(request, "Authorization") || strcmp(http_method(request), "GET") != 0) {
		http_refuse(request, HTTP_FORBIDDEN, "Plain HTTP is not private: use %s", address);
	} else {
		http_add_header(request, "Location", address);
		http_reply_bytes_as(request, HTTP_TEMPORARY_REDIRECT, NULL, "", 0);
	}
	return HTTP_STRANGER;
}

static void get_session(struct http_request *request, void *data)
{
	const struct access *access = data;
	struct json_object *session = json_object_new_object();

	json_set_bool(session, "kiosk", access->credentials);
	json_set_string(session, "name", access->credentials ? *access->credentials->names : NULL);
	http_reply_json(request, session);
}

static void post_login(struct http_request *request, void *data)
{
	struct access *access = data;
	const char *password = json_string_at(http_json(request), "password");

	if (!password)
		http_refuse(request, HTTP_BAD_REQUEST, "Type the password.");
	else if (guess(&access->passwords, request, password))
		set_cookie(access, request,
			   sessions_begin(access->sessions, g_get_monotonic_time()).text);
	else if (!http_has_reply(request))
		http_refuse(request, HTTP_UNAUTHORIZED, "That is not this kiosk's password.");
}

static void post_logout(struct http_request *request, void *data)
{
	struct access *access = data;

	sessions_end(access->sessions, http_cookie(request, access->cookie_name));
	set_cookie(access, request, "");
}

void access_add_routes(struct access *access, struct http_server *server)
{
	static const struct http_route everywhere[] = {
		{"GET", "/api/session", get_session},
		{"POST", "/api/logout", post_logout},
		{0},
	};
	static const struct http_route on_kiosk[] = {
		{"POST", "/api/login", post_login, HTTP_STRANGER, LOGIN_MAX_BYTES},
		{0},
	};

	http_add_routes(server, everywhere, access);
	if (access->credentials)
		http_add_routes(server, on_kiosk, access);
}
