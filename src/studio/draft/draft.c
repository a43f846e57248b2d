#include "studio/draft/draft.h"

#include "exhibit/names.h"
#include "studio/draft/shared.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#define SCRATCH_NAME "scratch"

enum { MAX_CHECKED_FINDINGS = 1000 };

/* Some network shares have no locks, and are none the worse for one curator. */
static bool take_folder(struct draft *draft, const char *folder, struct error *error)
{
	draft->folder = realpath(folder, NULL);
	draft->top = draft->folder ? open(draft->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
	if (draft->top < 0)
		return error_set(error, "%s: %s", folder, g_strerror(errno));
	return flock(draft->top, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
	       error_set(error, "%s: another studio has this folder open: use that one, or stop it",
			 folder);
}

static bool open_history(struct draft *draft, struct error *error)
{
	struct refusal refusal;

	draft->ini = (struct saved_ini){.folder = draft->folder, .top = draft->top};
	saved_ini_read(&draft->ini);
	draft->history = step_history_open(&draft->ini, &refusal);
	if (!draft->history)
		return error_set(error, "%s: %s", draft->folder, refusal.error.message);

	auto_close int own = disk_open_folder(draft->top, STUDIO_FOLDER, false);

	disk_remove_tree(own, SCRATCH_NAME);
	return true;
}

struct draft *draft_open(const char *folder, struct error *error)
{
	struct draft *draft = g_new0(struct draft, 1);

	findings_init(&draft->checked, MAX_CHECKED_FINDINGS);
	if (!take_folder(draft, folder, error) || !open_history(draft, error)) {
		draft_close(draft);
		return NULL;
	}
	draft->fingerprint = disk_fingerprint(draft->top, INI_NAME);
	draft_advance(draft, NULL, EXTENT_FILES);
	/* From the clock, so that a page that outlives the studio sees each of them change. */
	draft->serial = draft->outline_revision = draft->findings_revision = draft->revision;
	draft->watcher = g_thread_new("watcher", draft_watch, draft);
	draft->checker = g_thread_new("checker", draft_check, draft);
	return draft;
}

void draft_close(struct draft *draft)
{
	if (!draft)
		return;
	g_mutex_lock(&draft->lock);
	draft->is_closing = true;
	draft_announce(draft);
	g_mutex_unlock(&draft->lock);
	if (draft->watcher) {
		g_thread_join(draft->watcher);
		g_thread_join(draft->checker);
	}
	findings_finish(&draft->checked);
	survey_unref(draft->survey);
	step_history_close(draft->history);
	document_destroy(draft->document);
	saved_ini_finish(&draft->ini);
	disk_close(&draft->top);
	free(draft->folder);
	g_free(draft);
}

const char *draft_folder(const struct draft *draft)
{
	return draft->folder;
}

int64_t draft_hold(struct draft *draft)
{
	g_mutex_lock(&draft->lock);
	draft_look_at_ini(draft);
	draft_look_at_files(draft);
	return draft->revision;
}

void draft_release(struct draft *draft)
{
	g_mutex_unlock(&draft->lock);
}

int64_t draft_revision(struct draft *draft)
{
	DRAFT_LOCKED(draft);

	draft_look_at_ini(draft);
	return draft->revision;
}

char *draft_make_scratch(struct draft *draft, struct refusal *refusal)
{
	auto_close int all = disk_open_folder(draft->top, STUDIO_FOLDER "/" SCRATCH_NAME, true);
	g_autofree char *path =
		g_build_filename(draft->folder, STUDIO_FOLDER, SCRATCH_NAME, "XXXXXX", NULL);

	if (all >= 0 && g_mkdtemp_full(path, 0777))
		return g_steal_pointer(&path);
	refusal_describe_errno(refusal, "Cannot write in the exhibit's folder");
	return NULL;
}

void draft_remove_scratch(char *scratch)
{
	if (scratch)
		disk_remove_tree(AT_FDCWD, scratch);
	g_free(scratch);
}

/* A browser gets U+FFFD for the bytes of a name that are not UTF-8. */
static char *path_on_disk(struct draft *draft, const char *path)
{
	if (!strstr(path, "\ufffd"))
		return g_strdup(path);

	g_autoptr(folder_survey) seen = draft_survey(draft, false);
	const struct surveyed_file *file = survey_find_file(seen, path);

	return g_strdup(file ? file->path : path);
}

char *draft_find_file(struct draft *draft, const char *path, struct refusal *refusal)
{
	g_autofree char *own = path && disk_path_is_plain(path) ? path_on_disk(draft, path) : NULL;
	g_autofree char *whole = own ? g_build_filename(draft->folder, own, NULL) : NULL;
	g_autofree char *real = whole ? realpath(whole, NULL) : NULL;

	if (real && disk_path_is_within(real, draft->folder) &&
	    g_file_test(real, G_FILE_TEST_IS_REGULAR) &&
	    disk_path_is_plain(real + strlen(draft->folder) + 1))
		return g_steal_pointer(&real);

	g_autofree char *shown = name_excerpt(path ? path : "");

	(void)refusal_set(refusal, REFUSED_MISSING, "The exhibit has no file “%s”.", shown);
	return NULL;
}

void draft_listen(struct draft *draft, draft_listener *listener, void *data)
{
	DRAFT_LOCKED(draft);

	draft->listener = listener;
	draft->listener_data = data;
}

void draft_pause_checks(struct draft *draft)
{
	DRAFT_LOCKED(draft);

	draft->check_pauses++;
}

void draft_resume_checks(struct draft *draft)
{
	DRAFT_LOCKED(draft);

	draft->check_pauses--;
	g_cond_broadcast(&draft->changed);
}
