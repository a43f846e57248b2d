#include "platform/wall_clock.h"

#include <glib.h>
#include <stdlib.h>

#define START_OF_2025 INT64_C(1735689600)

/* A PC's hardware clock may keep local time. */
enum { FARTHEST_ZONE_SECONDS = 15 * 3600 };

static bool hardware_agrees(const char *root, int64_t now)
{
	g_autofree char *path = g_build_filename(root, "sys/class/rtc/rtc0/since_epoch", NULL);
	g_autofree char *text = NULL;

	return g_file_get_contents(path, &text, NULL, NULL) &&
	       llabs(g_ascii_strtoll(text, NULL, 10) - now) <= FARTHEST_ZONE_SECONDS;
}

bool wall_clock_is_sound(const char *root, int64_t now, bool vouched)
{
	g_autofree char *mark = g_build_filename(root, "run/systemd/timesync/synchronized", NULL);

	return now >= START_OF_2025 &&
	       (vouched || g_file_test(mark, G_FILE_TEST_EXISTS) || hardware_agrees(root, now));
}
