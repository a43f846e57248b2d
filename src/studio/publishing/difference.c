#include "studio/publishing/difference.h"

#include "studio/publishing/playing.h"
#include "update/copy.h"

enum { NAMED_FILES = 50 };

struct comparer {
	GMutex lock;
	const char *draft_folder;
	char *record; /* the file: a digest a line */
};

struct tree_comparison {
	struct tree ours, theirs;
	GHashTable *unmatched; /* their files, by path */
	GHashTable *known;     /* the record's lines */
	GString *same;         /* the next record */
};

struct comparer *comparer_create(const char *draft_folder)
{
	struct comparer *comparer = g_new0(struct comparer, 1);

	g_mutex_init(&comparer->lock);
	comparer->draft_folder = draft_folder;
	comparer->record = g_build_filename(draft_folder, ".studio", "same-as-playing", NULL);
	return comparer;
}

void comparer_destroy(struct comparer *comparer)
{
	if (!comparer)
		return;
	g_mutex_clear(&comparer->lock);
	g_free(comparer->record);
	g_free(comparer);
}

static bool comparison_init(struct tree_comparison *comparison, const char *folder,
			    struct error *error)
{
	*comparison = (struct tree_comparison){
		.unmatched = g_hash_table_new(g_str_hash, g_str_equal),
		.known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.same = g_string_new(NULL)};
	if (!kiosk_exhibit_list(&comparison->theirs, "playing", error) ||
	    !tree_init(&comparison->ours, folder, error))
		return false;
	for (guint i = 0; i < comparison->theirs.entries->len; i++) {
		const struct tree_entry *entry = tree_entry(&comparison->theirs, i);

		if (!entry->is_folder)
			g_hash_table_insert(comparison->unmatched, entry->path, (void *)entry);
	}
	return true;
}

static void comparison_finish(struct tree_comparison *comparison)
{
	g_string_free(comparison->same, true);
	g_hash_table_unref(comparison->known);
	g_hash_table_unref(comparison->unmatched);
	tree_finish(&comparison->ours);
	tree_finish(&comparison->theirs);
}

static char *digest_of(const struct tree_entry *ours, const struct tree_entry *theirs)
{
	const int64_t facts[] = {ours->bytes, ours->changed.tv_sec, ours->changed.tv_nsec,
				 theirs->changed.tv_sec, theirs->changed.tv_nsec};
	g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);

	g_checksum_update(digest, (const guchar *)facts, sizeof facts);
	g_checksum_update(digest, (const guchar *)ours->path, -1);
	return g_strdup(g_checksum_get_string(digest));
}

static void recall(const struct comparer *comparer, struct tree_comparison *comparison)
{
	g_autofree char *text = NULL;

	if (!g_file_get_contents(comparer->record, &text, NULL, NULL))
		return;
	for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
		g_hash_table_add(comparison->known, g_strdup(line));
}

/* It is only a cache, so it is not synced. */
static void remember(const struct comparer *comparer, const GString *same)
{
	g_autofree char *before = NULL;

	if (!g_file_get_contents(comparer->record, &before, NULL, NULL) ||
	    strcmp(before, same->str) != 0)
		g_file_set_contents_full(comparer->record, same->str, (gssize)same->len,
					 G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static bool is_same(struct tree_comparison *comparison, const struct tree_entry *ours,
		    const struct tree_entry *theirs)
{
	g_autofree char *digest = digest_of(ours, theirs);
	bool same = ours->bytes == theirs->bytes &&
		    (g_hash_table_contains(comparison->known, digest) ||
		     copy_has_same_file(&comparison->ours, &comparison->theirs, ours));

	if (same)
		g_string_append_printf(comparison->same, "%s\n", digest);
	return same;
}

static void note(struct json_object *differences, const char *how, const char *path)
{
	struct json_object *files = json_object_at(differences, how);
	int64_t count = json_integer_at(files, "count", 0);

	if (count < NAMED_FILES)
		json_append_string(json_array_at(files, "paths"), path);
	json_set_integer(files, "count", count + 1);
	json_set_bool(differences, "differs", true);
}

static struct json_object *no_differences(void)
{
	struct json_object *differences = json_object_new_object();

	json_set_bool(differences, "differs", false);
	for (const char *const *how = (const char *[]){"added", "changed", "removed", NULL}; *how;
	     how++) {
		struct json_object *files = json_set_object(differences, *how);

		json_set_integer(files, "count", 0);
		json_set_array(files, "paths");
	}
	return differences;
}

static struct json_object *compare(struct tree_comparison *comparison,
				   const struct http_request *request, struct error *error)
{
	g_autoptr(json_object) differences = no_differences();

	for (guint i = 0; i < comparison->ours.entries->len; i++) {
		const struct tree_entry *ours = tree_entry(&comparison->ours, i);
		const struct tree_entry *theirs =
			g_hash_table_lookup(comparison->unmatched, ours->path);

		if (ours->is_folder)
			continue;
		if (http_is_abandoned(request)) {
			error_describe(error, "The comparison was given up.");
			return NULL;
		}
		if (!theirs || !is_same(comparison, ours, theirs))
			note(differences, theirs ? "changed" : "added", ours->path);
		g_hash_table_remove(comparison->unmatched, ours->path);
	}
	for (guint i = 0; i < comparison->theirs.entries->len; i++) {
		const char *path = tree_entry(&comparison->theirs, i)->path;

		if (g_hash_table_contains(comparison->unmatched, path))
			note(differences, "removed", path);
	}
	return g_steal_pointer(&differences);
}

struct json_object *comparer_describe(struct comparer *comparer, const struct http_request *request,
				      struct error *error)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&comparer->lock);
	struct tree_comparison comparison;
	struct json_object *differences = NULL;

	if (comparison_init(&comparison, comparer->draft_folder, error)) {
		recall(comparer, &comparison);
		differences = compare(&comparison, request, error);
	}
	if (differences)
		remember(comparer, comparison.same);
	comparison_finish(&comparison);
	return differences;
}

void comparer_trust(struct comparer *comparer, const char *snapshot)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&comparer->lock);
	struct tree_comparison comparison;
	bool listed = comparison_init(&comparison, snapshot, &(struct error){0});

	for (guint i = 0; listed && i < comparison.ours.entries->len; i++) {
		const struct tree_entry *ours = tree_entry(&comparison.ours, i);
		const struct tree_entry *theirs =
			g_hash_table_lookup(comparison.unmatched, ours->path);
		/* Another program may have written through a link since the kiosk read it. */
		g_autofree char *digest = theirs && ours->changed.tv_sec < theirs->changed.tv_sec
						  ? digest_of(ours, theirs)
						  : NULL;

		if (digest)
			g_string_append_printf(comparison.same, "%s\n", digest);
	}
	if (listed)
		remember(comparer, comparison.same);
	comparison_finish(&comparison);
}
