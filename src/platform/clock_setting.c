#include "platform/clock_setting.h"

#include "platform/nodes.h"
#include "platform/wall_clock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/rtc.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

/* The RTC usually keeps UTC, but keeps local time on a PC that also runs Windows. */
static bool hardware_keeps_local_time(void)
{
	g_autofree char *text = NULL;

	return g_file_get_contents("/etc/adjtime", &text, NULL, NULL) && strstr(text, "LOCAL");
}

static bool set_hardware_clock(const char *path, const struct tm *time)
{
	const struct rtc_time reading = {.tm_sec = time->tm_sec,
					 .tm_min = time->tm_min,
					 .tm_hour = time->tm_hour,
					 .tm_mday = time->tm_mday,
					 .tm_mon = time->tm_mon,
					 .tm_year = time->tm_year,
					 .tm_wday = time->tm_wday,
					 .tm_yday = time->tm_yday};
	int device = open(path, O_RDONLY | O_CLOEXEC);

	if (device < 0)
		return false;

	bool is_set = ioctl(device, RTC_SET_TIME, &reading) == 0;

	close(device);
	return is_set;
}

/* Sets every RTC: a Pi 5's built-in one is rtc0 even when only an add-on RTC has a battery. */
static int set_hardware_clocks(time_t wall)
{
	g_auto(GStrv) paths = nodes_matching("/dev/rtc[0-9]*");
	struct tm time;
	int count = 0;

	if (!(hardware_keeps_local_time() ? localtime_r : gmtime_r)(&wall, &time))
		return 0;
	for (char **path = paths; *path; path++)
		count += set_hardware_clock(*path, &time);
	return count;
}

bool clock_set_by_hand(int64_t wall, int *hardware_clocks, struct error *error)
{
	const struct timespec time = {.tv_sec = (time_t)wall};
	bool was_marked = g_file_test(CLOCK_SET_MARK, G_FILE_TEST_EXISTS);

	if (time.tv_sec != wall)
		return error_set(error,
				 "This 32-bit system cannot keep a date after January 2038.");
	/* Create the marker file first: the kiosk checks for it as soon as the time jumps. */
	if (!g_file_set_contents(CLOCK_SET_MARK, "", 0, NULL) ||
	    clock_settime(CLOCK_REALTIME, &time) != 0) {
		error_describe(error, "The clock could not be set: %s.", g_strerror(errno));
		if (!was_marked)
			unlink(CLOCK_SET_MARK);
		return false;
	}
	*hardware_clocks = set_hardware_clocks(time.tv_sec);
	return true;
}
