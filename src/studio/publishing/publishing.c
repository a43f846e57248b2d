#include "studio/publishing/publishing.h"

#include "kiosk/usage/summary.h"
#include "studio/publishing/kiosk_link.h"
#include "studio/publishing/metrics.h"
#include "studio/publishing/publisher.h"
#include "studio/publishing/screen.h"
#include "studio/publishing/upload.h"
#include "studio/publishing/visits.h"
#include "studio/publishing/wording.h"

#include <sys/stat.h>

enum { MOST_DAYS = 36600 };

struct publishing {
	const struct studio *studio;
	struct draft *draft;
	struct comparer *comparer;
	struct publisher *publisher;
	struct screen_camera *camera;
};

static bool plays_draft(const struct publishing *publishing)
{
	g_auto(kiosk_answer) about;
	struct stat draft;

	return kiosk_ask("about playing", -1, &about, &(struct error){0}) &&
	       stat(publishing->studio->folder, &draft) == 0 &&
	       json_integer_at(about.json, "device", 0) == (int64_t)draft.st_dev &&
	       json_integer_at(about.json, "inode", 0) == (int64_t)draft.st_ino;
}

static void get_kiosk(struct http_request *request, void *feature)
{
	const struct publishing *publishing = feature;
	struct json_object *reply = json_object_new_object();
	g_auto(kiosk_answer) answer;
	struct error error;
	bool is_up = kiosk_ask("status", -1, &answer, &error);

	json_set_bool(reply, "onKiosk", publishing->studio->is_on_kiosk);
	json_object_object_add(reply, "status", is_up ? json_object_get(answer.json) : NULL);
	json_object_object_add(reply, "publication", publisher_describe(publishing->publisher));
	if (is_up) {
		json_object_object_del(answer.json, "order");
		json_set_bool(answer.json, "playsDraft",
			      json_is_true_at(answer.json, "inPlace") && plays_draft(publishing));
	} else if (!answer.is_absent) {
		json_set_string(reply, "trouble", error.message);
	}
	http_reply_json(request, reply);
}

static void describe_exhibit(struct json_object *reply, const char *which)
{
	g_autofree char *request = g_strconcat("about ", which, NULL);
	g_auto(kiosk_answer) about;

	if (!kiosk_ask(request, -1, &about, &(struct error){0}))
		return;

	struct json_object *description = json_set_object(reply, which);
	struct wording *wording = wording_create(which);
	g_autofree char *title =
		wording_title(wording, "exhibit", json_string_at(about.json, "name"));
	int64_t installed = json_integer_at(about.json, "installed", 0);

	json_set_string(description, "title", title);
	if (installed)
		json_set_integer(description, "installed", installed);
	wording_destroy(wording);
}

static void get_exhibits(struct http_request *request, void *feature G_GNUC_UNUSED)
{
	struct json_object *reply = json_object_new_object();

	describe_exhibit(reply, "playing");
	describe_exhibit(reply, "previous");
	http_reply_json(request, reply);
}

static void get_differences(struct http_request *request, void *feature)
{
	struct error error;
	struct json_object *differences =
		comparer_describe(((struct publishing *)feature)->comparer, request, &error);

	if (differences)
		http_reply_json(request, differences);
	else
		http_refuse(request, HTTP_UNAVAILABLE, "%s", error.message);
}

static void publish(struct http_request *request, const struct publishing *publishing,
		    struct publication_plan plan)
{
	struct json_object *result = publisher_publish(publishing->publisher, plan, request);

	if (!result)
		return;

	const char *verdict = json_string_at(result, "verdict");
	bool is_refused = strcmp(verdict, "refused") == 0;

	if (!is_refused && strcmp(verdict, "failed") != 0) {
		http_reply_json(request, result);
		return;
	}
	json_set_string(result, "error",
			json_object_get_string(
				json_object_array_get_idx(json_array_at(result, "problems"), 0)));
	http_reply_json_as(request, is_refused ? HTTP_UNPROCESSABLE : HTTP_UNAVAILABLE, result);
}

static void post_draft(struct http_request *request, void *publishing)
{
	publish(request, publishing, (struct publication_plan){.what = PUBLISH_DRAFT});
}

