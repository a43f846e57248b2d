/* Steps are whole or absent, whichever call of the disk fails. The test stands in for the disk. */
#include "base/random.h"
#include "studio/draft/history.h"
#include "studio/draft/journal.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#define OLD_INI "[a]\ntitle = Old\n"
#define NEW_INI "[b]\ntitle = New\n"
#define JOURNAL STUDIO_FOLDER "/journal-1"

enum disk_fault {
	FAILS_ONCE,
	FILLS_UP,   /* from then on, only what needs no room works */
	BREAKS,     /* nothing works until the studio, which runs on, tries again */
	LOSES_POWER /* nothing works, and the journal loses what was not synced */
};

static struct {
	enum disk_fault fault;
	int calls, first_bad; /* from 1; 0 for a sound disk */
	GHashTable *unsynced; /* inodes */
	off_t synced_journal;
} disk;

static bool fails(bool needs_room)
{
	bool is_bad = disk.first_bad && ++disk.calls >= disk.first_bad;

	if (!is_bad || (disk.fault == FAILS_ONCE && disk.calls > disk.first_bad) ||
	    (disk.fault == FILLS_UP && !needs_room))
		return false;
	errno = disk.fault == FILLS_UP ? ENOSPC : EIO;
	return true;
}

static void *inode_of(int folder, const char *name)
{
	struct stat file = {0};

	fstatat(folder, name, &file, AT_EMPTY_PATH);
	return GSIZE_TO_POINTER(file.st_ino);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
#define WRAPPED(type, name, ...) \
	type __real_##name(__VA_ARGS__); \
	type __wrap_##name(__VA_ARGS__); \
	type __wrap_##name(__VA_ARGS__)

WRAPPED(ssize_t, write, int file, const void *bytes, size_t length)
{
	if (!fails(true)) {
		g_hash_table_add(disk.unsynced, inode_of(file, ""));
		return __real_write(file, bytes, length);
	}
	if (disk.calls == disk.first_bad && __real_write(file, bytes, length / 2) < 0)
		abort();
	return -1;
}

WRAPPED(int, fsync, int file)
{
	if (fails(false))
		return -1;
	g_hash_table_remove(disk.unsynced, inode_of(file, ""));
	if (fcntl(file, F_GETFL) & O_APPEND)
		disk.synced_journal = lseek(file, 0, SEEK_END);
	return 0;
}

WRAPPED(int, renameat2, int from_folder, const char *from, int to_folder, const char *to,
	unsigned flags)
{
	if (fails(true))
		return -1;
	if (from_folder != AT_FDCWD && flags)
		g_hash_table_add(disk.unsynced, inode_of(from_folder, ""));
	if (to_folder != AT_FDCWD)
		g_hash_table_add(disk.unsynced, inode_of(to_folder, ""));
	return __real_renameat2(from_folder, from, to_folder, to, flags);
}

WRAPPED(int, renameat, int from_folder, const char *from, int to_folder, const char *to)
{
	assert_false(g_hash_table_contains(disk.unsynced, inode_of(from_folder, from)));
	return __wrap_renameat2(from_folder, from, to_folder, to, 0);
}

WRAPPED(int, mkdirat, int folder, const char *name, mode_t mode)
{
	return fails(true) ? -1 : __real_mkdirat(folder, name, mode);
}

WRAPPED(int, unlinkat, int folder, const char *name, int flags)
{
	if (fails(false))
		return -1;
	g_hash_table_remove(disk.unsynced, inode_of(folder, name));
	return __real_unlinkat(folder, name, flags);
}

WRAPPED(int, ftruncate64, int file, off_t length)
{
	return fails(false) ? -1 : __real_ftruncate64(file, length);
}
/* NOLINTEND(bugprone-reserved-identifier) */

struct history_rig {
	char *folder;
	struct saved_ini ini;
	struct step_history *history;
	struct refusal refusal;
};

static void put(const struct history_rig *rig, const char *name, const char *text)
{
	g_autofree char *path = g_build_filename(rig->folder, name, NULL);
	g_autofree char *parent = g_path_get_dirname(path);

	g_mkdir_with_parents(parent, 0777);
	unlink(path);
	assert_true(g_file_set_contents(path, text, -1, NULL));
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static void append_tree(GString *all, const char *path)
{
	auto_close int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	g_auto(GStrv) names = disk_list(folder);
	g_autofree char *text = NULL;

	qsort(names, g_strv_length(names), sizeof *names, compare_names);
	if (folder < 0 && g_file_get_contents(path, &text, NULL, NULL))
		g_string_append(all, text);
	for (char **name = names; *name; name++) {
		g_autofree char *child = g_build_filename(path, *name, NULL);

		if (**name == '.')
			continue;
		g_string_append_printf(all, "%s(", *name);
		append_tree(all, child);
		g_string_append_c(all, ')');
	}
}

static bool holds(const struct history_rig *rig, const char *expected)
{
	g_autoptr(GString) all = g_string_new(NULL);

	append_tree(all, rig->folder);
	return g_str_equal(all->str, expected);
}

static void restart(struct history_rig *rig)
{
	step_history_close(rig->history);
	saved_ini_read(&rig->ini);
	rig->history = step_history_open(&rig->ini, &rig->refusal);
	assert_non_null(rig->history);
}

static void rig_init(struct history_rig *rig)
{
	*rig = (struct history_rig){.folder = scratch_create()};
	rig->ini = (struct saved_ini){rig->folder,
				      open(rig->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
	disk.unsynced = g_hash_table_new(NULL, NULL);
	disk.synced_journal = 0;
	put(rig, "a", "A");
	put(rig, "b", "B");
	put(rig, "gone/c", "C");
	put(rig, "exhibit.ini", OLD_INI);
	put(rig, STUDIO_FOLDER "/upload", "D");
	restart(rig);
}

static void rig_finish(struct history_rig *rig)
{
	step_history_close(rig->history);
	saved_ini_finish(&rig->ini);
	close(rig->ini.top);
	scratch_destroy(rig->folder);
	g_hash_table_unref(disk.unsynced);
}

static const char *const trees[] = {
	"a(A)b(B)exhibit.ini(" OLD_INI ")gone(c(C))",
	"a(B)b(A)exhibit.ini(" NEW_INI ")new(d(D))",
	"a(A)b(B)exhibit.ini(" NEW_INI ")gone(c(C))",
};

/* It swaps two names, deletes a folder, and adds a file in a new one. */
static bool make_big_step(struct history_rig *rig)
{
	static const char *const paths[][2] = {
		{"a", "b"}, {"b", "a"}, {"gone", NULL}, {NULL, "new/d"}, {NULL, "new"}};
	struct draft_step *step = draft_step_create("Big");

	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		struct file_move move = {{g_strdup(paths[i][0]), g_strdup(paths[i][1])}};

		g_array_append_val(step->moves, move);
	}
	moves_at(step->moves, 3)->staged =
		g_build_filename(rig->folder, STUDIO_FOLDER, "upload", NULL);
	return step_history_make(rig->history, step, NEW_INI, "big", &rig->refusal);
}

static bool write_text(struct history_rig *rig, const char *text)
{
	return step_history_make(rig->history, draft_step_create("Text"), text, NULL,
				 &rig->refusal);
}

static bool make_keystroke(struct history_rig *rig)
{
	return write_text(rig, NEW_INI);
}

static bool undo(struct history_rig *rig)
{
	return step_history_turn(rig->history, SIDE_BEFORE, false, NULL, &rig->refusal);
}

static bool redo(struct history_rig *rig)
{
	return step_history_turn(rig->history, SIDE_AFTER, false, NULL, &rig->refusal);
}

struct scenario {
	bool (*earlier[2])(struct history_rig *rig);
	bool (*act)(struct history_rig *rig);
	int from, to; /* of `trees` */
};

static void recover(struct history_rig *rig)
{
	g_autofree char *journal = g_build_filename(rig->folder, JOURNAL, NULL);
	struct stat file = {0};
	bool moved;

	if (disk.fault != LOSES_POWER) {
		assert_true(step_history_settle(rig->history, &moved, &rig->refusal));
		return;
	}
	if (stat(journal, &file) == 0 && file.st_size > disk.synced_journal)
		assert_int_equal(truncate(journal, disk.synced_journal), 0);
	restart(rig);
}

/* The history must agree with the folder, also after a restart. */
static void assert_undoes_to_the_start(struct history_rig *rig)
{
	restart(rig);
	assert_int_equal(holds(rig, trees[0]), !step_history_next(rig->history, SIDE_BEFORE));
	if (!holds(rig, trees[0]))
		assert_true(undo(rig));
	assert_true(holds(rig, trees[0]));
}

/* Returns whether the fault was reached. */
static bool run_with_fault(const struct scenario *scenario, enum disk_fault fault, int first_bad)
{
	struct history_rig rig;

	rig_init(&rig);
	for (int i = 0; i < 2 && scenario->earlier[i]; i++)
		assert_true(scenario->earlier[i](&rig));
	disk.fault = fault;
	disk.calls = 0;
	disk.first_bad = first_bad;

	bool is_made = scenario->act(&rig);
	bool is_reached = disk.calls >= first_bad;

	disk.first_bad = 0;
	if (!is_reached) {
		g_hash_table_remove(disk.unsynced, inode_of(rig.ini.top, JOURNAL));
		assert_true(is_made);
		assert_int_equal(g_hash_table_size(disk.unsynced), 0);
	}
	if (fault == FAILS_ONCE)
		assert_true(holds(&rig, trees[is_made ? scenario->to : scenario->from]));
	if (fault == FAILS_ONCE && !is_made && scenario->act == make_big_step)
		assert_true(disk_exists(rig.ini.top, STUDIO_FOLDER "/upload"));
	if (fault == FILLS_UP && !is_made)
		assert_int_equal(rig.refusal.cause, REFUSED_DISK_FULL);
	recover(&rig);
	assert_true(holds(&rig, trees[scenario->to]) ||
		    (!is_made && holds(&rig, trees[scenario->from])));
	assert_undoes_to_the_start(&rig);
	rig_finish(&rig);
	return is_reached;
}

TEST(a_fault_at_any_call_leaves_the_old_or_the_new)
{
	static const struct scenario scenarios[] = {
		{{NULL}, make_keystroke, 0, 2},
		{{NULL}, make_big_step, 0, 1},
		{{make_big_step}, undo, 1, 0},
		{{make_big_step, undo}, redo, 0, 1},
		{{make_big_step, undo}, make_keystroke, 0, 2},
	};
	int count = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++)
		for (enum disk_fault fault = FAILS_ONCE; fault <= LOSES_POWER; fault++)
			for (int call = 1; run_with_fault(&scenarios[i], fault, call); call++)
				count++;
	print_message("%d faults\n", count);
	assert_true(count > 400);
}

TEST(the_history_and_its_journal_are_bounded)
{
	struct history_rig rig;
	struct stat journal;
	guint done;

	rig_init(&rig);
	assert_true(make_big_step(&rig));
	assert_int_equal(step_history_kept_bytes(rig.history), 1);
	for (int i = 0; i < HISTORY_MAX_STEPS; i++) {
		g_autofree char *text = g_strdup_printf("[a]\ntitle = %01000d\n", i);

		assert_true(write_text(&rig, text));
	}
	assert_true(undo(&rig));
	restart(&rig);
	assert_int_equal(step_history_steps(rig.history, &done)->len, HISTORY_MAX_STEPS);
	assert_int_equal(done, HISTORY_MAX_STEPS - 1);
	assert_int_equal(disk_weigh(rig.ini.top, KEPT_FOLDER).files, 0);
	assert_int_equal(fstatat(rig.ini.top, JOURNAL, &journal, 0), 0);
	assert_true(journal.st_size < 4 << 20);
	rig_finish(&rig);
}

TEST(a_full_disk_can_be_freed_by_forgetting)
{
	struct history_rig rig;

	rig_init(&rig);
	assert_true(make_big_step(&rig));
	disk.fault = FILLS_UP;
	disk.first_bad = 1;
	assert_true(step_history_forget(rig.history, &rig.refusal));
	disk.first_bad = 0;
	assert_int_equal(disk_weigh(rig.ini.top, KEPT_FOLDER).files, 0);
	assert_true(holds(&rig, trees[1]));
	rig_finish(&rig);
}

TEST(a_save_by_another_program_at_the_last_moment_is_spared)
{
	struct history_rig rig;

	rig_init(&rig);
	put(&rig, "exhibit.ini", "By hand");
	assert_false(make_big_step(&rig));
	assert_int_equal(rig.refusal.cause, REFUSED_CONFLICT);
	assert_true(holds(&rig, "a(A)b(B)exhibit.ini(By hand)gone(c(C))"));
	rig_finish(&rig);
}

/* A folder can come from anywhere, with a journal whose checksums are right. */
static void spoil_journal(struct history_rig *rig, struct random *random)
{
	struct journal journal;
	g_autoptr(GPtrArray) records = journal_open(&journal, rig->ini.top, "ay");
	GVariant **record = (GVariant **)&records->pdata[random_below(random, (int)records->len)];
	gsize size = g_variant_get_size(*record);
	g_autofree guint8 *bytes = g_memdup2(g_variant_get_data(*record), size);

	for (int i = random_between(random, 1, 4); i > 0; i--)
		bytes[random_below(random, (int)size)] = (guint8)random_next(random);
	g_variant_unref(*record);
	*record =
		g_variant_ref_sink(g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1));
	assert_true(journal_rewrite(&journal, records));
	journal_close(&journal);
}

TEST(a_spoilt_journal_never_stops_the_next_edit)
{
	for (uint64_t seed = 0; seed < 150; seed++) {
		struct random random = {.state = seed};
		struct history_rig rig;
		bool moved;

		rig_init(&rig);
		assert_true(make_big_step(&rig) && write_text(&rig, OLD_INI) && undo(&rig));
		spoil_journal(&rig, &random);
		restart(&rig);
		while (step_history_next(rig.history, SIDE_BEFORE) && undo(&rig))
			continue;
		assert_true(step_history_settle(rig.history, &moved, &rig.refusal));
		assert_true(write_text(&rig, "[next]\n"));
		rig_finish(&rig);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_fault_at_any_call_leaves_the_old_or_the_new),
		cmocka_unit_test(the_history_and_its_journal_are_bounded),
		cmocka_unit_test(a_full_disk_can_be_freed_by_forgetting),
		cmocka_unit_test(a_save_by_another_program_at_the_last_moment_is_spared),
		cmocka_unit_test(a_spoilt_journal_never_stops_the_next_edit),
	};

	/* A real disk is slow to rename and truncate, and adds nothing here. */
	if (access("/dev/shm", W_OK) == 0)
		g_setenv("TMPDIR", "/dev/shm", TRUE);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
