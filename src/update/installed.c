#include "update/installed.h"

#include "base/log.h"
#include "kiosk/kiosk.h"
#include "update/copy.h"
#include "update/probation.h"

#include <errno.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>

#define INSTALLED "installed"
#define PARTIAL "partial"
#define FILE_COUNT "user.vitrine.files"

/* Left free, for usage counts and the journal. */
enum { SPARED_BYTES = 8 << 20 };

static int highest_first(const void *a, const void *b)
{
	return *(const int *)b - *(const int *)a;
}

static GArray *list_numbers(const char *state)
{
	g_autofree char *path = g_build_filename(state, INSTALLED, NULL);
	g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
	GArray *numbers = g_array_new(false, false, sizeof(int));
	guint64 number;

	for (const char *name; folder && (name = g_dir_read_name(folder));)
		if (g_ascii_string_to_unsigned(name, 10, 0, INT_MAX - 1, &number, NULL))
			g_array_append_vals(numbers, &(int){(int)number}, 1);
	g_array_sort(numbers, highest_first);
	return numbers;
}

/* It ends with a slash, so it starts the path of its own exhibit and of no other. */
static char *slot_of(const char *state, int number)
{
	return g_strdup_printf("%s/" INSTALLED "/%d/", state, number);
}

static char *exhibit_in_slot(const char *slot)
{
	g_autoptr(GDir) folder = g_dir_open(slot, 0, NULL);
	const char *name = folder ? g_dir_read_name(folder) : NULL;

	return g_strconcat(slot, name, NULL);
}

static char *exhibit_in(const char *state, int number)
{
	g_autofree char *slot = slot_of(state, number);

	return exhibit_in_slot(slot);
}

static uint32_t count_filled_files(const char *slot)
{
	struct tree tree;
	uint32_t count = 0;

	if (tree_init(&tree, slot, &(struct error){0}))
		for (guint i = 0; i < tree.entries->len; i++)
			count += !tree_entry(&tree, i)->is_folder && tree_entry(&tree, i)->bytes;
	tree_finish(&tree);
	return count;
}

bool installed_has_lost_files(const char *folder)
{
	g_autofree char *slot = g_path_get_dirname(folder);
	uint32_t installed;

	return getxattr(slot, FILE_COUNT, &installed, sizeof installed) == sizeof installed &&
	       count_filled_files(slot) < installed;
}

/* NULL if there is none. */
static const char *find_damage(const struct exhibit *exhibit)
{
	if (exhibit->problem_count > exhibit->harmless_count)
		return exhibit->problems[0];
	return installed_has_lost_files(exhibit->folder) ? "files are missing or empty" : NULL;
}

static void log_standing(const char *folder, enum trust trust)
{
	if (trust != TRUST_GOOD)
		log_line("%s has %s; install the exhibit again", folder,
			 trust == TRUST_DAMAGED ? "lost an activity"
						: "brought the kiosk down at two starts running");
}

/* NULL if none of it can play. */
static struct exhibit *open_copy(const char *folder, bool *is_whole)
{
	struct error error;

	probation_blame(folder);

	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), &error);
	const char *damage = exhibit ? find_damage(exhibit) : error.message;

	*is_whole = !damage;
	if (damage)
		log_line("%s is damaged (%s); install the exhibit again", folder, damage);
	if (exhibit && exhibit->activity_count)
		return exhibit;
	exhibit_close(exhibit);
	return NULL;
}

struct exhibit *installed_open(const char *state)
{
	g_autoptr(GArray) numbers = list_numbers(state);
	g_autofree char *last_resort = NULL;
	struct exhibit *best = NULL;
	bool is_whole = false;

	for (guint i = 0; i < numbers->len && !(best && is_whole); i++) {
		g_autofree char *folder = exhibit_in(state, g_array_index(numbers, int, i));
		enum trust trust = probation_trust(state, folder);
		struct exhibit *exhibit =
			trust <= TRUST_DAMAGED ? open_copy(folder, &is_whole) : NULL;

		log_standing(folder, trust);
		is_whole = is_whole && exhibit && trust == TRUST_GOOD;
		if (exhibit && (!best || is_whole)) {
			exhibit_close(best);
			best = g_steal_pointer(&exhibit);
		}
		if (trust == TRUST_DOUBTFUL && !last_resort)
			last_resort = g_steal_pointer(&folder);
		exhibit_close(exhibit);
	}
	return best || !last_resort ? best : open_copy(last_resort, &is_whole);
}

char *installed_newest(const char *state)
{
	g_autoptr(GArray) numbers = list_numbers(state);

	return numbers->len ? exhibit_in(state, g_array_index(numbers, int, 0)) : NULL;
}

void installed_sweep(const char *state)
{
	g_autofree char *partial = g_build_filename(state, INSTALLED, PARTIAL, NULL);

	folder_remove(partial);
}

/* The slots from the `first` newest on, less that of `playing`. */
static GPtrArray *list_spares(const char *state, guint first, const char *playing)
{
	g_autoptr(GArray) numbers = list_numbers(state);
	GPtrArray *spares = g_ptr_array_new_with_free_func(g_free);

	for (guint i = first; i < numbers->len; i++) {
		g_autofree char *slot = slot_of(state, g_array_index(numbers, int, i));

		if (!g_str_has_prefix(playing, slot))
			g_ptr_array_add(spares, g_steal_pointer(&slot));
	}
	return spares;
}