static void post_back(struct http_request *request, void *publishing)
{
	const char *previous = json_string_at(http_json(request), "previous");

	if (!previous || strlen(previous) > PATH_MAX)
		http_refuse(request, HTTP_BAD_REQUEST, "Say which exhibit is the previous one.");
	else
		publish(request, publishing,
			(struct publication_plan){.what = PUBLISH_PREVIOUS, .previous = previous});
}

/* Whatever can be refused before the upload is. */
static void begin_zip(struct http_request *request, void *feature)
{
	const struct publishing *publishing = feature;
	g_auto(kiosk_answer) status;
	struct error error;

	if (!kiosk_ask("status", -1, &status, &error))
		http_refuse(request, HTTP_UNAVAILABLE, "%s", error.message);
	else if (!publisher_refuse_if_busy(publishing->publisher, request))
		zip_upload_begin(request, publishing->draft);
}

static void put_zip(struct http_request *request, void *publishing)
{
	char *scratch = zip_upload_take(request);

	if (scratch)
		publish(request, publishing,
			(struct publication_plan){.what = PUBLISH_UPLOAD, .scratch = scratch});
}

static void get_screen(struct http_request *request, void *publishing)
{
	screen_camera_reply(((struct publishing *)publishing)->camera, request);
}

static int days_of(const struct http_request *request)
{
	return (int)http_query_number(request, "days", 1, MOST_DAYS, 0);
}

static struct usage *read_or_refuse(struct http_request *request)
{
	struct error error;
	struct usage *usage = visits_read(days_of(request), &error);

	if (!usage)
		http_refuse(request, HTTP_UNAVAILABLE, "%s", error.message);
	return usage;
}

static void get_visits(struct http_request *request, void *feature G_GNUC_UNUSED)
{
	struct usage *usage = read_or_refuse(request);

	if (usage)
		http_reply_json(request, visits_describe(usage, days_of(request)));
	usage_destroy(usage);
}

static void get_visits_csv(struct http_request *request, void *feature G_GNUC_UNUSED)
{
	struct usage *usage = read_or_refuse(request);

	if (!usage)
		return;

	g_autoptr(GString) csv = usage_print_csv(usage);
	g_autofree char *name = g_strdup_printf("vitrine-counts-%s.csv", g_get_host_name());

	http_offer_download(request, name);
	http_reply_bytes(request, "text/csv; charset=utf-8", csv->str, csv->len);
	usage_destroy(usage);
}

static void get_metrics(struct http_request *request, void *feature G_GNUC_UNUSED)
{
	g_autoptr(GString) text = metrics_print();

	http_reply_bytes(request, METRICS_TYPE, text->str, text->len);
}

static const struct http_route routes[] = {
	{"GET", "/api/kiosk", get_kiosk, .least_caller = HTTP_TOKEN_HOLDER},
	{"GET", "/api/kiosk/exhibits", get_exhibits},
	{"GET", "/api/kiosk/screen", get_screen},
	{"GET", "/api/publish/differences", get_differences},
	{"POST", "/api/publish", post_draft},
	{"POST", "/api/publish/back", post_back},
	{"PUT", "/api/publish/zip", put_zip, .least_caller = HTTP_TOKEN_HOLDER,
	 .max_bytes = ZIP_UPLOAD_MAX_BYTES, .begin = begin_zip},
	{"POST", "/api/publish/zip", put_zip, .least_caller = HTTP_TOKEN_HOLDER,
	 .max_bytes = ZIP_UPLOAD_MAX_BYTES, .begin = begin_zip},
	{"GET", "/api/visits", get_visits},
	{"GET", "/api/visits.csv", get_visits_csv, .least_caller = HTTP_TOKEN_HOLDER},
	{"GET", "/metrics", get_metrics, .least_caller = HTTP_TOKEN_HOLDER},
	{0},
};

struct publishing *publishing_create(const struct studio *studio, struct draft *draft,
				     struct http_server *server)
{
	struct publishing *publishing = g_new(struct publishing, 1);
	struct comparer *comparer = comparer_create(studio->folder);

	*publishing = (struct publishing){.studio = studio,
					  .draft = draft,
					  .comparer = comparer,
					  .publisher = publisher_create(draft, comparer),
					  .camera = screen_camera_create()};
	http_add_routes(server, routes, publishing);
	return publishing;
}

void publishing_destroy(struct publishing *publishing)
{
	if (!publishing)
		return;
	screen_camera_destroy(publishing->camera);
	publisher_destroy(publishing->publisher);
	comparer_destroy(publishing->comparer);
	g_free(publishing);
}
