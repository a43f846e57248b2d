/* days EXHIBIT DAYS MINUTES  A gallery that opens for so many minutes a day, with a visitor about
 * every quarter of an hour. Counts the visits in ./usage, and prints a line each midnight: the heap
 * in use and the resident memory, in bytes, then the open descriptors and the frames so far. */
#include "kiosk/kiosk.h"
#include "media/cache.h"
#include "media/child.h"
#include "platform/sim.h"
#include "soak/crowd.h"
#include "support/holdings.h"

#include <assert.h>
#include <glib.h>
#include <inttypes.h>
#include <malloc.h>
#include <unistd.h>

enum { DAY = 24 * 3600, OPENS = 9 * 3600, VISIT_GAP = 1800, VISIT_STEPS = 600, STEPS_A_PAUSE = 40 };

struct gallery {
	struct platform *platform;
	const struct exhibit *exhibit;
	struct crowd crowd;
	int days_left, open_seconds, steps_left;
	int64_t frames;
};

static const struct platform_ops *usual_ops;

/* A display that takes a frame a second: sixty would make these months last for hours. Each touch
 * and each finished job still brings a frame. */
static bool wait_lazily(struct platform *platform, moment deadline, bool want_frame,
			const struct platform_listener *listener)
{
	moment soonest = usual_ops->now(platform) + seconds(1);

	return usual_ops->wait(platform, want_frame ? soonest : moment_later(deadline, soonest),
			       false, listener);
}

static void print_state(const struct gallery *gallery)
{
	struct mallinfo2 heap = mallinfo2();
	g_autofree char *pages = NULL;

	g_file_get_contents("/proc/self/statm", &pages, NULL, NULL);
	printf("%zu %ld %d %" PRId64 "\n", heap.uordblks + heap.hblkhd,
	       strtol(strchr(pages, ' '), NULL, 10) * getpagesize(), open_descriptors(),
	       gallery->frames);
	fflush(stdout);
}

static struct step play(struct gallery *gallery)
{
	struct random *random = &gallery->crowd.random;
	const struct exhibit *exhibit = gallery->exhibit;

	if (--gallery->steps_left % STEPS_A_PAUSE == 1)
		return (struct step){STEP_WAIT, millis(random_below(random, 8000))};
	if (gallery->steps_left % (VISIT_STEPS / 2) != VISIT_STEPS / 2 - 50)
		return crowd_step(&gallery->crowd);
	crowd_change_mood(&gallery->crowd);
	return (struct step){
		STEP_OPEN,
		.name = exhibit->activities[random_below(random, exhibit->activity_count)].name};
}

static struct step await_visitor(struct gallery *gallery, moment time_of_day)
{
	moment gap = seconds(random_between(&gallery->crowd.random, 100, VISIT_GAP));
	moment arrival = moment_later(time_of_day + gap, seconds(OPENS + 60));

	if (arrival > seconds(OPENS + gallery->open_seconds - 240))
		return (struct step){STEP_WAIT, seconds(DAY) - time_of_day};
	gallery->steps_left = VISIT_STEPS;
	return (struct step){STEP_WAIT, arrival - time_of_day};
}

static bool next_step(void *data, struct step *step)
{
	struct gallery *gallery = data;
	moment now = usual_ops->now(gallery->platform);

	if (gallery->steps_left) {
		*step = play(gallery);
		return true;
	}
	if (crowd_leave(&gallery->crowd, step))
		return true;
	if (now && now % seconds(DAY) == 0) {
		/* They are kept by the real clock, by which a night is only a moment. */
		child_end_idle();
		print_state(gallery);
		gallery->days_left--;
	}
	*step = await_visitor(gallery, now % seconds(DAY));
	return gallery->days_left > 0;
}

static void count_frame(void *data, const struct frame *frame G_GNUC_UNUSED)
{
	((struct gallery *)data)->frames++;
}

static void run(struct gallery *gallery, struct exhibit *exhibit)
{
	struct platform_ops lazy_ops = *(usual_ops = gallery->platform->ops);
	struct opening_hours hours;

	lazy_ops.wait = wait_lazily;
	gallery->platform->ops = &lazy_ops;
	for (int day = 0; day < 7; day++) {
		hours.days[day].opens = OPENS / 60;
		hours.days[day].closes = (OPENS + gallery->open_seconds) / 60;
	}

	struct kiosk *kiosk =
		kiosk_create(gallery->platform, exhibit,
			     &(struct kiosk_options){1, .usage_file = "usage", .hours = &hours});

	kiosk_run(kiosk);
	kiosk_destroy(kiosk);
	gallery->platform->ops = usual_ops;
}

int main(int argc, char **argv)
{
	assert(argc == 4);

	/* The year ends on the way, and 32-bit seconds run out. */
	const int64_t first_of_december_2037 = INT64_C(24806) * DAY;
	struct error error;
	struct exhibit *exhibit = exhibit_open(argv[1], kiosk_schema(), &error);
	struct gallery gallery = {.exhibit = exhibit,
				  .crowd = {{1}, {160, 120}},
				  .days_left = (int)strtol(argv[2], NULL, 10),
				  .open_seconds = 60 * (int)strtol(argv[3], NULL, 10)};

	assert(exhibit && !exhibit->problem_count);
	cache_use("cache", CACHE_MAX_BYTES);
	crowd_change_mood(&gallery.crowd);
	gallery.platform = sim_create(&(struct sim_options){
		gallery.crowd.screen, ROTATE_0, 10, .wall_clock = first_of_december_2037,
		.next = next_step, .presented = count_frame, .data = &gallery});
	run(&gallery, exhibit);
	if (!sim_succeeded(gallery.platform, &error))
		g_error("%s", error.message);
	usual_ops->destroy(gallery.platform);
	return 0;
}
