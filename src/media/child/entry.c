/* The child's side: from its start to its service. */
#include "base/headroom.h"
#include "base/jobs.h"
#include "media/child.h"
#include "media/child/command.h"
#include "media/child/sandbox.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* A decoder that hangs would never see the socket close. PR_SET_PDEATHSIG does not serve, since it
 * follows the thread that started the child. */
static void *await_parents_end(void *unused)
{
	(void)unused;
	TEMP_FAILURE_RETRY(poll(&(struct pollfd){.fd = CHILD_SOCKET, .events = POLLRDHUP}, 1, -1));
	_exit(EXIT_SUCCESS);
}

void child_enter(const struct child_service *service, int argc, char **argv)
{
	char name[16];
	pthread_t watcher;

	if (argc != 3 || strcmp(argv[1], CHILD_COMMAND) != 0 || strcmp(argv[2], service->name) != 0)
		return;
	snprintf(name, sizeof name, "vitrine-%s", service->name);
	prctl(PR_SET_NAME, name);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0});
	headroom_prefer_oom_kill();
	headroom_use_sparingly();
	sandbox_enter(service->reads_any_file);
	if (jobs_start_thread(&watcher, await_parents_end, NULL))
		service->serve(CHILD_SOCKET);
	_exit(EXIT_SUCCESS);
}

void child_limit_memory(int64_t bytes)
{
	headroom_confine(bytes);
}
