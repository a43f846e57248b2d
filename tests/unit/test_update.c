/* Updates, with folders for sticks and faults at every step. */
#include "support/holdings.h"
#include "support/png_file.h"
#include "support/scratch.h"
#include "update/card.h"
#include "update/installed.h"
#include "update/stick.h"
#include "update/tree.h"
#include "update/trigger.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define STICK "sticks/sda1"

static struct rig {
	char *scratch;
	struct kiosk_key key;
	struct update_trigger trigger;
	char words[4096]; /* of the latest outcome */

	/* Runs once, when that stage has been told this many more times. */
	void (*mishap)(void);
	const char *mishap_stage;
	int patience;
	bool stopping;
	const struct trial_host *host;

	int64_t free_bytes; /* 0 for the truth */
	int syncs, failing_sync;
	GHashTable *synced; /* inode numbers */
} rig;

__typeof__(fsync) __wrap_fsync;
__typeof__(rename) __real_rename, __wrap_rename;
__typeof__(statvfs) __real_statvfs64, __wrap_statvfs64;

int __wrap_fsync(int descriptor)
{
	struct stat file;

	assert_int_equal(fstat(descriptor, &file), 0);
	g_hash_table_add(rig.synced, GSIZE_TO_POINTER(file.st_ino));
	errno = EIO;
	return ++rig.syncs == rig.failing_sync ? -1 : 0;
}

static int assert_synced(const char *path, const struct stat *file, int kind G_GNUC_UNUSED)
{
	if (!g_hash_table_contains(rig.synced, GSIZE_TO_POINTER(file->st_ino)))
		fail_msg("a power cut could lose %s", path);
	return 0;
}

int __wrap_rename(const char *from, const char *to)
{
	if (g_str_has_suffix(from, "/partial"))
		ftw(from, assert_synced, 4);
	g_hash_table_remove_all(rig.synced);
	return __real_rename(from, to);
}

int __wrap_statvfs64(const char *path, struct statvfs *disk)
{
	int status = __real_statvfs64(path, disk);

	if (rig.free_bytes)
		disk->f_bavail = rig.free_bytes / disk->f_frsize;
	return status;
}

static void shell(const char *command)
{
	int status;

	assert_true(g_spawn_sync(
		NULL, (char *[]){(char *)"/bin/sh", (char *)"-ec", (char *)command, NULL}, NULL, 0,
		NULL, NULL, NULL, NULL, &status, NULL));
	if (status)
		fail_msg("failed: %s", command);
}

static bool follow(void *data G_GNUC_UNUSED, const char *stage, double done)
{
	assert_true(done >= 0 && done <= 1);
	if (rig.mishap && g_str_has_prefix(stage, rig.mishap_stage) && rig.patience-- == 0)
		rig.mishap();
	return !rig.stopping;
}

static struct screen small_screen(void *data G_GNUC_UNUSED)
{
	return screen_from_panel((struct size){160, 120}, ROTATE_0, 3);
}

/* Most tests are of copying, and go without the trial, which takes a process. */
static struct trial_host host = {.screen = small_screen};

static void during(const char *stage, int patience, void (*mishap)(void))
{
	rig.mishap_stage = stage;
	rig.patience = patience;
	rig.mishap = mishap;
}

/* -1 if nothing happened. */
static int verdict_of(struct outcome *outcome)
{
	if (!outcome)
		return -1;

	g_autofree char *words = outcome_describe(outcome, 10, NULL);
	int verdict = outcome->verdict;

	g_strlcpy(rig.words, words, sizeof rig.words);
	assert_int_equal(outcome->exhibit != NULL, verdict == VERDICT_UPDATED);
	assert_false(g_file_test("state/installed/partial", G_FILE_TEST_EXISTS));
	outcome_destroy(outcome);
	return verdict;
}

static int look(bool just_started)
{
	return verdict_of(update_trigger_look(&rig.trigger, just_started,
					      &(struct observer){follow, NULL, rig.host}));
}

