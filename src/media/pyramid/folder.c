#include "media/pyramid/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define RESERVED ".pyramid"
#define SPARE ".spare"
#define DRAFT ".draft"

enum {
	MAX_SPARE_BYTES = 512 << 20,
	PLENTY_BYTES = 256 << 20,
	/* A spare that was used so recently stays even over the limit, or two huge pictures that
	 * are shown in turn would each be made again every time. */
	RECENT_SECONDS = 15 * 60,
};

static char *path_of(const struct cache_key *key, const char *suffix)
{
	return g_strconcat(cache_folder(), "/", key->name, suffix, NULL);
}

static int open_path(const char *path)
{
	return open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

/* A spare can become reserved at any moment, so it is tried first. Cards are mounted without access
 * times, so its use is noted as a change. */
int pyramid_folder_open(const struct cache_key *key)
{
	if (!cache_folder())
		return -1;

	g_autofree char *spare = path_of(key, SPARE);
	g_autofree char *reserved = path_of(key, RESERVED);
	int descriptor = open_path(spare);

	if (descriptor < 0)
		return open_path(reserved);
	futimens(descriptor, NULL);
	return descriptor;
}

/* With no cache, there are no files. */
static void trim_spares(int64_t room, int recent_seconds)
{
	g_autoptr(GArray) spares = cache_list(SPARE);
	int64_t kept = 0;

	for (guint i = 0; i < spares->len; i++) {
		const struct cache_entry *spare = &g_array_index(spares, struct cache_entry, i);

		kept += spare->bytes;
		if (kept > room && ABS(time(NULL) - spare->last_used) >= recent_seconds)
			unlink(spare->path);
	}
}

/* Whoever writes a draft holds a lock on it, so one with none was left by a crash or a power cut.
 */
static void sweep_drafts(void)
{
	g_autoptr(GArray) drafts = cache_list(DRAFT);

	for (guint i = 0; i < drafts->len; i++) {
		const struct cache_entry *draft = &g_array_index(drafts, struct cache_entry, i);
		int descriptor = draft->bytes ? open_path(draft->path) : -1;

		if (descriptor < 0)
			continue;
		if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
			unlink(draft->path);
		close(descriptor);
	}
}

void pyramid_folder_drop_spares(void)
{
	sweep_drafts();
	trim_spares(0, 0);
}

bool pyramid_folder_can_afford(int64_t bytes)
{
	return cache_disk_has(bytes + PLENTY_BYTES);
}

static bool create_in(const char *folder, struct pyramid_draft *draft)
{
	if (!folder || !*folder)
		return false;
	draft->path = g_build_filename(folder, "vitrine-XXXXXX" DRAFT, NULL);
	draft->descriptor = g_mkstemp_full(draft->path, O_RDWR | O_CLOEXEC, 0600);
	if (draft->descriptor < 0)
		g_clear_pointer(&draft->path, g_free);
	return draft->descriptor >= 0;
}

bool pyramid_draft_begin(struct pyramid_draft *draft, int64_t bytes, struct error *error)
{
	sweep_drafts();
	if (pyramid_folder_can_afford(bytes))
		trim_spares(MAX_SPARE_BYTES - bytes, RECENT_SECONDS);
	else
		trim_spares(0, 0);
	if (create_in(cache_folder(), draft)) {
		flock(draft->descriptor, LOCK_EX);
		return true;
	}
	/* /tmp is often held in memory, and /var/tmp seldom. */
	if (!create_in(g_getenv("TMPDIR"), draft) && !create_in("/var/tmp", draft) &&
	    !create_in("/tmp", draft))
		return error_set(error,
				 "cannot be prepared for zooming, since neither the cache nor a "
				 "temporary folder can be written to (%s); check the kiosk's disk",
				 g_strerror(errno));
	pyramid_draft_discard(draft);
	return true;
}

void pyramid_draft_discard(struct pyramid_draft *draft)
{
	if (draft->path)
		unlink(draft->path);
	g_clear_pointer(&draft->path, g_free);
}

bool pyramid_draft_publish(struct pyramid_draft *draft, const struct cache_key *key)
{
	if (!draft->path)
		return false;

	g_autofree char *spare = path_of(key, SPARE);
	g_autofree char *reserved = path_of(key, RESERVED);
	bool published = rename(draft->path, access(reserved, F_OK) ? spare : reserved) == 0;

	if (published)
		g_clear_pointer(&draft->path, g_free);
	pyramid_draft_discard(draft);
	return published;
}

void pyramid_folder_reserve(const struct cache_key *key)
{
	if (!cache_folder())
		return;

	g_autofree char *spare = path_of(key, SPARE);
	g_autofree char *reserved = path_of(key, RESERVED);

	rename(spare, reserved);
}

void pyramid_folder_keep_only(const struct cache_key *keys, int count)
{
	g_autoptr(GArray) reserved = cache_list(RESERVED);
	g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (int i = 0; i < count && reserved->len; i++)
		g_hash_table_add(wanted, g_strconcat(keys[i].name, RESERVED, NULL));
	for (guint i = 0; i < reserved->len; i++) {
		const char *path = g_array_index(reserved, struct cache_entry, i).path;

		if (!g_hash_table_contains(wanted, strrchr(path, '/') + 1))
			unlink(path);
	}
	sweep_drafts();
}
