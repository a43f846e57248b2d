#include "media/child/sandbox.h"

#include "base/memory.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
	READ = LANDLOCK_ACCESS_FS_READ_FILE,
	LIST = LANDLOCK_ACCESS_FS_READ_DIR,
	WRITE = LANDLOCK_ACCESS_FS_WRITE_FILE,
	FIRST_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
	/* Debian 12's header is older than these. */
	TRUNCATE = 1 << 14,
	TRUNCATE_SINCE = 3,
	BIND_AND_CONNECT = 3,
	NETWORK_SINCE = 4,
};

static const struct grant {
	const char *pattern;
	unsigned rights;
} grants[] = {
	{"/{usr,lib,sys,proc,etc/fonts,var/cache/fontconfig}", READ | LIST},
	{"/{etc/ld.so.cache,etc/localtime,dev/urandom}", READ},
	/* FFmpeg looks through the folder for a hardware decoder. */
	{"/dev", LIST},
	{"/dev/{null,video[0-9]*}", READ | WRITE},
};

static void allow(int rules, const struct grant *grant)
{
	glob_t found = {0};

	glob(grant->pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		struct landlock_path_beneath_attr rule = {
			.allowed_access = grant->rights,
			.parent_fd = open(found.gl_pathv[i], O_PATH | O_CLOEXEC)};

		if (rule.parent_fd < 0)
			continue;
		syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
		close(rule.parent_fd);
	}
	globfree(&found);
}

void sandbox_enter(bool reads_any_file)
{
	long version =
		syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
	const uint64_t handled[] = {FIRST_RIGHTS | (version >= TRUNCATE_SINCE ? TRUNCATE : 0),
				    version >= NETWORK_SINCE ? BIND_AND_CONNECT : 0};
	int rules = (int)syscall(SYS_landlock_create_ruleset, handled, sizeof handled, 0);

	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	if (rules < 0)
		return;
	for (int i = 0; i < COUNT_OF(grants); i++)
		allow(rules, &grants[i]);
	if (reads_any_file)
		allow(rules, &(struct grant){"/", READ});
	syscall(SYS_landlock_restrict_self, rules, 0);
	close(rules);
}