static int reload(void)
{
	return verdict_of(
		update_trigger_reload(&rig.trigger, &(struct observer){follow, NULL, rig.host}));
}

static int replug(void)
{
	shell("mv " STICK " pocket");
	assert_int_equal(look(false), -1);
	shell("mv pocket " STICK);
	return look(false);
}

static void restart(void)
{
	struct exhibit *exhibit = installed_open("state");

	update_trigger_finish(&rig.trigger);
	rig.trigger = (struct update_trigger){"state", "sticks", false,
					      g_strdup(exhibit ? exhibit->folder : "bundled")};
	rig.stopping = false;
	exhibit_close(exhibit);
}

static void put_exhibit(const char *folder, const char *title)
{
	g_autofree char *command = g_strdup_printf(
		"rm -rf %s; mkdir -p %s/_notes; cd %s; seq 60000 > _notes/long.txt;"
		"printf '[exhibit]\\ntitle = %s\\nlogo = _notes/logo.png\\n' > exhibit.ini;"
		"for name in a b _notes/logo; do cp %s/picture.png $name.png; done",
		folder, folder, folder, title, rig.scratch);

	shell(command);
}

static void assert_starts_with(const char *title)
{
	struct exhibit *exhibit = installed_open("state");

	assert_non_null(exhibit);
	assert_int_equal(exhibit->activity_count, 2);
	assert_string_equal(settings_text(exhibit->settings, "title", NULL), title);
	exhibit_close(exhibit);
}

static void assert_said(const char *words)
{
	if (!strstr(rig.words, words))
		fail_msg("no \"%s\" in: %s", words, rig.words);
}

static void assert_kept_old(int verdict, int expected, const char *words)
{
	assert_int_equal(verdict, expected);
	assert_said(words);
	assert_starts_with("old");
}

/* "old" is installed, and "new" is on a stick that has just been put in. */
static int set_up(void **state G_GNUC_UNUSED)
{
	struct bitmap picture = bitmap_create((struct size){40, 40});
	struct error error;

	rig = (struct rig){scratch_create(), .synced = g_hash_table_new(NULL, NULL)};
	assert_int_equal(chdir(rig.scratch), 0);
	for (int i = 0; i < 40 * 40; i++)
		picture.pixels[i] = 0xff000000 | (uint32_t)i * 2654435761U;
	assert_true(png_file_write(&picture, "picture.png", &error));
	bitmap_finish(&picture);
	put_exhibit("state/exhibit", "old");
	put_exhibit(STICK "/coast", "new");
	assert_true(key_read_or_make("state/key", &rig.key, &error));
	assert_true(stick_add_key(STICK, &rig.key, &error));
	restart();
	assert_int_equal(reload(), VERDICT_UPDATED);
	return 0;
}

static int tear_down(void **state G_GNUC_UNUSED)
{
	assert_int_equal(chdir("/"), 0);
	update_trigger_finish(&rig.trigger);
	g_hash_table_unref(rig.synced);
	scratch_destroy(rig.scratch);
	return 0;
}

TEST(a_stick_is_copied_without_junk_or_the_right_to_run)
{
	shell("cp -r " STICK "/coast clean; cd " STICK "; chmod 4755 coast/a.png;"
	      "mkdir 'System Volume Information' .Trashes '$RECYCLE.BIN' coast/__MACOSX;"
	      "touch coast/._a.png coast/.DS_Store coast/_notes/Thumbs.db autorun.inf");
	assert_int_equal(look(false), VERDICT_UPDATED);
	assert_starts_with("new");
	shell("diff -r clean state/installed/2/coast; grep -q Updated " STICK "/" REPORT_NAME ";"
	      "[ -z \"$(find state/installed -type f -perm /7111)\" ]");
}

