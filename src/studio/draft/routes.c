#include "studio/draft/routes.h"

#include "input/words.h"
#include "studio/draft/descriptions.h"
#include "studio/draft/operations.h"

#include <inttypes.h>

enum {
	LONG_POLL_SECONDS = 25,
	GLANCE_MS = 250,
	WATCHED_SECONDS = 10, /* after a page's last call */
	MAX_EDITS = 1000,
};

static enum http_status status_of(const struct refusal *refusal)
{
	static const enum http_status statuses[] = {[REFUSED_INVALID] = HTTP_BAD_REQUEST,
						    [REFUSED_MISSING] = HTTP_NOT_FOUND,
						    [REFUSED_CONFLICT] = HTTP_CONFLICT,
						    [REFUSED_DISK_FULL] = HTTP_INSUFFICIENT_STORAGE,
						    [REFUSED_BY_SYSTEM] = HTTP_SERVER_ERROR};

	return statuses[refusal->cause];
}

/* Takes `body`, which may say more. */
static void refuse_with(struct http_request *request, const struct refusal *refusal,
			struct json_object *body)
{
	json_set_string(body, "error", refusal->error.message);
	http_reply_json_as(request, status_of(refusal), body);
}

void draft_refuse(struct http_request *request, const struct refusal *refusal)
{
	refuse_with(request, refusal, json_object_new_object());
}

static struct json_object *describe_done(const struct change *change)
{
	struct json_object *done = json_object_new_object();

	json_object_object_add(done, "state", describe_state(change->draft));
	json_set_string(done, "section", *change_subject(change) ? change_subject(change) : NULL);
	return done;
}

struct json_object *draft_commit(struct http_request *request, struct change *change)
{
	struct refusal refusal;

	if (change_commit(change, &refusal))
		return describe_done(change);
	draft_refuse(request, &refusal);
	return NULL;
}

static void commit_and_reply(struct http_request *request, struct change *change)
{
	struct json_object *done = draft_commit(request, change);

	if (done)
		http_reply_json(request, done);
}

static const char *string_in(const struct http_request *request, const char *name)
{
	return json_string_at(http_json(request), name);
}

static struct change *begin(struct http_request *request, struct draft *draft)
{
	return change_begin(draft, string_in(request, "request"), "");
}

/* Needs the lock. */
static void keep_watching(struct draft *draft)
{
	moment now = g_get_monotonic_time();

	if (now > draft->watched_until)
		g_cond_broadcast(&draft->changed);
	draft->watched_until = now + seconds(WATCHED_SECONDS);
}

/* Of the folder as it is now, whoever changed it. */
static struct survey *look_afresh(struct draft *draft)
{
	draft_hold(draft);
	draft_release(draft);
	return draft_survey(draft, true);
}

static void get_schema(struct http_request *request, void *draft)
{
	(void)draft;
	http_reply_json(request, describe_schema());
}

/* The reader may only have lacked memory for a moment. */
static void doubt_failed_survey(struct draft *draft)
{
	DRAFT_LOCKED(draft);

	if (draft->survey && draft->survey->problem)
		draft_advance(draft, g_steal_pointer(&draft->document), EXTENT_SHAPE);
}

static void get_outline(struct http_request *request, void *data)
{
	struct draft *draft = data;

	doubt_failed_survey(draft);
	survey_unref(look_afresh(draft));
	g_mutex_lock(&draft->lock);

	/* Taken together, so that the state's `outline` is this very one's. */
	g_autoptr(folder_survey) seen = survey_ref(draft->survey);
	struct json_object *state = describe_state(draft);
	g_autofree char *problem = g_strdup(draft->ini.problem);

	g_mutex_unlock(&draft->lock);

	struct json_object *outline = describe_outline(seen);

	json_object_object_add(outline, "state", state);
	json_set_string(outline, "problem", problem);
	http_reply_json(request, outline);
}

