#include "studio/intake/sheets.h"

#include "exhibit/names.h"
#include "sheet/import_report.h"
#include "studio/draft/disk.h"
#include "studio/draft/filenames.h"
#include "studio/draft/routes.h"
#include "studio/intake/download.h"
#include "studio/intake/take_in.h"
#include "studio/publishing/snapshot.h"
#include "studio/subprocess.h"
#include "update/copy.h"

#include <fcntl.h>

enum { EXPORT_SECONDS = 300, ATTEMPTS = 3, MOST_OLD_VALUES = 200 };

struct sheet_job {
	char *scratch;
	char *path; /* of the sheet */
	int file;
};

static void job_destroy(void *data)
{
	struct sheet_job *job = data;

	disk_close(&job->file);
	draft_remove_scratch(job->scratch);
	g_free(job->path);
	g_free(job);
}

/* The request keeps it. NULL after a refusal. */
static struct sheet_job *job_create(struct http_request *request, struct draft *draft,
				    const char *name)
{
	struct sheet_job *job = g_new(struct sheet_job, 1);
	g_autofree char *safe = filename_make_safe(name);
	struct refusal refusal;

	*job = (struct sheet_job){.scratch = draft_make_scratch(draft, &refusal), .file = -1};
	http_keep(request, job, job_destroy);
	if (!job->scratch) {
		draft_refuse(request, &refusal);
		return NULL;
	}
	job->path = g_build_filename(job->scratch, safe, NULL);
	return job;
}

static void send_export(struct http_request *request, const struct sheet_job *job,
			const char *const *arguments)
{
	struct subprocess_result result;
	struct error error;
	int file;

	if (!subprocess_run(arguments, seconds(EXPORT_SECONDS), request, &result, &error)) {
		http_refuse(request, HTTP_SERVER_ERROR, "No sheet was made. %s.", error.message);
	} else if (result.status && !take_in_room(job->scratch)) {
		http_refuse_errno(request, ENOSPC, "make the sheet");
	} else if (result.status) {
		const char *last = strrchr(g_strchomp(result.errors->str), '\n');

		http_refuse(request, HTTP_UNPROCESSABLE, "No sheet was made. %s.",
			    last ? last + 1 : result.errors->str);
	} else if ((file = open(job->path, O_RDONLY | O_CLOEXEC)) < 0) {
		http_refuse_errno(request, errno, "read the sheet");
	} else {
		http_offer_download(request, disk_name_of(job->path));
		http_reply_file(request, file, job->path);
	}
	subprocess_result_finish(&result);
}

void sheets_export(struct http_request *request, struct draft *draft)
{
	bool is_csv = g_strcmp0(http_query(request, "format"), "csv") == 0;
	const char *language = http_query(request, "language");
	g_autofree char *option =
		language && *language ? g_strconcat("--language=", language, NULL) : NULL;
	g_autofree char *stem = download_name(request, draft);
	g_autofree char *name = g_strconcat(stem, is_csv ? ".csv" : ".xlsx", NULL);
	const struct sheet_job *job = job_create(request, draft, name);

	if (job)
		send_export(request, job,
			    (const char *[]){"sheet", "export", draft_folder(draft), job->path,
					     option, NULL});
}

void sheets_begin_import(struct http_request *request, struct draft *draft)
{
	const char *name = http_query(request, "name");
	struct sheet_job *job = job_create(request, draft, name ? name : "The sheet");

	if (!job || !take_in_admits(request, job->scratch, http_body_length(request)))
		return;
	job->file = open(job->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	if (job->file < 0)
		http_refuse_errno(request, errno, "save the sheet");
	else
		http_save_body(request, job->file);
}

/* The snapshot has the folder's name, which is the title of an exhibit that has no other. */
static GVariant *try_import(struct http_request *request, struct draft *draft)
{
	const struct sheet_job *job = http_kept(request);
	const char *into = http_query(request, "into");
	g_autofree char *room = g_build_filename(job->scratch, ".snapshot", NULL);
	g_autofree char *snapshot = g_build_filename(room, disk_name_of(draft_folder(draft)), NULL);
	struct error error;

	folder_remove(room);
	if ((g_mkdir_with_parents(room, 0777) == 0 || blame_disk(&error)) &&
	    snapshot_make(draft, snapshot, false, &error))
		return take_in_run(
			request,
			(const char *[]){"take-in", "sheet", snapshot, job->path, into ? into : "",
					 http_query_number(request, "skip", 0, 1, 0) ? "matched"
										     : "all",
					 NULL},
			IMPORT_REPORT);
	http_refuse(request, HTTP_CONFLICT, "Nothing was imported. %s.", error.message);
	return NULL;
}

static void set_lines(struct json_object *object, const char *key, const char *const *lines,
		      int most)
{
	struct json_object *array = json_set_array(object, key);

	for (; *lines && json_count(array) < most; lines++)
		if (**lines)
			json_append_string(array, *lines);
}

/* Returns whether it has errors. */
static bool describe_report(struct json_object *about, GVariant *report)
{
	g_autofree const char **errors = NULL;
	g_autofree const char **advice = NULL;
	g_autofree const char **languages = NULL;
	const char *old_values;
	int added, replaced, unmatched;

	g_variant_get(report, "(@ay@ay^a&s^a&siii^a&s&s)", NULL, NULL, &errors, &advice, &added,
		      &replaced, &unmatched, &languages, &old_values);

	g_auto(GStrv) before = g_strsplit(old_values, "\n", -1);

	set_lines(about, "errors", errors, INT_MAX);
	set_lines(about, "advice", advice, INT_MAX);
	set_lines(about, "languages", languages, INT_MAX);
	set_lines(about, "before", (const char **)before, MOST_OLD_VALUES);
	json_set_integer(about, "added", added);
	json_set_integer(about, "replaced", replaced);
	json_set_integer(about, "unmatched", unmatched);
	return *errors;
}

static bool refuse_mistakes(struct http_request *request, GVariant *report)
{
	g_autoptr(json_object) about = json_object_new_object();

	if (!describe_report(about, report))
		return false;
	json_set_string(about, "error", "Nothing was imported.");
	http_reply_json_as(request, HTTP_UNPROCESSABLE, g_steal_pointer(&about));
	return true;
}

/* Gives no reply if exhibit.ini has been edited since the snapshot. */
static void commit_import(struct http_request *request, struct draft *draft, GVariant *report)
{
	const struct sheet_job *job = http_kept(request);
	g_autofree char *label = g_strdup_printf("Import “%s”", disk_name_of(job->path));
	g_autoptr(draft_change) change = change_begin(draft, http_query(request, "request"), label);
	g_autofree char *now = change_ini(change);
	const char *into = http_query(request, "into");
	const char *before, *after;

	g_variant_get_child(report, 0, "^&ay", &before);
	g_variant_get_child(report, 1, "^&ay", &after);
	if (!g_str_equal(now, before))
		return;
	change_set_ini(change, after);
	change_set_subject(change, into ? into : "exhibit");

	struct json_object *done = draft_commit(request, change);

	if (done) {
		describe_report(done, report);
		http_reply_json(request, done);
	}
}

void sheets_import(struct http_request *request, struct draft *draft)
{
	for (int i = 0; i < ATTEMPTS && !http_has_reply(request); i++) {
		g_autoptr(GVariant) report = try_import(request, draft);

		if (report && !refuse_mistakes(request, report))
			commit_import(request, draft, report);
	}
	if (!http_has_reply(request))
		http_refuse(
			request, HTTP_CONFLICT,
			"Nothing was imported, since the exhibit kept changing meanwhile. Try again.");
}
