#include "base/headroom.h"

#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define UNLIMITED (INT64_MAX / 4)
#define CGROUPS "/sys/fs/cgroup"

/* A 32-bit process has 3 GB of address space, but it is fragmented, so only 2.5 GB is counted. */
#define ADDRESS_SPACE (sizeof(void *) == 4 ? INT64_C(5) << 29 : UNLIMITED)

/* SYSTEM_BYTES covers systemd and its services, the libraries' code and the display's buffers. The
 * kernel's tables and caches get 1 / KERNEL_SHARE of the total. */
enum { SYSTEM_BYTES = 112 << 20, KERNEL_SHARE = 16 };

/* The columns of /proc/self/statm. */
enum { MAPPED, RESIDENT, FILE_BACKED, TEXT, UNUSED, DATA, COLUMNS };

enum { TEXT_BYTES = 4096 };

static int64_t shared_limit;

static int64_t least(int64_t a, int64_t b)
{
	return a < b ? a : b;
}

/* Empty if it cannot be read. */
static char *read_text(const char *path, char text[TEXT_BYTES])
{
	int file = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t length = file < 0 ? 0 : read(file, text, TEXT_BYTES - 1);

	if (file >= 0)
		close(file);
	text[length > 0 ? length : 0] = '\0';
	return text;
}

static void read_usage(int64_t usage[COLUMNS])
{
	char text[TEXT_BYTES];
	char *next = read_text("/proc/self/statm", text);

	for (int i = 0; i < COLUMNS; i++)
		usage[i] = strtoll(next, &next, 10) * getpagesize();
}

/* The limits of all ancestor cgroups apply too. One without a limit reads "max". */
static int64_t limit_of_cgroup(void)
{
	char groups[TEXT_BYTES];
	char *group = strstr(read_text("/proc/self/cgroup", groups), "0::/");
	int64_t limit = UNLIMITED;

	if (!group)
		return limit;
	group += strlen("0::");
	for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
		char path[PATH_MAX + TEXT_BYTES];
		char text[TEXT_BYTES];

		*end = '\0';
		snprintf(path, sizeof path, CGROUPS "%s/memory.max", group);

		int64_t own = strtoll(read_text(path, text), NULL, 10);

		limit = own > 0 ? least(limit, own) : limit;
	}
	return limit;
}

int64_t headroom_of_board(int64_t total)
{
	return total - least(SYSTEM_BYTES + total / KERNEL_SHARE, total / 2);
}

/* Based on total memory and not on free memory, so that an exhibit that fits once always fits. */
static void find_shared_limit(void)
{
	shared_limit = least(headroom_of_board((int64_t)sysconf(_SC_PHYS_PAGES) * getpagesize()),
			     limit_of_cgroup());
}

static int64_t limit_of(int resource)
{
	struct rlimit limit;

	return getrlimit(resource, &limit) == 0 && limit.rlim_cur < UNLIMITED
		       ? (int64_t)limit.rlim_cur
		       : UNLIMITED;
}

struct headroom headroom_now(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	int64_t usage[COLUMNS];

	pthread_once(&once, find_shared_limit);
	read_usage(usage);

	/* Under qemu-user the mapped size is the emulator's, which reserves the guest's 4 GB. */
	int64_t addresses = usage[MAPPED] > UINT32_MAX ? UNLIMITED : ADDRESS_SPACE;

	return (struct headroom){
		.shared = shared_limit - (usage[RESIDENT] - usage[FILE_BACKED]),
		.own = least(limit_of(RLIMIT_DATA) - usage[DATA],
			     least(limit_of(RLIMIT_AS), addresses) - usage[MAPPED]),
	};
}

void headroom_confine(int64_t bytes)
{
	static int64_t inherited;
	int64_t usage[COLUMNS];
	struct rlimit limit;

	if (!inherited)
		inherited = limit_of(RLIMIT_DATA);
	read_usage(usage);
	getrlimit(RLIMIT_DATA, &limit);
	limit.rlim_cur = (rlim_t)least(usage[DATA] + bytes, inherited);
	setrlimit(RLIMIT_DATA, &limit);
}

void headroom_use_sparingly(void)
{
	pthread_attr_t attributes;

	/* Left to itself, glibc raises this each time that a picture is freed, and from then on
	 * keeps one activity's memory while the next takes more. */
	mallopt(M_MMAP_THRESHOLD, 32 * 1024);
	/* What is free in one thread's heap would be of no use to the next load, on another. */
	mallopt(M_ARENA_MAX, 1);
	/* A limit on memory counts each thread's whole stack, which is otherwise 8 MB. */
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, 2 << 20);
	pthread_setattr_default_np(&attributes);
	pthread_attr_destroy(&attributes);
}

void headroom_prefer_oom_kill(void)
{
	FILE *score = fopen("/proc/self/oom_score_adj", "we");

	if (score) {
		fputs("1000", score);
		fclose(score);
	}
}

/* From a line such as "VmHWM:  1024 kB". */
static int64_t read_field(const char *path, const char *name, int64_t fallback)
{
	char text[TEXT_BYTES];
	const char *line = strstr(read_text(path, text), name);

	return line ? strtoll(line + strlen(name), NULL, 10) << 10 : fallback;
}

int64_t available_bytes(void)
{
	return read_field("/proc/meminfo", "MemAvailable:", UNLIMITED);
}

int64_t resident_bytes(void)
{
	int64_t usage[COLUMNS];

	read_usage(usage);
	return usage[RESIDENT];
}

int64_t resident_take_peak(void)
{
	int64_t peak = read_field("/proc/self/status", "VmHWM:", 0);
	FILE *reset = fopen("/proc/self/clear_refs", "we");

	if (reset) {
		fputs("5", reset);
		fclose(reset);
	}
	return peak;
}