static void get_files(struct http_request *request, void *draft)
{
	g_autoptr(folder_survey) seen = look_afresh(draft);

	http_reply_json(request, describe_files(seen));
}

static const struct part *find_or_refuse(struct http_request *request, const struct survey *seen,
					 const char *section)
{
	const struct part *part = survey_find(seen, section);

	if (!part)
		http_refuse(
			request, HTTP_NOT_FOUND,
			"That is not in the exhibit. It may have been renamed or deleted elsewhere.");
	return part;
}

static void get_section(struct http_request *request, void *data)
{
	struct draft *draft = data;

	survey_unref(draft_survey(draft, false));

	DRAFT_LOCKED(draft);

	draft_survey_now(draft, draft->shape_revision);

	const struct part *part =
		find_or_refuse(request, draft->survey, http_query(request, "name"));
	struct json_object *section =
		part ? describe_section(draft->survey, draft->document, part) : NULL;

	if (!section)
		return;
	json_set_integer(section, "revision", draft->revision);
	http_reply_json(request, section);
}

/* NULL if there are none, or after a refusal. */
static GVariant *read_words(struct http_request *request, struct draft *draft, const char *section)
{
	g_autoptr(folder_survey) seen = draft_survey(draft, false);
	const struct part *part = find_or_refuse(request, seen, section);

	if (!part || !(part->picture || part->type == PART_EXHIBIT))
		return NULL;

	g_autoptr(GMutexLocker) turn G_GNUC_UNUSED = g_mutex_locker_new(&draft->words_lock);
	struct error error;

	if (http_is_abandoned(request))
		return NULL;
	g_mutex_lock(&draft->lock);

	g_autofree char *ini = g_strdup(draft->ini.text);

	g_mutex_unlock(&draft->lock);

	GVariant *words = survey_words(draft->folder, ini, part->section, &error);

	if (!words)
		http_refuse(request, HTTP_SERVER_ERROR,
			    "The pictures’ own words cannot be read: %s.", error.message);
	return words;
}

static void get_suggestions(struct http_request *request, void *draft)
{
	g_autoptr(GVariant) words = read_words(request, draft, http_query(request, "section"));

	http_reply_json(request, describe_words(words));
}

static void post_suggestions(struct http_request *request, void *draft)
{
	g_autoptr(GVariant) words = read_words(request, draft, string_in(request, "section"));

	if (http_has_reply(request))
		return;

	g_autoptr(draft_change) change = begin(request, draft);

	if (words)
		operation_accept_words(change, string_in(request, "section"), words);
	commit_and_reply(request, change);
}

static void get_findings(struct http_request *request, void *data)
{
	struct draft *draft = data;

	survey_unref(look_afresh(draft));

	DRAFT_LOCKED(draft);

	keep_watching(draft);
	http_reply_json(request, describe_findings(draft));
}

static bool read_screen(const struct json_object *body, struct checked_screen *screen,
			struct error *error)
{
	g_autofree char *size =
		g_strdup_printf("%" PRId64 "x%" PRId64, json_integer_at(body, "width", 0),
				json_integer_at(body, "height", 0));
	double inches = json_number_at(body, "diagonal", 0);
	char text[G_ASCII_DTOSTR_BUF_SIZE];

	screen->is_table = json_is_true_at(body, "table");
	return word_size(size, &screen->size, error) &&
	       (inches == 0 || word_diagonal(g_ascii_formatd(text, sizeof text, "%.2f", inches),
					     &screen->diagonal, error));
}

static void post_screen(struct http_request *request, void *data)
{
	struct draft *draft = data;
	struct checked_screen screen = {0};
	struct error error;

	if (!read_screen(http_json(request), &screen, &error)) {
		http_refuse(request, HTTP_BAD_REQUEST, "That is no screen: %s.", error.message);
		return;
	}

	DRAFT_LOCKED(draft);

	if (!checked_screens_equal(screen, draft->screen)) {
		draft->screen = screen;
		draft->checked_revision = 0;
		draft->findings_revision++;
		draft_announce(draft);
	}
	http_reply_json(request, describe_state(draft));
}

