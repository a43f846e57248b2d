#include "display/machine.h"

#include "base/log.h"
#include "platform/console/terminal.h"
#include "platform/nodes.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glib.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The linker sends calls of `name` to __wrap_name, and those of __real_name to the original. */
#define WRAP(name) __typeof__(name) __wrap_##name, __real_##name

WRAP(clock_monotonic);
WRAP(ppoll);
WRAP(mmap64);
WRAP(close);
PRINTF_LIKE(1, 2) WRAP(log_line);
WRAP(nodes_matching);
WRAP(node_open);
WRAP(node_awaits_udev);
WRAP(node_monitor_create);
WRAP(node_monitor_destroy);
WRAP(terminal_take);
WRAP(terminal_release);

struct machine machine;
static struct watch *uevents;

void machine_reset(void)
{
	/* Well past where 32 bits of microseconds or of milliseconds wrap. */
	machine = (struct machine){.now = seconds(60 * 86400)};
}

void machine_add(struct node *node)
{
	machine.nodes[machine.node_count++] = node;
}

void machine_announce(void)
{
	watch_set_alarm(uevents, machine.now);
}

static struct node *node_at(const char *path)
{
	for (int i = 0; i < machine.node_count; i++)
		if (strcmp(machine.nodes[i]->path, path) == 0)
			return machine.nodes[i];
	abort();
}

static struct node *node_of(int descriptor)
{
	for (int i = 0; descriptor > 0 && i < machine.node_count; i++)
		if (machine.nodes[i]->descriptor == descriptor)
			return machine.nodes[i];
	return NULL;
}

moment __wrap_clock_monotonic(void)
{
	return machine.now;
}

static moment tick(void)
{
	moment next = NEVER;

	for (int i = 0; i < machine.node_count; i++)
		next = moment_earlier(next,
				      machine.nodes[i]->driver->tick(machine.nodes[i]->device));
	return next;
}

int __wrap_ppoll(struct pollfd *polled, nfds_t count, const struct timespec *timeout,
		 const sigset_t *signals)
{
	moment end = machine.now + seconds(timeout->tv_sec) + timeout->tv_nsec / 1000;

	machine.wakes++;
	for (;;) {
		moment next = tick();
		int ready = __real_ppoll(polled, count, &(struct timespec){0}, signals);

		if (ready || machine.now == end)
			return ready;
		machine.now = moment_earlier(next, end);
	}
}

/* Defined outright, so that libdrm's calls come here too. */
int ioctl(int descriptor, unsigned long request, ...);
int ioctl(int descriptor, unsigned long request, ...)
{
	struct node *node = node_of(descriptor);
	va_list arguments;

	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);

	if (!node)
		return (int)syscall(SYS_ioctl, descriptor, request, argument);
	tick();

	int cause = node->gone ? ENODEV : node->driver->ioctl(node->device, request, argument);

	if (cause)
		errno = cause;
	return cause ? -1 : 0;
}

void *__wrap_mmap64(void *at, size_t length, int access, int flags, int descriptor, off64_t offset)
{
	struct node *node = node_of(descriptor);

	if (!node)
		return __real_mmap64(at, length, access, flags, descriptor, offset);
	return __real_mmap64(at, length, access, flags,
			     node->driver->memory(node->device, offset, length), 0);
}

int __wrap_close(int descriptor)
{
	struct node *node = node_of(descriptor);

	if (node) {
		node->descriptor = 0;
		node->driver->close(node->device);
		__real_close(node->events);
	}
	return __real_close(descriptor);
}

void __wrap_log_line(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *line = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_strlcat(machine.log, line, sizeof machine.log);
	g_strlcat(machine.log, "\n", sizeof machine.log);
}

char **__wrap_nodes_matching(const char *pattern)
{
	char **paths = g_new0(char *, machine.node_count + 1);
	int count = 0;

	for (int i = 0; i < machine.node_count; i++)
		if (!machine.nodes[i]->gone && fnmatch(pattern, machine.nodes[i]->path, 0) == 0)
			paths[count++] = g_strdup(machine.nodes[i]->path);
	return paths;
}

int __wrap_node_open(const char *path)
{
	struct node *node = node_at(path);
	int ends[2];

	if (node->denied) {
		errno = EACCES;
		return -1;
	}
	assert_int_equal(node->descriptor, 0);
	assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
	node->descriptor = ends[0];
	node->events = ends[1];
	node->opens++;
	node->driver->open(node->device);
	return node->descriptor;
}

bool __wrap_node_awaits_udev(const char *path)
{
	return node_at(path)->awaits_udev;
}

struct node_monitor *__wrap_node_monitor_create(struct poller *poller,
						const char *const *subsystems,
						void (*changed)(void *data, moment now), void *data,
						struct error *error)
{
	(void)error;
	assert_true(g_strv_contains(subsystems, "drm") && g_strv_contains(subsystems, "graphics"));
	/* A device that came between a listing and this would never be seen. */
	for (int i = 0; i < machine.node_count; i++)
		assert_int_equal(machine.nodes[i]->descriptor, 0);
	uevents = poller_watch(poller, -1, changed, data);
	return (struct node_monitor *)uevents;
}

void __wrap_node_monitor_destroy(struct node_monitor *monitor)
{
	watch_destroy((struct watch *)monitor);
}

struct terminal *__wrap_terminal_take(void)
{
	machine.graphics_mode = true;
	return (struct terminal *)&machine;
}

void __wrap_terminal_release(struct terminal *terminal)
{
	if (terminal)
		machine.graphics_mode = false;
}