TEST(a_strangers_stick_is_left_as_it_was)
{
	static const char *const keys[] = {
		"true",
		"touch $key",
		"echo vitrine1-00000000000000000000000000000000 > $key",
		"cut -c -40 state/key > $key",
		"sed s/$/0/ state/key > $key",
		"ln -s ../../state/key $key",
		"mkfifo $key",
		"mkdir $key",
		"mv state/key $key",
		"touch $key state/key",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
		g_autofree char *command =
			g_strdup_printf("key=" STICK "/" STICK_KEY_NAME "; rm -rf $key; %s;"
					"ls -lR --full-time sticks state > before",
					keys[i]);

		shell(command);
		assert_int_equal(look(false), -1);
		shell("ls -lR --full-time sticks state | cmp - before");
	}
}

TEST(a_key_is_found_however_it_was_saved_and_among_others)
{
	shell("(echo vitrine1-ffffffffffffffffffffffffffffffff hall; tr a-z A-Z < state/key) |"
	      "sed 's/$/\\r/' | iconv -t UTF-16 > " STICK "/" STICK_KEY_NAME ".txt;"
	      "rm " STICK "/" STICK_KEY_NAME "; mkdir sticks/sda");
	assert_int_equal(look(false), VERDICT_UPDATED);
}

TEST(no_link_or_special_file_is_followed)
{
	static const char *const oddities[] = {"ln -s ../../../state/key odd", "ln -s a.png odd",
					       "ln -s .. odd", "mkfifo odd"};

	shell("echo mine > mine; ln -s ../../mine " STICK "/" REPORT_NAME);
	for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
		g_autofree char *command =
			g_strconcat("cd " STICK "/coast; rm -f odd; ", oddities[i], NULL);

		shell(command);
		assert_kept_old(replug(), VERDICT_FAILED, "odd: this is a link or a special file");
	}
	shell("[ $(cat mine) = mine ]; ! grep -q mine " STICK "/" REPORT_NAME);
	shell("rm " STICK "/coast/odd; mv " STICK "/coast .; ln -s ../../coast " STICK "/exhibit");
	assert_kept_old(replug(), VERDICT_FAILED, "no exhibit");
}

TEST(a_link_that_appears_after_the_listing_is_not_followed)
{
	struct error error;
	struct tree tree;

	assert_true(tree_init(&tree, STICK "/coast", &error));
	shell("mv " STICK "/coast/_notes .; ln -s ../../../_notes " STICK "/coast");
	assert_null(tree_open(&tree, "_notes/long.txt"));
	tree_finish(&tree);
}

TEST(of_several_folders_the_one_named_exhibit_is_taken)
{
	shell("mkdir " STICK "/Holiday; cp picture.png " STICK "/Holiday");
	assert_kept_old(look(false), VERDICT_FAILED, "several folders");
	shell("mv " STICK "/coast " STICK "/EXHIBIT");
	assert_int_equal(replug(), VERDICT_UPDATED);
	shell("[ \"$(grep -owE '^(Not|Updated)' " STICK "/" REPORT_NAME
	      " | xargs)\" = 'Updated Not' ]");
}

TEST(mistakes_that_only_decoding_shows_are_all_reported)
{
	rig.host = &host;
	shell("cd " STICK
	      "/coast; truncate -s 200 b.png _notes/logo.png; echo 'sise = 3' >> exhibit.ini");
	assert_kept_old(look(false), VERDICT_REFUSED, "exhibit.ini:4:");
	assert_said("b.png: ");
	assert_said("_notes/logo.png: ");
	shell("grep -q b.png " STICK "/" REPORT_NAME "; rm -r " STICK "/coast/*");
	assert_kept_old(replug(), VERDICT_REFUSED, "no pictures");
}

static void pull_stick(void)
{
	shell("cp -a " STICK " pocket; find " STICK
	      " -type f -exec truncate -s 0 {} +; rm -r " STICK);
}

TEST(a_stick_pulled_at_any_point_of_the_copy_changes_nothing)
{
	for (int chunk = 0; chunk < 7; chunk++) {
		during("update-copying", chunk, pull_stick);
		assert_kept_old(look(false), VERDICT_FAILED, "taken out");
		assert_int_equal(look(false), -1);
		shell("mv pocket " STICK);
	}
	restart();
	assert_int_equal(look(true), VERDICT_UPDATED);
}

