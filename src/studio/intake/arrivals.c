#include "studio/intake/arrivals.h"

#include "studio/draft/routes.h"
#include "studio/intake/plan.h"
#include "studio/intake/take_in.h"

#include <sys/stat.h>

/* An exhibit that was dropped without its folder, and has no title, is called after this. */
#define FOLDER_NAME "upload"

enum { ABANDONED_SECONDS = 2 * 60 * 60 };

struct arrivals {
	struct draft *draft;
	GMutex lock;
	GHashTable *by_name;
};

static void arrival_finish(void *data)
{
	struct arrival *arrival = data;

	arrival_plan_destroy(arrival->plan);
	draft_remove_scratch(arrival->scratch);
	g_free(arrival->folder);
	g_mutex_clear(&arrival->lock);
}

void arrival_unref(struct arrival *arrival)
{
	g_atomic_rc_box_release_full(arrival, arrival_finish);
}

static void release(void *arrival)
{
	arrival_unref(arrival);
}

struct arrivals *arrivals_create(struct draft *draft)
{
	struct arrivals *arrivals = g_new0(struct arrivals, 1);

	arrivals->draft = draft;
	arrivals->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release);
	g_mutex_init(&arrivals->lock);
	return arrivals;
}

void arrivals_destroy(struct arrivals *arrivals)
{
	g_hash_table_unref(arrivals->by_name);
	g_mutex_clear(&arrivals->lock);
	g_free(arrivals);
}

bool arrival_admits(struct http_request *request, int64_t files, int64_t bytes)
{
	if (files > MAX_FILES)
		http_refuse(request, HTTP_TOO_LARGE,
			    "That is too many files: an exhibit holds at most %d.", MAX_FILES);
	else if (bytes > ARRIVAL_MAX_BYTES)
		http_refuse(request, HTTP_TOO_LARGE,
			    "That is too much: add at most %d GiB at a time.",
			    (int)(ARRIVAL_MAX_BYTES >> 30));
	return !http_has_reply(request);
}

/* Needs the lock. Returns whether there was one to end. */
static bool end_stalest(struct arrivals *arrivals)
{
	moment oldest = g_hash_table_size(arrivals->by_name) >= MAX_ARRIVALS
				? NEVER
				: g_get_monotonic_time() - seconds(ABANDONED_SECONDS);
	void *name, *arrival, *stalest = NULL;
	GHashTableIter all;

	g_hash_table_iter_init(&all, arrivals->by_name);
	while (g_hash_table_iter_next(&all, &name, &arrival))
		if (((struct arrival *)arrival)->used_at < oldest) {
			oldest = ((struct arrival *)arrival)->used_at;
			stalest = name;
		}
	return stalest && g_hash_table_remove(arrivals->by_name, stalest);
}

static struct arrival *arrival_create(struct draft *draft, struct refusal *refusal)
{
	char *scratch = draft_make_scratch(draft, refusal);

	if (!scratch)
		return NULL;

	g_autoptr(staged_arrival) arrival = g_atomic_rc_box_new0(struct arrival);

	g_mutex_init(&arrival->lock);
	arrival->scratch = scratch;
	arrival->folder = g_build_filename(scratch, FOLDER_NAME, NULL);
	arrival->used_at = g_get_monotonic_time();
	if (mkdir(arrival->folder, 0777) == 0)
		return g_steal_pointer(&arrival);
	refusal_describe_errno(refusal, "Cannot write in the exhibit's folder");
	return NULL;
}

void arrivals_open(struct arrivals *arrivals, struct http_request *request)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&arrivals->lock);
	int64_t bytes = json_integer_at(http_json(request), "bytes", 0);
	struct refusal refusal;

	if (!arrival_admits(request, json_integer_at(http_json(request), "files", 0), bytes))
		return;
	while (end_stalest(arrivals))
		continue;
	if (!take_in_admits(request, draft_folder(arrivals->draft), bytes))
		return;

	struct arrival *arrival = arrival_create(arrivals->draft, &refusal);

	if (!arrival) {
		draft_refuse(request, &refusal);
		return;
	}

	struct json_object *answer = json_object_new_object();
	char *name = g_uuid_string_random();

	g_hash_table_insert(arrivals->by_name, name, arrival);
	json_set_string(answer, "arrival", name);
	http_reply_json(request, answer);
}

struct arrival *arrivals_find(struct arrivals *arrivals, struct http_request *request,
			      const char *name)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&arrivals->lock);
	struct arrival *arrival = name ? g_hash_table_lookup(arrivals->by_name, name) : NULL;

	if (!arrival) {
		http_refuse(request, HTTP_GONE,
			    "The studio no longer has those files. Please add them again.");
		return NULL;
	}
	arrival->used_at = g_get_monotonic_time();
	return g_atomic_rc_box_acquire(arrival);
}

void arrivals_discard(struct arrivals *arrivals, const char *name)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&arrivals->lock);

	if (name)
		g_hash_table_remove(arrivals->by_name, name);
}
