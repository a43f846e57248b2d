#include "studio/intake/receipt.h"

#include "exhibit/names.h"
#include "studio/draft/disk.h"
#include "studio/intake/take_in.h"
#include "update/filenames.h"
#include "update/source.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

/* A name needs room for a number and a suffix, and a path for the menus that it may go into. */
enum { MAX_NAME_BYTES = 230, MAX_PATH_BYTES = 1000, MAX_STEPS = SOURCE_MAX_DEPTH - 2 };

struct receipt {
	struct arrival *arrival;
	char *path; /* NULL for junk, which is passed over */
	char *partial;
	int file;
};

static void receipt_destroy(void *data)
{
	struct receipt *receipt = data;

	disk_close(&receipt->file);
	if (receipt->partial)
		unlink(receipt->partial);
	arrival_unref(receipt->arrival);
	g_free(receipt->partial);
	g_free(receipt->path);
	g_free(receipt);
}

static const char *path_objection(const char *path, char **steps)
{
	if (!*path)
		return "The file has no name.";
	if (strlen(path) > MAX_PATH_BYTES || g_strv_length(steps) > MAX_STEPS)
		return "Folders lie too deep here. Move their files up.";
	for (char **step = steps; *step; step++) {
		if ((!**step && step[1]) || g_str_equal(*step, "..") || g_str_equal(*step, "."))
			return "That name leads out of the folder.";
		if (strlen(*step) > MAX_NAME_BYTES)
			return "That name is too long. Shorten it.";
	}
	return NULL;
}

static bool is_junk(char **steps)
{
	for (char **step = steps; *step; step++)
		if (name_is_junk(*step) ||
		    (step[1] ? **step == '.' : filename_is_key(*step) || filename_is_report(*step)))
			return true;
	return false;
}

static bool take_path(struct receipt *receipt, struct http_request *request)
{
	const char *given = http_query(request, "path");
	g_autofree char *path = g_strdelimit(g_strdup(given ? given : ""), "\\", '-');
	g_auto(GStrv) steps = g_strsplit(path, "/", -1);
	const char *objection = path_objection(path, steps);

	if (objection)
		http_refuse(request, HTTP_BAD_REQUEST, "%s", objection);
	else if (!is_junk(steps))
		receipt->path = g_steal_pointer(&path);
	return receipt->path;
}

/* Needs the arrival's lock. */
static bool has_place(const struct arrival *arrival, struct http_request *request)
{
	int64_t length = http_body_length(request);

	if (length < 0)
		http_refuse(request, HTTP_BAD_REQUEST, "An upload must say how long it is.");
	else if (arrival->is_closed)
		http_refuse(request, HTTP_CONFLICT, "This batch takes no more files.");
	return arrival_admits(request, arrival->files + 1, arrival->bytes + length);
}

void receipt_begin(struct http_request *request, struct arrivals *arrivals)
{
	struct arrival *arrival = arrivals_find(arrivals, request, http_query(request, "arrival"));

	if (!arrival)
		return;

	struct receipt *receipt = g_new(struct receipt, 1);
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&arrival->lock);

	*receipt = (struct receipt){.arrival = arrival, .file = -1};
	http_keep(request, receipt, receipt_destroy);
	if (!take_path(receipt, request) || !has_place(arrival, request) ||
	    !take_in_admits(request, arrival->scratch, http_body_length(request)))
		return;
	receipt->partial = g_build_filename(arrival->scratch, "XXXXXX", NULL);
	receipt->file = g_mkstemp_full(receipt->partial, O_WRONLY | O_CLOEXEC, 0666);
	if (receipt->file >= 0) {
		http_save_body(request, receipt->file);
		return;
	}
	http_refuse_errno(request, errno, "save the file");
	g_clear_pointer(&receipt->partial, g_free);
}

static bool put_in_place(struct receipt *receipt)
{
	g_autofree char *path = g_build_filename(receipt->arrival->folder, receipt->path, NULL);
	g_autofree char *folder = g_path_get_dirname(path);

	if (g_mkdir_with_parents(folder, 0777) != 0)
		return false;
	if (g_str_has_suffix(path, "/"))
		return true;
	if (rename(receipt->partial, path) != 0)
		return false;
	g_clear_pointer(&receipt->partial, g_free);
	return true;
}

void receipt_end(struct http_request *request)
{
	struct receipt *receipt = http_kept(request);
	struct arrival *arrival = receipt->arrival;

	if (!receipt->path)
		return;
	/* Now, so that the step which adds it need not hold up edits while the disk catches up. */
	if (fsync(receipt->file) != 0) {
		http_refuse_errno(request, errno, "save the file");
		return;
	}

	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&arrival->lock);

	if (!has_place(arrival, request))
		return;
	if (put_in_place(receipt)) {
		arrival->files++;
		arrival->bytes += http_body_received(request);
	} else if (errno == ENOTDIR || errno == EISDIR) {
		http_refuse(request, HTTP_CONFLICT, "A file and a folder have the same name.");
	} else {
		http_refuse_errno(request, errno, "save the file");
	}
}