static void remove_spares(const char *state, const GPtrArray *spares)
{
	g_autofree char *installed = g_build_filename(state, INSTALLED, NULL);
	g_autofree char *partial = g_build_filename(installed, PARTIAL, NULL);

	for (guint i = 0; i < spares->len; i++)
		if (rename(spares->pdata[i], partial) == 0 && folder_sync(installed))
			installed_sweep(state);
}

void installed_remove_all(const char *state)
{
	g_autoptr(GArray) numbers = list_numbers(state);
	g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(g_free);

	for (guint i = numbers->len; i-- > 0;)
		g_ptr_array_add(slots, slot_of(state, g_array_index(numbers, int, i)));
	installed_sweep(state);
	remove_spares(state, slots);
}

static int64_t bytes_in(const GPtrArray *folders)
{
	int64_t bytes = 0;

	for (guint i = 0; i < folders->len; i++) {
		struct tree tree;

		if (tree_init(&tree, folders->pdata[i], &(struct error){0}))
			bytes += tree.bytes;
		tree_finish(&tree);
	}
	return bytes;
}

static bool measure_lack(const char *state, int64_t bytes, int64_t *lacking, struct error *error)
{
	struct statvfs disk;

	if (statvfs(state, &disk) != 0)
		return blame_disk(error);
	*lacking = bytes + SPARED_BYTES - (int64_t)((uint64_t)disk.f_bavail * disk.f_frsize);
	return true;
}

/* The cache is usually on the same disk, and its spare pyramids are the first to go. */
static bool make_room(const char *state, int64_t bytes, const char *playing, struct error *error)
{
	int64_t lacking = 0;

	if (measure_lack(state, bytes, &lacking, error) && lacking > 0)
		pyramids_drop_spares();
	if (!measure_lack(state, bytes, &lacking, error))
		return false;
	if (lacking <= 0)
		return true;

	g_autoptr(GPtrArray) spares = list_spares(state, 0, playing);

	lacking -= bytes_in(spares);
	if (lacking <= 0) {
		remove_spares(state, spares);
		return true;
	}
	return error_set(error,
			 "the kiosk's disk is too full: free %.1f MB, or make the exhibit "
			 "smaller",
			 ceil((double)lacking / 1e5) / 10);
}

char *installed_stage(const char *state, const char *name, int64_t bytes, const char *playing,
		      struct error *error)
{
	g_autofree char *installed = g_build_filename(state, INSTALLED, NULL);

	installed_sweep(state);
	if (g_mkdir_with_parents(installed, 0755) != 0 || !folder_sync(state)) {
		blame_disk(error);
		return NULL;
	}
	return make_room(state, bytes, playing, error)
		       ? g_build_filename(installed, PARTIAL, name, NULL)
		       : NULL;
}

static int next_number(const char *state)
{
	g_autoptr(GArray) numbers = list_numbers(state);

	return numbers->len ? g_array_index(numbers, int, 0) + 1 : 1;
}

static bool move_durably(const char *installed, const char *from, const char *to,
			 struct error *error)
{
	if (rename(from, to) != 0)
		return blame_disk(error);
	if (folder_sync(installed))
		return true;
	blame_disk(error);
	/* Or the next start might play what was reported as refused. */
	rename(to, from);
	return false;
}

bool installed_commit(const char *state, const char *playing, struct error *error)
{
	g_autofree char *installed = g_build_filename(state, INSTALLED, NULL);
	g_autofree char *partial = g_build_filename(installed, PARTIAL, NULL);
	g_autofree char *slot = slot_of(state, next_number(state));

	setxattr(partial, FILE_COUNT, &(uint32_t){count_filled_files(partial)}, sizeof(uint32_t),
		 0);
	if (!folder_sync(partial))
		return blame_disk(error);
	if (!move_durably(installed, partial, slot, error))
		return false;

	g_autoptr(GPtrArray) spares = list_spares(state, 1, playing);

	remove_spares(state, spares);
	return true;
}

char *installed_other(const char *state, const char *playing)
{
	g_autoptr(GPtrArray) spares = list_spares(state, 0, playing);

	return spares->len ? exhibit_in_slot(spares->pdata[0]) : NULL;
}

static char *renumber(const char *state, const char *folder, int number, struct error *error)
{
	g_autofree char *installed = g_build_filename(state, INSTALLED, NULL);
	g_autofree char *from = g_path_get_dirname(folder);
	g_autofree char *to = slot_of(state, number);

	return move_durably(installed, from, to, error) ? exhibit_in_slot(to) : NULL;
}

char *installed_promote(const char *state, const char *folder, struct error *error)
{
	return renumber(state, folder, next_number(state), error);
}

char *installed_demote(const char *state, const char *folder, const char *before,
		       struct error *error)
{
	g_autofree char *slot = g_path_get_dirname(before);
	int number = (int)g_ascii_strtoll(strrchr(slot, '/') + 1, NULL, 10);

	if (number > 0)
		return renumber(state, folder, number - 1, error);
	error_describe(error, "a visitor is in the middle of a game: try again afterwards");
	return NULL;
}

bool installed_holds(const char *state, const char *folder)
{
	g_autofree char *start = g_strconcat(state, "/" INSTALLED "/", NULL);

	return g_str_has_prefix(folder, start);
}
