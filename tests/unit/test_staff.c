/* What no script can reach of the staff screen: an update's notice, a change of exhibit, the
 * rules of the PIN, and the requests that root takes. */
#include "support/test.h"

#include "base/memory.h"
#include "cli/counts_copy.h"
#include "cli/root_request.h"
#include "kiosk/kiosk.h"
#include "kiosk/staff/options.h"
#include "kiosk/staff/pin_lock.h"
#include "platform/sim.h"
#include "platform/wall_clock.h"
#include "support/scratch.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

TEST(wrong_tries_wait_longer_and_longer_and_are_forgiven)
{
	static const int delays[] = {0, 0, 10, 20, 40, 80, 160, 300, 300};
	struct pin_lock lock = {.pin = "0420"};
	moment now = seconds(5);

	for (int i = 0; i < 100; i++) {
		assert_false(pin_lock_try(&lock, "420", now));
		assert_int_equal(lock.next_try - now,
				 seconds(delays[int_min(i, COUNT_OF(delays) - 1)]));
		assert_false(pin_lock_try(&lock, "0420", lock.next_try - 1));
		now = lock.next_try;
	}
	now += seconds(FORGIVING_SECONDS);
	assert_false(pin_lock_try(&lock, "0", now));
	assert_true(pin_lock_try(&lock, "0420", now));
}

/* A kiosk with nothing to play, which an update comes to twice. */
static struct {
	char *folder;
	struct kiosk *kiosk;
	int second;
} rig;

static struct exhibit *read_exhibit(void)
{
	return exhibit_open(rig.folder, kiosk_schema(), &(struct error){0});
}

static bool next_second(void *data G_GNUC_UNUSED, struct step *step)
{
	if (rig.second == 5 || rig.second == 80)
		kiosk_show_notice(rig.kiosk, "Copying", 0.5);
	if (rig.second == 50)
		kiosk_show_notice(rig.kiosk, NULL, -1);
	if (rig.second == 55)
		kiosk_switch_exhibit(rig.kiosk, read_exhibit());
	*step = (struct step){.kind = STEP_WAIT, .span = seconds(1)};
	if (rig.second == 81)
		*step = (struct step){.kind = STEP_CONTACT, .contact.phase = CONTACT_DOWN};
	return rig.second++ < 90;
}

/* As "SECOND:PAGE ...". */
static char *pages_in(const char *events)
{
	g_autoptr(GRegex) page = g_regex_new(
		"^(?:.*?(\\d+)\\.\\d+, \"event\": \"staff\", \"page\"(:) \"?(\\w+))?.*\\n",
		G_REGEX_MULTILINE, 0, NULL);
	g_autofree char *list = g_regex_replace(page, events, -1, 0, "\\1\\2\\3 ", 0, NULL);
	g_autoptr(GRegex) spaces = g_regex_new(" +", 0, 0, NULL);

	return g_strstrip(g_regex_replace(spaces, list, -1, 0, " ", 0, NULL));
}

static char *name_zone(void *data G_GNUC_UNUSED)
{
	return g_strdup("UTC");
}

TEST(mistakes_give_way_to_an_update_and_the_keypad_opens_over_it)
{
	const struct staff_options staff = {
		.pin = "0420", .notices = (const char *[]){"Oh", NULL}, .name_zone = name_zone};
	g_autofree char *events = NULL;
	size_t length;
	FILE *out = open_memstream(&events, &length);
	struct platform *platform = sim_create(
		&(struct sim_options){.panel = {160, 120}, .diagonal = 7, .next = next_second});

	rig.folder = scratch_create();
	rig.kiosk = kiosk_create(platform, read_exhibit(),
				 &(struct kiosk_options){.events = out, .staff = &staff});
	kiosk_run(rig.kiosk);
	kiosk_destroy(rig.kiosk);
	platform->ops->destroy(platform);
	scratch_destroy(rig.folder);
	fclose(out);

	g_autofree char *pages = pages_in(events);

	assert_string_equal(pages, "0:notices 5:null 50:notices 70:null 84:pin");
}

TEST(a_clock_that_staff_have_set_is_believed)
{
	char *root = scratch_create();
	g_autofree char *mark = g_build_filename(root, CLOCK_SET_MARK, NULL);
	g_autofree char *folder = g_path_get_dirname(mark);
	struct wall_clock clock = {.root = root};

	assert_false(wall_clock_is_trusted(&clock, 1800000000, 0));
	g_mkdir_with_parents(folder, 0700);
	g_file_set_contents(mark, "", 0, NULL);
	assert_true(wall_clock_is_trusted(&clock, 1800000600, seconds(1)));
	scratch_destroy(root);
}

