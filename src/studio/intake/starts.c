#include "studio/intake/starts.h"

#include "exhibit/bundled.h"
#include "studio/draft/keys.h"
#include "studio/draft/routes.h"
#include "studio/intake/download.h"
#include "studio/intake/take_in.h"
#include "studio/publishing/playing.h"
#include "update/copy.h"

void starts_list(struct http_request *request)
{
	struct json_object *starts = json_object_new_object();
	g_autofree char *bundled = bundled_exhibit();

	json_set_bool(starts, "bundled", g_file_test(bundled, G_FILE_TEST_IS_DIR));
	json_set_bool(starts, "playing", playing_is_available());
	http_reply_json(request, starts);
}

static bool is_wanted(void *request, const char *stage, double done)
{
	(void)stage;
	(void)done;
	return !http_is_abandoned(request);
}

/* Each makes the folder `to`. */

static bool make_nothing(struct http_request *request, const char *to, struct error *error)
{
	const char *title = json_string_at(http_json(request), "title");
	g_autoptr(ini_editor) editor = ini_editor_create(BLANK_INI, keys_dialect());
	g_autofree char *path = g_build_filename(to, INI_NAME, NULL);

	if (title && *title)
		ini_editor_set(editor, (struct ini_address){"exhibit", "title"}, title);

	g_autofree char *text = ini_editor_text(editor, error);

	return text && ((g_mkdir_with_parents(to, 0777) == 0 &&
			 g_file_set_contents(path, text, -1, NULL)) ||
			blame_disk(error));
}

static bool copy_bundled(struct http_request *request, const char *to, struct error *error)
{
	g_autofree char *folder = bundled_exhibit();
	struct tree tree;
	bool copied = tree_init(&tree, folder, error) &&
		      copy_make(&tree, to, &(struct observer){is_wanted, request}, error);

	tree_finish(&tree);
	return copied;
}

static bool copy_playing(struct http_request *request, const char *to, struct error *error)
{
	return playing_copy(to, &(struct observer){is_wanted, request}, error);
}

static const struct starting_point {
	const char *name, *label;
	bool (*make)(struct http_request *request, const char *to, struct error *error);
} points[] = {
	{"nothing", "Start from nothing", make_nothing},
	{"bundled", "Start from the sample", copy_bundled},
	{"playing", "Start from what is playing", copy_playing},
	{0},
};

static void start(struct http_request *request, struct draft *draft,
		  const struct starting_point *point, const char *scratch)
{
	g_autofree char *folder = g_build_filename(scratch, "exhibit", NULL);
	struct error error;

	if (!point->make(request, folder, &error)) {
		if (take_in_room(scratch))
			http_refuse(request, HTTP_CONFLICT, "Nothing was changed: %s",
				    error.message);
		else
			http_refuse_errno(request, ENOSPC, "copy that exhibit");
		return;
	}

	g_autoptr(draft_change) change =
		change_begin(draft, json_string_at(http_json(request), "request"), point->label);

	change_replace_all(change, folder);
	change_set_subject(change, "exhibit");

	struct json_object *done = draft_commit(request, change);

	if (done)
		http_reply_json(request, done);
}

void starts_take(struct http_request *request, struct draft *draft)
{
	const struct starting_point *point = points;
	struct refusal refusal;

	while (point->name &&
	       g_strcmp0(point->name, json_string_at(http_json(request), "from")) != 0)
		point++;

	char *scratch = point->name ? draft_make_scratch(draft, &refusal) : NULL;

	if (!point->name)
		http_refuse(request, HTTP_BAD_REQUEST, "There is no such starting point.");
	else if (!scratch)
		draft_refuse(request, &refusal);
	else
		start(request, draft, point, scratch);
	draft_remove_scratch(scratch);
}