static void push_again(void)
{
	shell("cp picture.png state/exhibit/c.png");
}

TEST(a_push_that_is_still_under_way_is_not_taken)
{
	put_exhibit("state/exhibit", "new");
	during("update-copying", 2, push_again);
	assert_kept_old(reload(), VERDICT_FAILED, "changed while");
}

TEST(a_full_disk_is_said_before_copying_and_costs_only_the_spare_copy)
{
	rig.free_bytes = 8 << 20;
	assert_kept_old(look(false), VERDICT_FAILED, "too full: free 0.4 MB");
	rig.free_bytes = 0;
	assert_int_equal(replug(), VERDICT_UPDATED);
	rig.free_bytes = 8 << 20;
	put_exhibit(STICK "/coast", "3rd");
	assert_int_equal(replug(), VERDICT_UPDATED);
	shell("[ \"$(ls state/installed | xargs)\" = '2 3' ]");
}

TEST(a_disk_that_fills_or_fails_on_the_way_changes_nothing)
{
	struct rlimit usual;

	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &usual);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, usual.rlim_max});

	int verdict = look(false);

	setrlimit(RLIMIT_FSIZE, &usual);
	assert_kept_old(verdict, VERDICT_FAILED, "disk cannot be written");
	put_exhibit("state/exhibit", "new");
	for (rig.failing_sync = 1; rig.syncs = 0, reload() != VERDICT_UPDATED; rig.failing_sync++) {
		assert_said("Input/output error");
		assert_starts_with("old");
	}
	/* Five files, and the five folders from the state folder down. */
	assert_int_equal(rig.failing_sync, 11);
}

TEST(a_stick_left_in_is_dealt_with_once_across_restarts)
{
	static const struct {
		const char *change;
		int verdict;
	} cases[] = {{"true", VERDICT_UPDATED},
		     {"echo broken > " STICK "/coast/b.png", VERDICT_REFUSED},
		     {"rm -r " STICK "/coast", VERDICT_FAILED}};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		shell(cases[i].change);
		restart();
		assert_int_equal(look(true), cases[i].verdict);
		assert_int_equal(look(false), -1);
		shell("ls -lR --full-time sticks state > before");
		restart();
		assert_int_equal(look(true), -1);
		assert_int_equal(look(false), -1);
		shell("ls -lR --full-time sticks state | cmp - before");
	}
}

TEST(the_same_exhibit_is_not_copied_again_but_one_changed_byte_is)
{
	assert_int_equal(reload(), VERDICT_UNCHANGED);
	assert_int_equal(look(false), VERDICT_UPDATED);
	assert_int_equal(replug(), VERDICT_UNCHANGED);
	shell("cd " STICK "/coast; touch -r exhibit.ini ../time; sed -i s/new/now/ exhibit.ini;"
	      "touch -r ../time exhibit.ini");
	assert_int_equal(replug(), VERDICT_UPDATED);
	assert_starts_with("now");
}

static void stop(void)
{
	rig.stopping = true;
}

TEST(an_update_that_is_cut_short_is_tried_at_three_starts)
{
	rig.host = &host;
	for (int start = 0; start < 3; start++) {
		restart();
		during(start ? "update-checking" : "update-copying", 1, stop);
		assert_kept_old(look(true), VERDICT_FAILED, UPDATE_STOPPED);
	}
	restart();
	assert_kept_old(look(true), VERDICT_FAILED, "again and again");
	assert_int_equal(replug(), VERDICT_UPDATED);
}

TEST(the_last_good_exhibit_is_kept_and_fallen_back_on)
{
	assert_int_equal(look(false), VERDICT_UPDATED);
	shell("truncate -s 0 state/installed/2/coast/a.png");
	assert_starts_with("old");
	restart();
	assert_int_equal(replug(), VERDICT_UPDATED);
	assert_starts_with("new");
	shell("[ \"$(ls state/installed | xargs)\" = '1 3' ]; rm -r state/installed/3/coast");
	assert_starts_with("old");
}

