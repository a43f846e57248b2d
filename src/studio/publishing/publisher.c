#include "studio/publishing/publisher.h"

#include "base/jobs.h"
#include "studio/publishing/kiosk_link.h"
#include "studio/publishing/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOOK_MS = 100, WAIT_MS = 20, SILENT_SECONDS = 60 };

/* Shared by its thread, its requests and the publisher, and counted by reference. */
struct publication {
	struct publisher *publisher;
	int number;
	struct publication_plan plan;
	char *previous;
	char *progress, *result; /* as JSON, since json-c's objects are for one thread */
};

struct publisher {
	struct draft *draft;
	struct comparer *comparer;
	atomic_bool is_stopping;

	GMutex lock; /* also guards each publication's `progress` and `result` */
	struct publication *latest;
	pthread_t thread; /* the latest's */
};

static void publication_finish(void *data)
{
	struct publication *publication = data;

	g_free(publication->previous);
	g_free(publication->progress);
	g_free(publication->result);
}

static void publication_release(void *publication)
{
	g_atomic_rc_box_release_full(publication, publication_finish);
}

static void post(struct publication *publication, char **place, struct json_object *value)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED =
		g_mutex_locker_new(&publication->publisher->lock);

	g_free(*place);
	*place = json_to_text(value);
}

/* Each of these orders the kiosk, and leaves the order's number in `receipt`. */

static bool hand_over(const char *verb, const char *scratch, const char *name,
		      struct kiosk_answer *receipt, struct error *error)
{
	g_autofree char *request = g_strconcat(verb, " ", name, NULL);
	int folder = open(scratch, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (folder < 0)
		return error_set(error, "%s: %s", scratch, g_strerror(errno));
	if (kiosk_is_another_user())
		fchmod(folder, 0755);

	bool ordered = kiosk_ask(request, folder, receipt, error);

	close(folder);
	return ordered;
}

/* An exhibit with no title is called after its folder, so the snapshot has the draft's name. */
static char *snapshot_path(const struct publication *publication)
{
	g_autofree char *name = g_path_get_basename(draft_folder(publication->publisher->draft));

	return g_build_filename(publication->plan.scratch, name, NULL);
}

static bool order_draft(struct publication *publication, struct kiosk_answer *receipt,
			struct error *error)
{
	struct draft *draft = publication->publisher->draft;
	struct refusal refusal;

	if (!(publication->plan.scratch = draft_make_scratch(draft, &refusal))) {
		*error = refusal.error;
		return false;
	}

	g_autofree char *snapshot = snapshot_path(publication);

	return snapshot_make(draft, snapshot, kiosk_is_another_user(), error) &&
	       hand_over("publish", publication->plan.scratch, strrchr(snapshot, '/') + 1, receipt,
			 error);
}

static bool place_order(struct publication *publication, struct kiosk_answer *receipt,
			struct error *error)
{
	if (publication->plan.what == PUBLISH_DRAFT)
		return order_draft(publication, receipt, error);
	if (publication->plan.what == PUBLISH_UPLOAD)
		return hand_over("publish-wrapped", publication->plan.scratch, UPLOAD_FOLDER,
				 receipt, error);

	g_autofree char *request = g_strconcat("go-back ", publication->previous, NULL);

	return kiosk_ask(request, -1, receipt, error);
}

static bool is_same_order(const struct json_object *status, const struct json_object *receipt)
{
	return json_integer_at(status, "run", -1) == json_integer_at(receipt, "run", -2) &&
	       json_integer_at(json_object_at(status, "order"), "number", -1) ==
		       json_integer_at(receipt, "order", -2);
}

static struct json_object *result_of(const struct json_object *status)
{
	struct json_object *result = json_object_get(json_object_at(status, "order"));

	json_object_object_del(result, "number");
	json_set_string(result, "title",
			json_string_at(json_object_at(status, "exhibit"), "title"));
	json_set_bool(result, "waiting", json_is_true_at(status, "waiting"));
	return result;
}

/* A loop that is held up by the trial beside it misses a question now and then. NULL on failure. */
static struct json_object *follow(struct publication *publication,
				  const struct json_object *receipt, struct error *error)
{
	for (moment heard = clock_monotonic(); !publication->publisher->is_stopping;
	     g_usleep(millis(LOOK_MS))) {
		g_auto(kiosk_answer) status;

		if (!kiosk_ask("status", -1, &status, error)) {
			if (!status.is_absent &&
			    clock_monotonic() < heard + seconds(SILENT_SECONDS))
				continue;
		}
		if (!is_same_order(status.json, receipt))
			break;
		if (json_string_at(json_object_at(status.json, "order"), "verdict"))
			return result_of(status.json);
		post(publication, &publication->progress, json_object_at(status.json, "order"));
		heard = clock_monotonic();
	}
	error_describe(error, "The kiosk stopped before it gave its verdict. It will play the old "
			      "exhibit or the new one, whole. Publish again.");
	return NULL;
}

static struct json_object *failure_of(const struct error *error)
{
	struct json_object *result = json_object_new_object();