static void get_changes(struct http_request *request, void *data)
{
	struct draft *draft = data;
	int64_t after = http_query_number(request, "after", 0, INT64_MAX, 0);
	moment end = g_get_monotonic_time() + seconds(LONG_POLL_SECONDS);
	DRAFT_LOCKED(draft);

	keep_watching(draft);
	while (draft->serial == after && g_get_monotonic_time() < end &&
	       !http_is_abandoned(request)) {
		g_cond_wait_until(&draft->changed, &draft->lock,
				  g_get_monotonic_time() + millis(GLANCE_MS));
		keep_watching(draft);
	}
	http_reply_json(request, describe_state(draft));
}

static void get_history(struct http_request *request, void *data)
{
	struct draft *draft = data;
	DRAFT_LOCKED(draft);

	http_reply_json(request, describe_history(draft));
}

static struct value_edit read_edit(const struct json_object *object)
{
	return (struct value_edit){json_string_at(object, "section"), json_string_at(object, "key"),
				   json_string_at(object, "language"),
				   json_string_at(object, "value"), json_string_at(object, "was")};
}

static void refuse_edit(struct http_request *request, const struct change *change,
			struct value_edit edit, const char *rival)
{
	struct json_object *body = json_object_new_object();
	struct json_object *conflict = json_set_object(body, "conflict");

	json_set_string(conflict, "section", edit.section);
	json_set_string(conflict, "key", edit.key);
	json_set_string(conflict, "language", edit.language ? edit.language : "");
	json_set_string(conflict, "value", rival);
	refuse_with(request, &change->refusal, body);
}

static void post_edit(struct http_request *request, void *draft)
{
	struct json_object *edits = json_array_at(http_json(request), "edits");
	int count = json_count(edits);
	g_autoptr(draft_change) change = begin(request, draft);
	g_autofree char *problem = NULL;

	if (!edits || count > MAX_EDITS)
		change_refuse(change, REFUSED_INVALID, "Send a list of up to %d edits.", MAX_EDITS);
	for (int i = 0; i < count && !change_is_over(change); i++) {
		struct value_edit edit = read_edit(json_object_array_get_idx(edits, (size_t)i));
		struct edit_outcome outcome =
			operation_edit(change, edit, count == 1 ? string_in(request, "tab") : NULL);

		if (outcome.rival)
			refuse_edit(request, change, edit, outcome.rival);
		problem = problem ? problem : g_steal_pointer(&outcome.problem);
		g_free(outcome.problem);
		g_free(outcome.rival);
	}

	struct json_object *done = draft_commit(request, change);

	if (done) {
		json_set_string(done, "problem", problem);
		http_reply_json(request, done);
	}
}

static void post_add(struct http_request *request, void *draft)
{
	struct json_object *given = json_object_at(http_json(request), "values");
	g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
	const struct addition addition = {string_in(request, "type"), string_in(request, "parent"),
					  string_in(request, "kind"), string_in(request, "name"),
					  values};
	g_autoptr(draft_change) change = begin(request, draft);

	for (struct lh_entry *entry = given ? lh_table_head(json_object_get_object(given)) : NULL;
	     entry; entry = lh_entry_next(entry))
		g_hash_table_insert(values, lh_entry_k(entry),
				    (char *)json_string_at(given, lh_entry_k(entry)));
	operation_add(change, &addition);
	commit_and_reply(request, change);
}

static void post_rename(struct http_request *request, void *draft)
{
	g_autoptr(draft_change) change = begin(request, draft);

	if (string_in(request, "path"))
		operation_rename_file(change, string_in(request, "path"),
				      string_in(request, "name"));
	else
		operation_rename(change, string_in(request, "section"), string_in(request, "name"));
	commit_and_reply(request, change);
}

