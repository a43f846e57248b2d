#include "studio/intake/take_in.h"

#include "studio/subprocess.h"

#include <sys/statvfs.h>

enum { SPARED_BYTES = 16 << 20, PATIENCE_SECONDS = 2 * 60 * 60 };

int64_t take_in_room(const char *folder)
{
	struct statvfs disk;

	/* Some network shares give no figures. A write that fails is still refused. */
	if (statvfs(folder, &disk) != 0 || !disk.f_blocks)
		return INT64_MAX;
	return MAX((int64_t)(disk.f_bavail * disk.f_frsize) - SPARED_BYTES, 0);
}

bool take_in_admits(struct http_request *request, const char *folder, int64_t bytes)
{
	int64_t room = take_in_room(folder);

	if (bytes <= room)
		return true;

	g_autofree char *wanted = g_format_size((guint64)bytes);
	g_autofree char *left = g_format_size((guint64)room);

	http_refuse(request, HTTP_INSUFFICIENT_STORAGE,
		    "That needs %s, and the disk has room for %s. Deleted files take room until "
		    "they are forgotten, under History.",
		    wanted, left);
	return false;
}

GVariant *take_in_run(struct http_request *request, const char *const *arguments, const char *type)
{
	struct subprocess_result result;
	struct error error;
	GVariant *answer = NULL;

	if (!subprocess_run(arguments, seconds(PATIENCE_SECONDS), request, &result, &error)) {
		http_refuse(request, HTTP_SERVER_ERROR, "That could not be read. %s.",
			    error.message);
	} else if (result.status) {
		http_refuse(request, HTTP_UNPROCESSABLE, "That cannot be added: %s.",
			    result.output->str);
	} else {
		g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_steal_pointer(&result.output));

		answer = g_variant_ref_sink(
			g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));
	}
	subprocess_result_finish(&result);
	return answer;
}