	json_set_string(result, "verdict", "failed");
	json_append_string(json_set_array(result, "problems"), error->message);
	json_set_array(result, "notes");
	json_set_integer(result, "more", 0);
	json_set_bool(result, "waiting", false);
	return result;
}

static void *carry_out(void *data)
{
	struct publication *publication = data;
	struct publisher *publisher = publication->publisher;
	g_auto(kiosk_answer) receipt = {.descriptor = -1};
	struct error error;

	draft_pause_checks(publisher->draft);

	g_autoptr(json_object) result = place_order(publication, &receipt, &error)
						? follow(publication, receipt.json, &error)
						: NULL;

	draft_resume_checks(publisher->draft);
	if (!result)
		result = failure_of(&error);
	if (publication->plan.what == PUBLISH_DRAFT &&
	    strcmp(json_string_at(result, "verdict"), "updated") == 0) {
		g_autofree char *snapshot = snapshot_path(publication);

		comparer_trust(publisher->comparer, snapshot);
	}
	draft_remove_scratch(publication->plan.scratch);
	post(publication, &publication->result, result);
	return NULL;
}

struct publisher *publisher_create(struct draft *draft, struct comparer *comparer)
{
	struct publisher *publisher = g_new0(struct publisher, 1);

	publisher->draft = draft;
	publisher->comparer = comparer;
	g_mutex_init(&publisher->lock);
	return publisher;
}

static void forget_latest(struct publisher *publisher)
{
	if (!publisher->latest)
		return;
	pthread_join(publisher->thread, NULL);
	g_clear_pointer(&publisher->latest, publication_release);
}

void publisher_destroy(struct publisher *publisher)
{
	if (!publisher)
		return;
	publisher->is_stopping = true;
	forget_latest(publisher);
	g_mutex_clear(&publisher->lock);
	g_free(publisher);
}

static bool refuse_if_busy(const struct publisher *publisher, struct http_request *request)
{
	bool is_busy = publisher->latest && !publisher->latest->result;

	if (is_busy)
		http_refuse(request, HTTP_CONFLICT,
			    "An exhibit is being published. Try again when that is over.");
	return is_busy;
}

bool publisher_refuse_if_busy(struct publisher *publisher, struct http_request *request)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&publisher->lock);

	return refuse_if_busy(publisher, request);
}

/* A reference for the caller, or NULL. */
static struct publication *start(struct publisher *publisher, struct publication_plan plan,
				 struct http_request *request)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&publisher->lock);

	if (refuse_if_busy(publisher, request))
		return NULL;

	struct publication *publication = g_atomic_rc_box_new(struct publication);

	*publication = (struct publication){
		.publisher = publisher,
		.number = publisher->latest ? publisher->latest->number + 1 : 1,
		.plan = plan,
		.previous = g_strdup(plan.previous)};
	forget_latest(publisher);
	publisher->latest = publication;
	if (!jobs_start_thread(&publisher->thread, carry_out, publication))
		abort();
	return g_atomic_rc_box_acquire(publication);
}

static struct json_object *parse(const char *text)
{
	return text ? json_parse_object(text, strlen(text)) : NULL;
}

static struct json_object *look_for_result(const struct publication *publication)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED =
		g_mutex_locker_new(&publication->publisher->lock);

	return parse(publication->result);
}

struct json_object *publisher_publish(struct publisher *publisher, struct publication_plan plan,
				      struct http_request *request)
{
	struct publication *publication = start(publisher, plan, request);
	struct json_object *result = NULL;

	if (!publication) {
		draft_remove_scratch(plan.scratch);
		return NULL;
	}
	while (!(result = look_for_result(publication)) &&
	       http_await(request, -1, millis(WAIT_MS)) != HTTP_ABANDONED)
		;
	publication_release(publication);
	if (!result)
		http_refuse(request, HTTP_UNAVAILABLE,
			    "The studio stopped before the kiosk's verdict.");
	return result;
}

struct json_object *publisher_describe(struct publisher *publisher)
{
	static const char *const names[] = {[PUBLISH_DRAFT] = "draft",
					    [PUBLISH_UPLOAD] = "zip",
					    [PUBLISH_PREVIOUS] = "previous"};
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&publisher->lock);
	const struct publication *latest = publisher->latest;

	if (!latest)
		return NULL;

	g_autoptr(json_object) progress = parse(latest->progress);
	const char *stage = json_string_at(progress, "stage");
	struct json_object *description = json_object_new_object();

	json_set_integer(description, "number", latest->number);
	json_set_string(description, "what", names[latest->plan.what]);
	json_set_string(description, "stage", stage ? stage : "queued");
	json_set_integer(description, "percent", json_integer_at(progress, "percent", 0));
	json_object_object_add(description, "result", parse(latest->result));
	return description;
}
