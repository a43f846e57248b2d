#include "studio/preview/routes.h"

#include "studio/preview/relay.h"
#include "studio/subprocess.h"

/* A board has memory for one beside its kiosk. */
enum { MOST_ON_A_KIOSK = 1, MOST_ELSEWHERE = 4 };

enum { MOST_ID_BYTES = 64, MOST_BODY_BYTES = 64 << 10, BACKDROP_SECONDS = 120 };

struct preview_routes {
	struct draft *draft;
	guint most;
	GMutex lock;
	GQueue streams; /* the oldest first */
	GMutex one_backdrop;
};

struct preview_stream {
	struct preview_routes *routes;
	char *id;
	struct relay *relay;
};

/* Only the studio speaks for the draft. */
static const char *take_orders(struct http_request *request)
{
	const char *orders = json_string_at(http_json(request), "orders");
	const char *id = json_string_at(http_json(request), "id");

	if (id && strlen(id) <= MOST_ID_BYTES && orders &&
	    (!*orders || g_str_has_suffix(orders, "\n")) &&
	    !g_regex_match_simple("(^|\n)draft|[^ -~\n]", orders, G_REGEX_CASELESS | G_REGEX_RAW,
				  0))
		return orders;
	http_refuse(request, HTTP_BAD_REQUEST,
		    "Expected the preview's id, and its orders in lines.");
	return NULL;
}

static void end_stream(void *data)
{
	struct preview_stream *stream = data;

	g_mutex_lock(&stream->routes->lock);
	g_queue_remove(&stream->routes->streams, stream);
	g_mutex_unlock(&stream->routes->lock);
	relay_destroy(stream->relay);
	g_free(stream->id);
	g_free(stream);
}

static ssize_t read_stream(struct http_request *request, char *buffer, size_t room)
{
	return relay_read(((struct preview_stream *)http_kept(request))->relay, request, buffer,
			  room);
}

static bool make_room(struct preview_routes *routes, struct http_request *request)
{
	if (routes->streams.length < routes->most)
		return true;
	if (!json_is_true_at(http_json(request), "take")) {
		http_refuse(request, HTTP_CONFLICT,
			    "The preview is playing in another tab, or on another computer.");
		return false;
	}
	relay_hang_up(((struct preview_stream *)g_queue_pop_head(&routes->streams))->relay);
	return true;
}

static void add_stream(struct preview_routes *routes, struct http_request *request,
		       const char *orders)
{
	struct error error;
	struct relay *relay = relay_create(draft_folder(routes->draft), &error);

	if (!relay) {
		http_refuse(request, HTTP_UNAVAILABLE, "The preview cannot start: %s.",
			    error.message);
		return;
	}

	struct preview_stream *stream = g_new(struct preview_stream, 1);

	*stream = (struct preview_stream){.routes = routes,
					  .id = g_strdup(json_string_at(http_json(request), "id")),
					  .relay = relay};
	g_queue_push_tail(&routes->streams, stream);
	relay_send(relay, orders);
	http_keep(request, stream, end_stream);
	http_reply_stream(request, "application/octet-stream", read_stream);
}

/* With the draft held, each change is either on the disk for the child or still to be told. */
static void start_stream(struct http_request *request, void *feature)
{
	struct preview_routes *routes = feature;
	const char *orders = take_orders(request);

	if (!orders)
		return;
	draft_hold(routes->draft);
	g_mutex_lock(&routes->lock);
	if (make_room(routes, request))
		add_stream(routes, request, orders);
	g_mutex_unlock(&routes->lock);
	draft_release(routes->draft);
}

static void pass_orders(struct http_request *request, void *feature)
{
	struct preview_routes *routes = feature;
	const char *orders = take_orders(request);
	const struct preview_stream *found = NULL;

	if (!orders)
		return;
	g_mutex_lock(&routes->lock);
	for (const GList *link = routes->streams.head; link; link = link->next)
		if (strcmp(((struct preview_stream *)link->data)->id,
			   json_string_at(http_json(request), "id")) == 0)
			found = link->data;
	if (!found)
		http_refuse(request, HTTP_GONE, "That preview has ended.");
	else if (!relay_send(found->relay, orders))
		http_refuse(request, HTTP_TOO_MANY_REQUESTS, "The preview is not keeping up.");
	g_mutex_unlock(&routes->lock);
}

static void send_backdrop(struct http_request *request, void *feature)
{
	struct preview_routes *routes = feature;
	const char *section = http_query(request, "section");
	g_autofree char *option = g_strconcat("--backdrop=", section, NULL);
	struct subprocess_result result;
	struct error error;

	if (!section || !*section) {
		http_refuse(request, HTTP_BAD_REQUEST, "The section is missing.");
		return;
	}
	g_mutex_lock(&routes->one_backdrop);

	bool has_run = subprocess_run(
		(const char *[]){"preview", option, draft_folder(routes->draft), NULL},
		seconds(BACKDROP_SECONDS), request, &result, &error);

	g_mutex_unlock(&routes->one_backdrop);
	if (has_run && result.status == 0)
		http_reply_bytes(request, "image/jpeg", result.output->str, result.output->len);
	else
		http_refuse(request, HTTP_UNPROCESSABLE, "The picture cannot be shown. %s",
			    has_run ? g_strstrip(result.errors->str) : error.message);
	subprocess_result_finish(&result);
}

static void on_news(void *data, const struct draft_news *news)
{
	struct preview_routes *routes = data;

	g_mutex_lock(&routes->lock);
	for (const GList *link = routes->streams.head; link; link = link->next)
		relay_send_draft(((struct preview_stream *)link->data)->relay, news->ini,
				 news->files_changed);
	g_mutex_unlock(&routes->lock);
}

struct preview_routes *preview_routes_create(const struct studio *studio,
					     struct http_server *server, struct draft *draft)
{
	static const struct http_route table[] = {
		{"POST", "/api/preview/stream", start_stream, .max_bytes = MOST_BODY_BYTES},
		{"POST", "/api/preview/orders", pass_orders, .max_bytes = MOST_BODY_BYTES},
		{"GET", "/api/preview/backdrop", send_backdrop},
		{0},
	};
	struct preview_routes *routes = g_new0(struct preview_routes, 1);

	routes->draft = draft;
	routes->most = studio->is_on_kiosk ? MOST_ON_A_KIOSK : MOST_ELSEWHERE;
	g_mutex_init(&routes->lock);
	g_mutex_init(&routes->one_backdrop);
	draft_listen(draft, on_news, routes);
	http_add_routes(server, table, routes);
	return routes;
}

void preview_routes_destroy(struct preview_routes *routes)
{
	if (!routes)
		return;
	draft_listen(routes->draft, NULL, NULL);
	g_mutex_clear(&routes->lock);
	g_mutex_clear(&routes->one_backdrop);
	g_free(routes);
}
