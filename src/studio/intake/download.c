#include "studio/intake/download.h"

#include "exhibit/names.h"
#include "studio/draft/disk.h"
#include "studio/draft/filenames.h"
#include "studio/draft/routes.h"
#include "studio/intake/zip_stream.h"
#include "studio/publishing/snapshot.h"
#include "update/level.h"

struct zip_download {
	char *scratch;
	struct tree tree;
	struct zip_stream *stream;
};

static void zip_download_destroy(void *data)
{
	struct zip_download *download = data;

	zip_stream_destroy(download->stream);
	tree_finish(&download->tree);
	draft_remove_scratch(download->scratch);
	g_free(download);
}

static ssize_t read_zip(struct http_request *request, char *buffer, size_t room)
{
	struct zip_stream *stream = ((struct zip_download *)http_kept(request))->stream;
	ssize_t length = 0;

	while (!length && !zip_stream_is_over(stream))
		length = http_is_abandoned(request) ? -1 : zip_stream_read(stream, buffer, room);
	return length;
}

/* Without one, an update might take a lone gallery for the whole exhibit. */
static bool ensure_ini(const char *folder, struct error *error)
{
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	g_autofree char *path = g_build_filename(folder, INI_NAME, NULL);
	g_autoptr(GError) failure = NULL;

	for (const char *name; listing && (name = g_dir_read_name(listing));)
		if (g_ascii_strcasecmp(name, INI_NAME) == 0)
			return true;
	return g_file_set_contents(path, BLANK_INI, -1, &failure) ||
	       error_set(error, "%s", failure->message);
}

/* Whatever unpacks a zip file takes one for the end of a folder's name. */
static bool refuse_backslashes(const struct tree *tree, struct error *error)
{
	for (guint i = 0; i < tree->entries->len; i++)
		if (strchr(tree_entry(tree, i)->path, '\\'))
			return error_set(error,
					 "%s: a zip file cannot hold a name with \\: rename it",
					 tree_entry(tree, i)->path);
	return true;
}

char *download_name(const struct http_request *request, const struct draft *draft)
{
	const char *name = http_query(request, "name");

	return filename_from_words(name ? name : disk_name_of(draft_folder(draft)), PROPER_NAME);
}

/* The folder keeps its name, since that is the title of an exhibit that has no other. */
static const char *top_name(const struct draft *draft)
{
	const char *name = disk_name_of(draft_folder(draft));

	return g_utf8_validate(name, -1, NULL) && !filename_objection(name) ? name : PROPER_NAME;
}

void download_zip(struct http_request *request, struct draft *draft)
{
	struct zip_download *download = g_new0(struct zip_download, 1);
	struct refusal refusal;

	http_keep(request, download, zip_download_destroy);
	download->scratch = draft_make_scratch(draft, &refusal);
	if (!download->scratch) {
		draft_refuse(request, &refusal);
		return;
	}

	g_autofree char *snapshot = g_build_filename(download->scratch, PROPER_NAME, NULL);
	g_autofree char *name = download_name(request, draft);
	g_autofree char *file = g_strconcat(name, ".zip", NULL);
	struct error error;

	if (!snapshot_make(draft, snapshot, false, &error) || !ensure_ini(snapshot, &error) ||
	    !tree_init(&download->tree, snapshot, &error) ||
	    !refuse_backslashes(&download->tree, &error)) {
		http_refuse(request, HTTP_CONFLICT, "The zip file cannot be made. %s.",
			    error.message);
		return;
	}
	download->stream = zip_stream_create(&download->tree, top_name(draft));
	http_offer_download(request, file);
	http_reply_stream(request, "application/zip", read_zip);
}