static void post_kind(struct http_request *request, void *draft)
{
	g_autoptr(draft_change) change = begin(request, draft);

	operation_change_kind(change, string_in(request, "section"), string_in(request, "kind"));
	commit_and_reply(request, change);
}

/* Ends with NULL. The array is the caller's. What is no string names nothing. */
static const char **strings_in(const struct http_request *request, const char *name)
{
	struct json_object *array = json_array_at(http_json(request), name);
	const char **strings = g_new0(const char *, (gsize)json_count(array) + 1);

	for (int i = 0; i < json_count(array); i++) {
		struct json_object *item = json_object_array_get_idx(array, (size_t)i);

		strings[i] = json_object_is_type(item, json_type_string)
				     ? json_object_get_string(item)
				     : "/";
	}
	return strings;
}

static void post_move(struct http_request *request, void *draft)
{
	g_autofree const char **several = strings_in(request, "sections");
	const char *section = string_in(request, "section");
	const char *one[] = {section ? section : "/", NULL};
	g_autoptr(draft_change) change = begin(request, draft);

	operation_move(change, *several ? several : one, string_in(request, "parent"),
		       string_in(request, "before"));
	commit_and_reply(request, change);
}

static void post_delete(struct http_request *request, void *draft)
{
	g_autofree const char **sections = strings_in(request, "sections");
	g_autofree const char **paths = strings_in(request, "paths");
	g_autoptr(draft_change) change = begin(request, draft);

	operation_delete(change, sections, paths);
	commit_and_reply(request, change);
}

static void turn(struct http_request *request, struct draft *draft, enum change_side side)
{
	struct turn_request wanted = {.side = side,
				      .id = json_integer_at(http_json(request), "step", 0),
				      .skips = json_is_true_at(http_json(request), "skip")};
	g_autoptr(draft_change) change = begin(request, draft);
	struct refusal refusal;

	if (change_turn(change, &wanted, &refusal)) {
		http_reply_json(request, describe_done(change));
		return;
	}

	struct json_object *body = json_object_new_object();

	if (wanted.is_blocked)
		json_set_bool(body, "blocked", true);
	refuse_with(request, &refusal, body);
}

static void post_undo(struct http_request *request, void *draft)
{
	turn(request, draft, SIDE_BEFORE);
}

static void post_redo(struct http_request *request, void *draft)
{
	turn(request, draft, SIDE_AFTER);
}

static void post_forget(struct http_request *request, void *draft)
{
	g_autoptr(draft_change) change = begin(request, draft);
	struct refusal refusal;

	if (change_forget_history(change, &refusal))
		http_reply_json(request, describe_done(change));
	else
		draft_refuse(request, &refusal);
}

void draft_add_routes(struct draft *draft, struct http_server *server)
{
	static const struct http_route routes[] = {
		{"GET", "/api/schema", get_schema},
		{"GET", "/api/outline", get_outline},
		{"GET", "/api/files", get_files},
		{"GET", "/api/section", get_section},
		{"GET", "/api/suggestions", get_suggestions},
		{"GET", "/api/findings", get_findings},
		{"GET", "/api/changes", get_changes},
		{"GET", "/api/history", get_history},
		{"POST", "/api/edit", post_edit},
		{"POST", "/api/add", post_add},
		{"POST", "/api/rename", post_rename},
		{"POST", "/api/move", post_move},
		{"POST", "/api/kind", post_kind},
		{"POST", "/api/delete", post_delete},
		{"POST", "/api/suggestions", post_suggestions},
		{"POST", "/api/undo", post_undo},
		{"POST", "/api/redo", post_redo},
		{"POST", "/api/history/forget", post_forget},
		{"POST", "/api/findings/screen", post_screen},
		{0},
	};

	http_add_routes(server, routes, draft);
}
