#include "media/child.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum request { SAY_PROCESS, READ_GIVEN, OPEN_OWN_FOLDER, OPEN_SYSTEM, MAP_MUCH, DIE, HANG, RAMBLE };

static int open_and_close(const char *path)
{
	int file = open(path, O_RDONLY | O_CLOEXEC);

	return file < 0 ? errno : close(file);
}

static int answer(enum request request, const struct packet *packet)
{
	char byte = 0;

	switch (request) {
	case READ_GIVEN:
		return pread(packet->descriptors[0], &byte, 1, 0) == 1 ? byte : -1;
	case OPEN_OWN_FOLDER:
		return open_and_close("/tmp");
	case OPEN_SYSTEM:
		return open_and_close("/usr/lib");
	case MAP_MUCH:
		child_limit_memory(8 << 20);
		return mmap(NULL, 64 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
		       MAP_FAILED;
	case DIE:
		return raise(SIGKILL);
	case HANG:
		return pause();
	default:
		return getpid();
	}
}

static void serve(int socket)
{
	enum request request;
	struct packet packet = {&request, sizeof request};

	while (packet_receive(socket, &packet)) {
		int reply[2] = {answer(request, &packet)};

		packet_send(socket, &(struct packet){reply, request == RAMBLE ? sizeof reply
									      : sizeof *reply});
	}
}

CHILD_SERVICE(test_service, "test", serve)

static struct error error;

static bool ask(struct child *child, enum request request, int descriptor, int *reply)
{
	struct packet packet = {&request, sizeof request, {descriptor}, descriptor >= 0};

	assert_true(child_send(child, &packet, &error));
	return child_receive(child, &(struct packet){reply, sizeof *reply},
			     request == HANG ? millis(1) : seconds(60), &error);
}

static int ask_once(enum request request, int descriptor)
{
	struct child *child = child_take(&test_service, &error);
	int reply = -1;

	ask(child, request, descriptor, &reply);
	child_destroy(child);
	return reply;
}

TEST(a_child_reads_the_file_that_it_is_given)
{
	int file = memfd_create("given", MFD_CLOEXEC);

	assert_int_equal(write(file, "v", 1), 1);
	assert_int_equal(ask_once(READ_GIVEN, file), 'v');
	close(file);
}

TEST(a_child_opens_the_systems_files_alone)
{
	if (syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) < 0)
		skip();
	assert_int_equal(ask_once(OPEN_OWN_FOLDER, -1), EACCES);
	assert_int_equal(ask_once(OPEN_SYSTEM, -1), 0);
}

TEST(a_child_keeps_to_its_memory)
{
	assert_int_equal(ask_once(MAP_MUCH, -1), 0);
}

TEST(death_silence_and_too_long_a_reply_are_failures)
{
	ask_once(DIE, -1);
	assert_string_equal(error.message, "the test decoder stopped unexpectedly");
	ask_once(HANG, -1);
	assert_string_equal(error.message, "the test decoder stopped answering");
	ask_once(RAMBLE, -1);
	assert_string_equal(error.message, "the test decoder stopped unexpectedly");
}

TEST(a_child_that_died_while_idle_is_not_taken_again)
{
	struct child *child = child_take(&test_service, &error);
	int process = 0;
	int reply;

	assert_true(ask(child, SAY_PROCESS, -1, &process));
	assert_false(ask(child, DIE, -1, &reply));
	child_give_back(child);
	reply = ask_once(SAY_PROCESS, -1);
	assert_true(reply > 0 && reply != process);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_child_reads_the_file_that_it_is_given),
		cmocka_unit_test(a_child_opens_the_systems_files_alone),
		cmocka_unit_test(a_child_keeps_to_its_memory),
		cmocka_unit_test(death_silence_and_too_long_a_reply_are_failures),
		cmocka_unit_test(a_child_that_died_while_idle_is_not_taken_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