TEST(a_copy_whose_files_have_gone_or_been_emptied_gives_way)
{
	if (setxattr("state", "user.test", "", 0, 0) != 0)
		skip();
	assert_int_equal(look(false), VERDICT_UPDATED);
	shell("mv state/installed/2/coast/b.png .");
	assert_starts_with("old");
	shell("mv b.png state/installed/2/coast");
	assert_starts_with("new");
	shell("truncate -s 0 state/installed/2/coast/exhibit.ini");
	assert_starts_with("old");
}

TEST(a_named_exhibit_is_checked_where_it_lies_and_never_replaced)
{
	rig.host = &host;
	shell("cp -r state/exhibit named");
	g_free(rig.trigger.playing);
	rig.trigger = (struct update_trigger){"state", "sticks", true, g_strdup("named")};
	assert_kept_old(look(false), VERDICT_FAILED, "set to play named");
	assert_int_equal(reload(), VERDICT_UPDATED);
	shell("truncate -s 200 named/a.png");
	assert_kept_old(reload(), VERDICT_REFUSED, "a.png");
}

#define CARD "drive/exhibit"

/* What the card's system and then the kiosk do at a start. */
static int start_with_card(void)
{
	card_withdraw_if_empty(CARD, "state");
	restart();
	rig.trigger.card = CARD;
	return verdict_of(update_trigger_take_card(
		&rig.trigger, &(struct observer){.progress = follow, .host = rig.host}));
}

static void assert_card_is_passed_over(void)
{
	shell("rm -f state/" CARD_REPORT_DUE "; ls -lRi --full-time state > before");
	assert_int_equal(start_with_card(), -1);
	shell("ls -lRi --full-time state | cmp - before");
}

TEST(the_cards_folder_is_taken_only_when_it_has_changed)
{
	shell("mkdir -p " CARD "; touch " CARD "/.DS_Store");
	assert_card_is_passed_over();
	put_exhibit(CARD "/coast", "card");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	assert_starts_with("card");
	shell("[ -e state/" CARD_REPORT_DUE " ]; touch " CARD "/coast/._a.png");
	assert_card_is_passed_over();
	assert_int_equal(look(false), VERDICT_UPDATED);
	assert_card_is_passed_over();
	assert_starts_with("new");
	put_exhibit(CARD "/coast", "changed");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	assert_starts_with("changed");
}

TEST(a_refused_card_is_reported_once_by_each_release)
{
	put_exhibit(CARD, "card");
	shell("echo 'titel = x' >> " CARD "/exhibit.ini");
	assert_kept_old(start_with_card(), VERDICT_REFUSED, "titel");
	shell("grep -q titel state/" REPORT_NAME);
	assert_card_is_passed_over();
	shell("sed -i s/" VITRINE_VERSION "/0.0.1/ state/last-card");
	assert_kept_old(start_with_card(), VERDICT_REFUSED, "titel");
}

TEST(an_emptied_card_withdraws_its_own_exhibit_but_not_a_sticks)
{
	put_exhibit(CARD, "card");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	shell("mv " CARD " aside; mkdir " CARD);
	assert_int_equal(start_with_card(), -1);
	assert_string_equal(rig.trigger.playing, "bundled");
	shell("grep -q 'is empty' state/" REPORT_NAME "; mv -T aside " CARD);
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	assert_int_equal(look(false), VERDICT_UPDATED);
	shell("rm -r " CARD);
	assert_int_equal(start_with_card(), -1);
	assert_starts_with("new");
}

TEST(a_copy_that_the_disk_has_lost_is_taken_from_the_card_again)
{
	put_exhibit(CARD, "card");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	shell("rm state/installed/2/exhibit/b.png");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	assert_starts_with("card");
	shell("rm -r state/installed");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	assert_starts_with("card");
}

static void die(void)
{
	_exit(0);
}

