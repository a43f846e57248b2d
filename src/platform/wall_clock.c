#include "platform/wall_clock.h"

#include "base/log.h"
#include "platform/nodes.h"

#include <glib.h>
#include <stdlib.h>
#include <time.h>

#define START_OF_2025 INT64_C(1735689600)
#define CHECK_INTERVAL seconds(30)

/* Two quartz clocks drift this far apart in about a year. */
enum { AGREEMENT_SECONDS = 30 * 60, JUMP_SECONDS = 2 };

static int64_t zone_offset(int64_t wall)
{
	g_autoptr(GDateTime) local = g_date_time_new_from_unix_local(wall);

	return local ? g_date_time_get_utc_offset(local) / G_USEC_PER_SEC : 0;
}

/* Each reading is a firmware call or an I2C transfer. A Pi 5's own clock is rtc0 even without a
 * battery, so one that is added comes second. A PC's may keep local time. */
static bool hardware_agrees(const char *root, int64_t wall)
{
	g_autofree char *pattern = g_build_filename(root, "sys/class/rtc/rtc*/since_epoch", NULL);
	g_auto(GStrv) paths = nodes_matching(pattern);

	for (char **path = paths; *path; path++) {
		g_autofree char *text = NULL;

		if (!g_file_get_contents(*path, &text, NULL, NULL))
			continue;

		int64_t ahead = g_ascii_strtoll(text, NULL, 10) - wall;

		if (llabs(ahead) <= AGREEMENT_SECONDS ||
		    llabs(ahead - zone_offset(wall)) <= AGREEMENT_SECONDS)
			return true;
	}
	return false;
}

static bool has_mark(const struct wall_clock *clock, const char *mark)
{
	g_autofree char *path = g_build_filename(clock->root, mark, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_confirmed(const struct wall_clock *clock, int64_t wall)
{
	return wall >= START_OF_2025 &&
	       (clock->vouched || has_mark(clock, "/run/systemd/timesync/synchronized") ||
		has_mark(clock, CLOCK_SET_MARK) || hardware_agrees(clock->root, wall));
}

static void log_change(struct wall_clock *clock)
{
	if (!clock->has_hours || clock->doubt_logged == !clock->trusted)
		return;
	clock->doubt_logged = !clock->trusted;
	if (clock->trusted)
		log_line("the clock has been set, so the opening hours are kept again");
	else
		log_line("the opening hours are ignored while the clock is in doubt; fit a battery "
			 "clock or connect a network, or set trust_clock = yes");
}

bool wall_clock_is_trusted(struct wall_clock *clock, int64_t wall, moment now)
{
	int64_t offset = wall - now / seconds(1);
	bool jumped = llabs(offset - clock->offset) > JUMP_SECONDS;

	if (!jumped && now < clock->next_check)
		return clock->trusted;
	/* Without tzset, localtime_r keeps the time zone that it first read. */
	tzset();
	if (jumped || !clock->trusted)
		clock->trusted = is_confirmed(clock, wall);
	clock->offset = offset;
	clock->next_check = now + CHECK_INTERVAL;
	log_change(clock);
	return clock->trusted;
}
