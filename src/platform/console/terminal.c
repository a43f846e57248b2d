#include "platform/console/terminal.h"

#include "base/log.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct terminal {
	pid_t guard;
	int guard_pipe; /* the guard process restores text mode when this closes */
};

/* Any user may set the mode of their controlling terminal; /dev/tty0 needs root. */
static int open_in_graphics_mode(void)
{
	static const char *const paths[] = {"/dev/tty", "/dev/tty0"};

	for (int i = 0; i < COUNT_OF(paths); i++) {
		int tty = open(paths[i], O_WRONLY | O_NOCTTY | O_CLOEXEC);

		if (tty < 0)
			continue;
		if (ioctl(tty, KDSETMODE, KD_GRAPHICS) == 0)
			return tty;
		close(tty);
	}
	if (errno != ENOENT)
		log_line("the text console may draw over the picture; run from that console");
	return -1;
}

/* The kernel leaves a console in graphics mode when its program dies, so a second process waits to
 * undo it. It is forked from a threaded process, so it may make only async-signal-safe calls. */
static _Noreturn void guard(int tty, int guard_pipe)
{
	sigset_t all;
	char nothing;

	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, NULL);
	setpgid(0, 0);
	prctl(PR_SET_NAME, "console-guard");

	/* Any other descriptor would keep a device grabbed, or the pipe's write end open. */
	int spare = fcntl(tty, F_DUPFD, 2);

	dup2(guard_pipe, 0);
	dup2(spare, 1);
	closefrom(2);
	while (read(0, &nothing, 1) < 0 && errno == EINTR)
		continue;
	ioctl(1, KDSETMODE, KD_TEXT);
	_exit(0);
}

struct terminal *terminal_take(void)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		return NULL;

	int tty = open_in_graphics_mode();
	pid_t child = tty < 0 ? -1 : fork();
	struct terminal *terminal = NULL;

	if (child == 0)
		guard(tty, ends[0]);
	if (child > 0) {
		terminal = memory_create(1, sizeof *terminal);
		*terminal = (struct terminal){.guard = child, .guard_pipe = ends[1]};
	} else {
		close(ends[1]);
	}
	if (tty >= 0) {
		if (child < 0)
			ioctl(tty, KDSETMODE, KD_TEXT);
		close(tty);
	}
	close(ends[0]);
	return terminal;
}

void terminal_release(struct terminal *terminal)
{
	if (!terminal)
		return;
	close(terminal->guard_pipe);
	waitpid(terminal->guard, NULL, 0);
	free(terminal);
}