TEST(a_card_that_ends_three_starts_lets_the_fourth_play_and_is_then_tried_again)
{
	put_exhibit(CARD, "card");
	for (int start = 0, status; start < 3; start++) {
		if (fork() == 0) {
			during("update-copying", 1, die);
			start_with_card();
			_exit(1);
		}
		wait(&status);
		assert_int_equal(status, 0);
	}
	installed_sweep("state");
	assert_kept_old(start_with_card(), VERDICT_FAILED, "cut short three times");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
}

TEST(counts_from_the_staff_screen_are_no_part_of_a_sticks_exhibit)
{
	assert_int_equal(look(false), VERDICT_UPDATED);
	shell("cd " STICK
	      "; mv coast/* .; rmdir coast; echo 1 > vitrine-counts-hall-2030-01-01.csv");
	assert_int_equal(replug(), VERDICT_UPDATED);
	shell("[ -z \"$(find state -name '*.csv')\" ]; ! grep -q csv " STICK "/" REPORT_NAME);
}

TEST(updates_leak_no_descriptor_and_the_report_stays_small)
{
	int descriptors = open_descriptors();

	shell("seq 100000 > " STICK "/" REPORT_NAME);
	assert_int_equal(look(false), VERDICT_UPDATED);
	assert_int_equal(replug(), VERDICT_UNCHANGED);
	shell("[ $(wc -c < " STICK "/" REPORT_NAME ") -lt 66000 ]; mkfifo " STICK
	      "/coast/_notes/z");
	assert_int_equal(replug(), VERDICT_FAILED);
	assert_int_equal(open_descriptors(), descriptors);
}

static char *give_screen(void *on_screen)
{
	return g_strdup(on_screen);
}

/* `on_screen` is what a visitor still plays, or NULL. Takes over the order. */
static int obey(struct update_order *order, const char *on_screen)
{
	struct outcome *outcome =
		update_trigger_obey(&rig.trigger, order,
				    &(struct observer){.progress = follow,
						       .withdraw_offer = give_screen,
						       .data = (void *)on_screen});
	int verdict = outcome->verdict;

	order_destroy(order);
	outcome_destroy(outcome);
	return verdict;
}

static int publish(const char *title, const char *on_screen)
{
	if (title)
		put_exhibit("studio/draft", title);
	return obey(order_create(ORDER_FOLDER, open("studio", O_RDONLY), "draft"), on_screen);
}

static int go_back(bool is_forward, const char *on_screen)
{
	bool says_forward;
	g_autofree char *previous =
		order_previous("state", rig.trigger.playing, rig.trigger.bundled, &says_forward);

	assert_int_equal(says_forward, is_forward);
	return obey(order_create(ORDER_GO_BACK, -1, previous), on_screen);
}

TEST(nothing_that_was_there_before_a_publication_undoes_it)
{
	put_exhibit(CARD "/coast", "card");
	rig.trigger.card = CARD;
	rig.stopping = true;
	assert_int_equal(
		verdict_of(update_trigger_take_card(&rig.trigger, &(struct observer){follow})),
		VERDICT_FAILED);
	assert_int_equal(look(false), VERDICT_FAILED);
	rig.stopping = false;
	assert_int_equal(publish("studio", NULL), VERDICT_UPDATED);
	assert_card_is_passed_over();
	assert_int_equal(look(true), -1);
	assert_starts_with("studio");
	assert_int_equal(go_back(false, NULL), VERDICT_UPDATED);
	assert_card_is_passed_over();
	assert_int_equal(look(true), -1);
	assert_starts_with("old");
}

TEST(orders_leave_the_files_under_a_visitors_game_where_they_are)
{
	static const char on_screen[] = "state/installed/1/exhibit";

	assert_int_equal(publish("first", NULL), VERDICT_UPDATED);
	assert_int_equal(publish(NULL, on_screen), VERDICT_UNCHANGED);
	assert_int_equal(publish("second", on_screen), VERDICT_UPDATED);
	shell("echo nonsense > studio/draft/a.png");
	assert_int_equal(publish(NULL, on_screen), VERDICT_REFUSED);
	assert_string_equal(rig.trigger.playing, "state/installed/3/draft");
	assert_int_equal(go_back(false, on_screen), VERDICT_UPDATED);
	assert_string_equal(rig.trigger.playing, on_screen);
	assert_starts_with("old");
	assert_int_equal(go_back(true, NULL), VERDICT_UPDATED);
	assert_starts_with("second");
	shell("[ -e state/installed/1/exhibit/a.png ]");
}