/* Stands in for root, and only says what it was asked. */
static char *describe(const struct root_request *request, struct error *error)
{
	if (request->action == ROOT_RESTART) {
		error_describe(error, "Not now.");
		return NULL;
	}
	return g_strdup_printf("%d %" G_GINT64_FORMAT " %s %zu", request->action, request->time,
			       request->label ? request->label : "-", request->csv->len);
}

static bool is_refused(const char *bytes, size_t length)
{
	int ends[2];
	char answer[16] = "";
	struct error error;

	assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
	assert_int_equal(write(ends[0], bytes, length), length);
	shutdown(ends[0], SHUT_WR);

	bool served = root_request_serve(ends[1], describe, &error);

	assert_true(read(ends[0], answer, sizeof answer - 1) > 0);
	assert_true(g_str_has_prefix(answer, served ? "ok " : "failed "));
	close(ends[0]);
	close(ends[1]);
	return !served;
}

TEST(root_takes_only_requests_that_are_right_in_every_part)
{
	static const char *const wrong[] = {
		"",
		"\n",
		"shut-down",
		"shut-down now\n",
		"shut-down\nrestart\n",
		"Shut-down\n",
		"set-clock\n",
		"set-clock 100\n",
		"set-clock 1800000000x\n",
		"set-clock 99999999999\n",
		"set-clock 1800000000\nmore",
		"copy-counts\n",
		"copy-counts \n",
		"copy-counts a b\n",
		"copy-counts a/b\n",
		"copy-counts ..\n",
		"copy-counts \xff\n",
	};

	for (int i = 0; i < COUNT_OF(wrong); i++)
		assert_true(is_refused(wrong[i], strlen(wrong[i])));
	assert_true(is_refused("shut-down\0x\n", 12));
	assert_false(is_refused("shut-down\n", 10));
}

TEST(any_name_makes_a_label_that_root_takes)
{
	g_autofree char *endless = g_strnfill(300, 'a');
	const char *const names[] = {"", "..", "a/b\\c:d", "展示室 2", "\xff\xfe", endless};

	for (int i = 0; i < COUNT_OF(names); i++) {
		g_autofree char *label = counts_label(names[i], "2027-03-01");

		assert_true(counts_label_is_valid(label));
	}
}

static gpointer serve_one(gpointer listener)
{
	int connection = accept(GPOINTER_TO_INT(listener), NULL, NULL);

	root_request_serve(connection, describe, &(struct error){0});
	close(connection);
	return NULL;
}

static void assert_answer(const char *path, int listener, struct root_request request,
			  const char *expected)
{
	GThread *root = g_thread_new("root", serve_one, GINT_TO_POINTER(listener));
	struct error error;
	g_autofree char *answer = root_request_send(path, &request, &error);

	g_thread_join(root);
	assert_string_equal(answer ? answer : error.message, expected);
}

TEST(a_request_arrives_whole_and_its_answer_comes_back)
{
	char *folder = scratch_create();
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	const char *path = address.sun_path;
	int listener = socket(AF_UNIX, SOCK_STREAM, 0);
	g_autofree char *rows = g_strnfill(3000000, '\n');
	g_autoptr(GString) csv = g_string_new(rows);
	struct error error;

	snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
	assert_null(
		root_request_send(path, &(struct root_request){.action = ROOT_RESTART}, &error));
	assert_non_null(strstr(error.message, "did not answer"));

	assert_int_equal(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
	assert_int_equal(listen(listener, 1), 0);
	assert_answer(path, listener,
		      (struct root_request){.action = ROOT_SET_CLOCK, .time = 4000000000},
		      "0 4000000000 - 0");
	assert_answer(
		path, listener,
		(struct root_request){.action = ROOT_COPY_COUNTS, .label = "quai", .csv = csv},
		"1 0 quai 3000000");
	assert_answer(path, listener, (struct root_request){.action = ROOT_RESTART}, "Not now.");
	close(listener);
	scratch_destroy(folder);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(wrong_tries_wait_longer_and_longer_and_are_forgiven),
		cmocka_unit_test(mistakes_give_way_to_an_update_and_the_keypad_opens_over_it),
		cmocka_unit_test(a_clock_that_staff_have_set_is_believed),
		cmocka_unit_test(root_takes_only_requests_that_are_right_in_every_part),
		cmocka_unit_test(any_name_makes_a_label_that_root_takes),
		cmocka_unit_test(a_request_arrives_whole_and_its_answer_comes_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
