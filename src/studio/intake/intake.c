#include "studio/intake/intake.h"

#include "studio/draft/disk.h"
#include "studio/draft/routes.h"
#include "studio/draft/shared.h"
#include "studio/intake/choices.h"
#include "studio/intake/download.h"
#include "studio/intake/receipt.h"
#include "studio/intake/sheets.h"
#include "studio/intake/starts.h"
#include "studio/intake/take_in.h"
#include "studio/intake/thumbnails.h"

#include <fcntl.h>

struct intake {
	struct draft *draft;
	struct thumbnails *thumbnails;
	struct arrivals *arrivals;
};

static bool is_folder_within(const char *folder, const char *path)
{
	auto_close int top = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	auto_close int own =
		path && disk_path_is_plain(path) ? disk_open_folder(top, path, false) : -1;

	return own >= 0;
}

static const char *arrival_named_in(const struct http_request *request)
{
	return json_string_at(http_json(request), "arrival");
}

/* NULL, with a refusal, until it has been examined. A plan lasts as long as its arrival. */
static const struct arrival_plan *plan_of(struct arrival *arrival, struct http_request *request)
{
	const struct arrival_plan *plan = g_atomic_pointer_get(&arrival->plan);

	if (!plan)
		http_refuse(request, HTTP_CONFLICT, "Those files have not been examined yet.");
	return plan;
}

static void get_arrived_thumbnail(struct http_request *request, struct intake *intake)
{
	g_autoptr(staged_arrival) arrival =
		arrivals_find(intake->arrivals, request, http_query(request, "arrival"));
	const struct arrival_plan *plan = arrival ? plan_of(arrival, request) : NULL;
	const struct surveyed_file *file =
		plan ? survey_find_file(plan->seen, http_query(request, "path")) : NULL;

	if (file)
		thumbnails_reply(intake->thumbnails, request, plan->folder, file->path);
	else if (plan)
		http_refuse(request, HTTP_NOT_FOUND, "No such file has arrived.");
}

static void get_thumbnail(struct http_request *request, void *data)
{
	struct intake *intake = data;
	const char *folder = draft_folder(intake->draft);
	const char *path = http_query(request, "path");
	struct refusal refusal;

	if (http_query(request, "arrival")) {
		get_arrived_thumbnail(request, intake);
		return;
	}

	g_autofree char *file = draft_find_file(intake->draft, path, &refusal);

	if (file || is_folder_within(folder, path))
		thumbnails_reply(intake->thumbnails, request, folder,
				 file ? file + strlen(folder) + 1 : path);
	else
		draft_refuse(request, &refusal);
}

static void open_arrival(struct http_request *request, void *intake)
{
	arrivals_open(((struct intake *)intake)->arrivals, request);
}

static void begin_file(struct http_request *request, void *intake)
{
	receipt_begin(request, ((struct intake *)intake)->arrivals);
}

static void end_file(struct http_request *request, void *intake)
{
	(void)intake;
	receipt_end(request);
}

static char *languages_of(struct draft *draft)
{
	g_autoptr(folder_survey) seen = draft_survey(draft, false);

	return g_strjoinv(", ", (char **)seen->languages);
}

static void examine_arrival(struct http_request *request, void *data)
{
	struct intake *intake = data;
	g_autoptr(staged_arrival) arrival =
		arrivals_find(intake->arrivals, request, arrival_named_in(request));

	if (!arrival)
		return;

	g_autofree char *languages = languages_of(intake->draft);
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&arrival->lock);
	int64_t room = MIN(take_in_room(arrival->folder), ARRIVAL_MAX_BYTES);

	if (!arrival->is_closed)
		g_atomic_pointer_set(&arrival->plan,
				     arrival_plan_make(request, arrival->folder, room, languages));
	arrival->is_closed = true;
	if (arrival->plan) {
		http_reply_json(request, arrival_plan_describe(arrival->plan));
		return;
	}
	http_refuse(request, HTTP_GONE, "Those files could not be read. Please add them again.");
	arrivals_discard(intake->arrivals, arrival_named_in(request));
}

/* The arrival is gone by the time that a request is repeated, for want of its answer. */
static bool answer_repeat(struct http_request *request, struct change *change)
{
	struct json_object *done = change_is_repeat(change) ? draft_commit(request, change) : NULL;

	if (done)
		http_reply_json(request, done);
	return change_is_repeat(change);
}

static void accept_arrival(struct http_request *request, void *data)
{
	struct intake *intake = data;
	g_autoptr(staged_arrival) arrival = NULL; /* so that its files go once the draft is free */
	g_autoptr(draft_change) change =
		change_begin(intake->draft, json_string_at(http_json(request), "request"), "");

	if (!answer_repeat(request, change))
		arrival = arrivals_find(intake->arrivals, request, arrival_named_in(request));

	const struct arrival_plan *plan = arrival ? plan_of(arrival, request) : NULL;

	if (plan && choices_accept(request, change, plan))
		arrivals_discard(intake->arrivals, arrival_named_in(request));
}

static void discard_arrival(struct http_request *request, void *intake)
{
	arrivals_discard(((struct intake *)intake)->arrivals, arrival_named_in(request));
}

static struct draft *draft_of(const struct intake *intake)
{
	return intake->draft;
}

static void get_zip(struct http_request *request, void *intake)
{
	download_zip(request, draft_of(intake));
}

static void get_starts(struct http_request *request, void *intake)
{
	(void)intake;
	starts_list(request);
}

static void post_start(struct http_request *request, void *intake)
{
	starts_take(request, draft_of(intake));
}

static void get_sheet(struct http_request *request, void *intake)
{
	sheets_export(request, draft_of(intake));
}

static void begin_sheet(struct http_request *request, void *intake)
{
	sheets_begin_import(request, draft_of(intake));
}

static void put_sheet(struct http_request *request, void *intake)
{
	sheets_import(request, draft_of(intake));
}

static const struct http_route routes[] = {
	{"GET", "/api/thumbnail", get_thumbnail},
	{"POST", "/api/arrival", open_arrival},
	{"PUT", "/api/arrival/file", end_file, .max_bytes = ARRIVAL_MAX_FILE_BYTES,
	 .begin = begin_file},
	{"POST", "/api/arrival/examine", examine_arrival},
	{"POST", "/api/arrival/accept", accept_arrival},
	{"POST", "/api/arrival/discard", discard_arrival},
	{"GET", "/api/zip", get_zip},
	{"GET", "/api/start", get_starts},
	{"POST", "/api/start", post_start},
	{"GET", "/api/sheet", get_sheet},
	{"PUT", "/api/sheet", put_sheet, .max_bytes = SHEET_UPLOAD_MAX_BYTES, .begin = begin_sheet},
	{0},
};

struct intake *intake_create(struct draft *draft, struct http_server *server)
{
	struct intake *intake = g_new(struct intake, 1);

	*intake = (struct intake){.draft = draft,
				  .thumbnails = thumbnails_create(),
				  .arrivals = arrivals_create(draft)};
	http_add_routes(server, routes, intake);
	return intake;
}

void intake_destroy(struct intake *intake)
{
	if (!intake)
		return;
	arrivals_destroy(intake->arrivals);
	thumbnails_destroy(intake->thumbnails);
	g_free(intake);
}