TEST(going_back_from_the_first_exhibit_plays_ours_and_a_failure_changes_nothing)
{
	put_exhibit("bundled", "ours");
	rig.trigger.bundled = "bundled";
	assert_int_equal(go_back(false, "bundled"), VERDICT_UPDATED);
	assert_starts_with("ours");
	rig.failing_sync = rig.syncs + 1;
	assert_int_equal(go_back(true, NULL), VERDICT_FAILED);
	shell("rm state/installed/1/exhibit/a.png; : > state/installed/1/exhibit/b.png");
	assert_int_not_equal(go_back(true, NULL), VERDICT_UPDATED);
	assert_starts_with("ours");
}

TEST(an_emptied_card_withdraws_its_exhibit_after_the_studio_has_gone_back_to_it)
{
	put_exhibit(CARD "/coast", "card");
	assert_int_equal(start_with_card(), VERDICT_UPDATED);
	assert_int_equal(publish("studio", NULL), VERDICT_UPDATED);
	assert_int_equal(go_back(false, NULL), VERDICT_UPDATED);
	shell("rm -r " CARD "/coast");
	assert_int_equal(start_with_card(), -1);
	assert_null(installed_newest("state"));
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(a_stick_is_copied_without_junk_or_the_right_to_run),
		CASE(a_strangers_stick_is_left_as_it_was),
		CASE(a_key_is_found_however_it_was_saved_and_among_others),
		CASE(no_link_or_special_file_is_followed),
		CASE(a_link_that_appears_after_the_listing_is_not_followed),
		CASE(of_several_folders_the_one_named_exhibit_is_taken),
		CASE(mistakes_that_only_decoding_shows_are_all_reported),
		CASE(a_stick_pulled_at_any_point_of_the_copy_changes_nothing),
		CASE(a_push_that_is_still_under_way_is_not_taken),
		CASE(a_full_disk_is_said_before_copying_and_costs_only_the_spare_copy),
		CASE(a_disk_that_fills_or_fails_on_the_way_changes_nothing),
		CASE(a_stick_left_in_is_dealt_with_once_across_restarts),
		CASE(the_same_exhibit_is_not_copied_again_but_one_changed_byte_is),
		CASE(an_update_that_is_cut_short_is_tried_at_three_starts),
		CASE(the_last_good_exhibit_is_kept_and_fallen_back_on),
		CASE(a_copy_whose_files_have_gone_or_been_emptied_gives_way),
		CASE(a_named_exhibit_is_checked_where_it_lies_and_never_replaced),
		CASE(the_cards_folder_is_taken_only_when_it_has_changed),
		CASE(a_refused_card_is_reported_once_by_each_release),
		CASE(an_emptied_card_withdraws_its_own_exhibit_but_not_a_sticks),
		CASE(a_copy_that_the_disk_has_lost_is_taken_from_the_card_again),
		CASE(a_card_that_ends_three_starts_lets_the_fourth_play_and_is_then_tried_again),
		CASE(nothing_that_was_there_before_a_publication_undoes_it),
		CASE(orders_leave_the_files_under_a_visitors_game_where_they_are),
		CASE(going_back_from_the_first_exhibit_plays_ours_and_a_failure_changes_nothing),
		CASE(an_emptied_card_withdraws_its_exhibit_after_the_studio_has_gone_back_to_it),
		CASE(counts_from_the_staff_screen_are_no_part_of_a_sticks_exhibit),
		CASE(updates_leak_no_descriptor_and_the_report_stays_small),
	};
	g_autofree char *test = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *program = g_canonicalize_filename("../../../vitrine", test);

	host.program = program;
	g_setenv("CACHE_DIRECTORY", "cache", true);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
