#include "studio/intake/thumbnails.h"

#include "studio/draft/disk.h"
#include "studio/draft/vitrine_call.h"
#include "studio/http/server.h"
#include "update/state.h"

#include <fcntl.h>
#include <sys/stat.h>

enum {
	USUAL_SIDE = 256,
	LEAST_SIDE = 16,
	MOST_SIDE = 1024,
	PATIENCE_SECONDS = 180, /* for a gigapixel on a small board */
	GLANCE_MS = 200,
	MOST_KEPT = 10000,
	STORES_BETWEEN_PRUNES = 500,
	SMALL_BOARD_MEGABYTES = 1500, /* below this, one child works at a time */
	STATUS_BAD_FILE = 1,
};

struct thumbnails {
	char *cache;
	GAsyncQueue *turns; /* a token for each child that may start */
	int stores;
};

struct thumbnails *thumbnails_create(void)
{
	struct thumbnails *thumbnails = g_new(struct thumbnails, 1);
	g_autofree char *cache = place_of_cache();
	int64_t megabytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20;

	*thumbnails = (struct thumbnails){.cache = g_build_filename(cache, "thumbnails", NULL),
					  .turns = g_async_queue_new()};
	for (int i = 0; i < (megabytes < SMALL_BOARD_MEGABYTES ? 1 : 3); i++)
		g_async_queue_push(thumbnails->turns, thumbnails);
	return thumbnails;
}

void thumbnails_destroy(struct thumbnails *thumbnails)
{
	g_async_queue_unref(thumbnails->turns);
	g_free(thumbnails->cache);
	g_free(thumbnails);
}

/* Of the file and not its name, so that reordering a gallery makes nothing again. */
static char *key_of(const char *whole, int side)
{
	auto_close int folder = open(whole, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct stat file;

	if (stat(whole, &file) != 0)
		return NULL;

	const uint64_t facts[] = {file.st_dev,
				  file.st_ino,
				  (uint64_t)file.st_size,
				  (uint64_t)file.st_mtim.tv_sec,
				  (uint64_t)file.st_mtim.tv_nsec,
				  folder < 0 ? 0 : disk_fingerprint(folder, ""),
				  g_str_hash(VITRINE_VERSION),
				  (uint64_t)side};

	return g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)facts, sizeof facts);
}

struct kept_thumbnail {
	const char *name;
	time_t made;
};

static int newest_first(const void *a, const void *b)
{
	time_t first = ((const struct kept_thumbnail *)a)->made;
	time_t second = ((const struct kept_thumbnail *)b)->made;

	return (first < second) - (first > second);
}

static void prune(const char *cache)
{
	auto_close int folder = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	g_auto(GStrv) names = disk_list(folder);
	g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(struct kept_thumbnail));
	struct stat file;

	if (g_strv_length(names) <= MOST_KEPT)
		return;
	for (char **name = names; *name; name++)
		if (fstatat(folder, *name, &file, 0) == 0)
			g_array_append_vals(kept, &(struct kept_thumbnail){*name, file.st_mtime},
					    1);
	g_array_sort(kept, newest_first);
	for (guint i = MOST_KEPT; i < kept->len; i++)
		unlinkat(folder, g_array_index(kept, struct kept_thumbnail, i).name, 0);
}

/* NULL unless it is a whole JPEG or PNG: the cache is not synced, so a power cut may tear one. */
static const char *type_of(GBytes *bytes)
{
	size_t length;
	const char *start = g_bytes_get_data(bytes, &length);

	if (length >= 8 && memcmp(start + length - 8, "IEND", 4) == 0)
		return "image/png";
	return length >= 8 && memcmp(start + length - 2, "\xff\xd9", 2) == 0 ? "image/jpeg" : NULL;
}

static GBytes *fetch(const char *path)
{
	char *contents;
	size_t length;

	if (!g_file_get_contents(path, &contents, &length, NULL))
		return NULL;

	g_autoptr(GBytes) bytes = g_bytes_new_take(contents, length);

	return type_of(bytes) ? g_steal_pointer(&bytes) : NULL;
}

/* A cache that cannot be written changes nothing but speed. */
static void store(struct thumbnails *thumbnails, const char *path, GBytes *bytes)
{
	g_mkdir_with_parents(thumbnails->cache, 0700);
	g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
				 (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_NONE, 0600,
				 NULL);
	if (g_atomic_int_add(&thumbnails->stores, 1) % STORES_BETWEEN_PRUNES == 0)
		prune(thumbnails->cache);
}

static bool is_abandoned(void *request)
{
	return http_is_abandoned(request);
}

static GBytes *run_in_turn(struct thumbnails *thumbnails, struct http_request *request,
			   const char *const *arguments, int *status, struct error *error)
{
	while (!g_async_queue_timeout_pop(thumbnails->turns, (guint64)millis(GLANCE_MS)))
		if (http_is_abandoned(request)) {
			error_describe(error, "it was no longer wanted");
			return NULL;
		}

	GBytes *bytes =
		vitrine_call_run(&(struct vitrine_call){.arguments = arguments,
							.patience = seconds(PATIENCE_SECONDS),
							.is_unwanted = is_abandoned,
							.data = request},
				 status, error);

	g_async_queue_push(thumbnails->turns, thumbnails);
	return bytes;
}

/* NULL after a refusal. */
static GBytes *make(struct thumbnails *thumbnails, struct http_request *request, const char *folder,
		    const char *path, int side)
{
	g_autofree char *number = g_strdup_printf("%d", side);
	struct error error;
	int status;
	g_autoptr(GBytes) bytes = run_in_turn(
		thumbnails, request, (const char *[]){"thumbnail", folder, path, number, NULL},
		&status, &error);

	if (bytes && status == 0 && type_of(bytes))
		return g_steal_pointer(&bytes);
	if (bytes)
		http_refuse(request,
			    status == STATUS_BAD_FILE ? HTTP_UNPROCESSABLE : HTTP_UNAVAILABLE,
			    "%.*s.", (int)g_bytes_get_size(bytes),
			    (const char *)g_bytes_get_data(bytes, NULL));
	else
		http_refuse(request, HTTP_UNAVAILABLE, "No thumbnail was made: %s.", error.message);
	return NULL;
}

static void let_browser_keep(struct http_request *request, const char *tag)
{
	http_add_header(request, "ETag", tag);
	http_add_header(request, "Cache-Control", "private, no-cache");
}

void thumbnails_reply(struct thumbnails *thumbnails, struct http_request *request,
		      const char *folder, const char *path)
{
	int side = (int)http_query_number(request, "size", LEAST_SIDE, MOST_SIDE, USUAL_SIDE);
	g_autofree char *whole = g_build_filename(folder, path, NULL);
	g_autofree char *key = key_of(whole, side);

	if (!key) {
		http_refuse_errno(request, errno, "read the picture");
		return;
	}

	g_autofree char *tag = g_strdup_printf("\"%s\"", key);
	g_autofree char *kept = g_build_filename(thumbnails->cache, key, NULL);

	if (g_strcmp0(http_header(request, "If-None-Match"), tag) == 0) {
		let_browser_keep(request, tag);
		http_reply_bytes_as(request, HTTP_NOT_MODIFIED, NULL, "", 0);
		return;
	}

	g_autoptr(GBytes) bytes = fetch(kept);

	if (!bytes && (bytes = make(thumbnails, request, folder, path, side)))
		store(thumbnails, kept, bytes);
	if (!bytes)
		return;
	let_browser_keep(request, tag);
	http_reply_bytes(request, type_of(bytes), g_bytes_get_data(bytes, NULL),
			 g_bytes_get_size(bytes));
}
