#include "platform/sim.h"

#include "base/memory.h"
#include "input/contacts.h"
#include "media/picture.h"
#include "platform/memory_swapchain.h"

#include <stdlib.h>

enum { REFRESH_HZ = 60 };

struct sim {
	struct platform platform;
	struct sim_options options;
	struct screen screen; /* the latest, even while it is gone */
	struct memory_swapchain swapchain;
	struct contacts contacts;
	moment now;
	moment next_step_at;
	moment flip_done_at;
	struct step step;
	bool started, connected, powered;
	bool is_turning;  /* to `options.rotation`, at the next `wait` */
	bool blank;       /* nothing was presented since the screen came on */
	bool news;        /* something has happened since the last frame */
	bool step_is_due; /* `step` was put off for one turn of the loop */
	bool failed;
	struct error error;
};

static moment next_refresh(moment now)
{
	moment part = now % seconds(1);
	int64_t count = ((part + 1) * REFRESH_HZ + seconds(1) - 1) / seconds(1);

	return now - part + seconds(count) / REFRESH_HZ;
}

static bool is_lit(const struct sim *sim)
{
	return sim->connected && sim->powered;
}

static struct screen screen_of(const struct sim_options *options, struct size panel,
			       enum rotation rotation)
{
	struct screen screen = screen_from_panel(panel, rotation, options->diagonal);

	screen.is_table = options->is_table;
	return screen;
}

struct screen sim_first_screen(const struct sim_options *options)
{
	return screen_of(options, options->panel, options->rotation);
}

static void change_screen(struct sim *sim, struct size panel, enum rotation rotation,
			  const struct platform_listener *listener)
{
	memory_swapchain_finish(&sim->swapchain);
	sim->connected = panel.width > 0;
	sim->blank = true;
	sim->flip_done_at = sim->now;
	if (sim->connected) {
		sim->screen = screen_of(&sim->options, panel, rotation);
		memory_swapchain_init(&sim->swapchain, panel, sim->options.format);
	}
	listener->screen(listener->data, sim->connected ? &sim->screen : NULL);
}

static void touch(struct sim *sim, struct contact contact, const struct platform_listener *listener)
{
	if (!contacts_follow(&sim->contacts, &contact))
		return;
	contact.at = point_clamp(contact.at, sim->screen.size);
	contact.time = sim->now;
	listener->contact(listener->data, &contact);
}

/* Part of the picture as the visitor sees it. */
static struct bitmap read_upright(const void *data, struct rect area)
{
	const struct sim *sim = data;

	if (sim->blank || !sim->connected) {
		struct bitmap black = bitmap_create(rect_size(area));

		bitmap_fill(&black, rect_of(black.size), 0xff000000);
		return black;
	}

	struct rect turned = rect_rotate(area, sim->screen.size, sim->screen.rotation);
	struct surface part = *memory_swapchain_front(&sim->swapchain);

	part.pixels += (ptrdiff_t)turned.y0 * part.pitch +
		       (ptrdiff_t)turned.x0 * format_bytes(part.format);
	part.size = rect_size(turned);

	struct bitmap panel = surface_read(&part);

	if (sim->screen.rotation == ROTATE_0)
		return panel;

	struct bitmap upright = bitmap_rotate(&panel, rotation_inverse(sim->screen.rotation));

	bitmap_finish(&panel);
	return upright;
}

/* In bands, so that a screenshot adds nothing to the memory that a replay measures. */
static bool save_screenshot(struct sim *sim, const char *path)
{
	return picture_save_bands(&(struct picture_bands){.size = sim->screen.size,
							  .read = read_upright,
							  .data = sim},
				  path, &sim->error);
}

static bool only_looks(const struct step *step)
{
	return step->kind == STEP_SCREENSHOT || step->kind == STEP_TARGETS;
}

static bool take_step(struct sim *sim, const struct step *step,
		      const struct platform_listener *listener)
{
	sim->news |= step->kind != STEP_WAIT && !only_looks(step);
	switch (step->kind) {
	case STEP_WAIT:
		sim->next_step_at = sim->now + step->span;
		break;
	case STEP_CONTACT:
		touch(sim, step->contact, listener);
		break;
	case STEP_PRESS:
		listener->press(listener->data, step->key);
		break;
	case STEP_DISPLAY:
		change_screen(sim, step->panel, step->rotation, listener);
		break;
	case STEP_OPEN:
		return listener->open(listener->data, step->name, &sim->error);
	case STEP_TARGETS:
		listener->targets(listener->data);
		break;
	case STEP_SCREENSHOT:
		return !step->name || save_screenshot(sim, step->name);
	}
	return true;
}

static bool take_next_step(struct sim *sim, const struct platform_listener *listener)
{
	if (!sim->step_is_due && !sim->options.next(sim->options.data, &sim->step))
		return false;

	/* A screenshot must show what the steps before it did, yet take no time, or adding one
	 * would change the play. So the frame that awaits the refresh may be replaced. */
	sim->step_is_due = only_looks(&sim->step) && sim->news;
	if (sim->step_is_due) {
		sim->flip_done_at = sim->now;
		sim->news = false;
		return true;
	}
	sim->failed = !take_step(sim, &sim->step, listener);
	return !sim->failed;
}

static void pass_time(struct sim *sim, moment deadline, bool want_frame)
{
	moment job_due = jobs_next_due(sim->platform.jobs);
	moment wake = moment_earlier(sim->next_step_at, job_due);

	/* The clock must move even for a caller whose deadline stays in the past. */
	if (deadline <= sim->now || (want_frame && is_lit(sim)))
		wake = moment_earlier(wake, next_refresh(sim->now));
	if (deadline > sim->now)
		wake = moment_earlier(wake, deadline);
	sim->now = moment_later(sim->now, wake);
	sim->news |= job_due <= sim->now;
	jobs_deliver(sim->platform.jobs, sim->now);
}

static bool sim_wait(struct platform *platform, moment deadline, bool want_frame,
		     const struct platform_listener *listener)
{
	struct sim *sim = (struct sim *)platform;

	if (!sim->started) {
		sim->started = true;
		change_screen(sim, sim->options.panel, sim->options.rotation, listener);
	} else if (sim->is_turning) {
		sim->is_turning = false;
		if (sim->connected)
			change_screen(sim, size_rotate(sim->screen.size, sim->screen.rotation),
				      sim->options.rotation, listener);
	} else if (sim->now < sim->next_step_at) {
		pass_time(sim, deadline, want_frame);
	} else if (sim->failed || !take_next_step(sim, listener)) {
		while (sim->contacts.count)
			touch(sim,
			      (struct contact){.phase = CONTACT_CANCEL,
					       .id = sim->contacts.down[0].id},
			      listener);
		return false;
	}
	return true;
}

static moment sim_now(const struct platform *platform)
{
	return ((const struct sim *)platform)->now;
}

static bool sim_local_time(const struct platform *platform, struct tm *time)
{
	const struct sim *sim = (const struct sim *)platform;
	time_t wall = (time_t)(sim->options.wall_clock + sim->now / seconds(1));

	return gmtime_r(&wall, time) && sim->options.wall_clock;
}

static moment sim_frame_time(struct platform *platform)
{
	const struct sim *sim = (const struct sim *)platform;

	return is_lit(sim) && sim->now >= sim->flip_done_at ? next_refresh(sim->now) : NEVER;
}

static bool sim_needs_frame(const struct platform *platform)
{
	const struct sim *sim = (const struct sim *)platform;

	return is_lit(sim) && sim->blank;
}

static struct surface sim_acquire(struct platform *platform)
{
	return memory_swapchain_back(&((struct sim *)platform)->swapchain);
}

static void sim_present(struct platform *platform, const struct frame *frame)
{
	struct sim *sim = (struct sim *)platform;

	if (sim->options.presented)
		sim->options.presented(sim->options.data, frame);
	memory_swapchain_flip(&sim->swapchain);
	sim->flip_done_at = next_refresh(sim->now);
	sim->blank = false;
	sim->news = false;
}

static void sim_set_power(struct platform *platform, bool on)
{
	struct sim *sim = (struct sim *)platform;

	sim->powered = on;
	sim->blank |= !on;
}

static void sim_set_rotation(struct platform *platform, enum rotation rotation)
{
	struct sim *sim = (struct sim *)platform;

	sim->options.rotation = rotation;
	sim->is_turning = true;
}

/* Steps give the very pixel that is touched, so there is nothing to calibrate. */
static void sim_set_calibration(struct platform *platform, const struct calibration *calibration)
{
	(void)platform, (void)calibration;
}

/* It has neither a calibration nor a recording. */
static void sim_suspend(struct platform *platform, bool suspended)
{
	(void)platform, (void)suspended;
}

static void sim_destroy(struct platform *platform)
{
	struct sim *sim = (struct sim *)platform;

	jobs_destroy(platform->jobs);
	memory_swapchain_finish(&sim->swapchain);
	free(sim);
}

static const struct platform_ops sim_ops = {
	.now = sim_now,
	.local_time = sim_local_time,
	.wait = sim_wait,
	.frame_time = sim_frame_time,
	.needs_frame = sim_needs_frame,
	.acquire = sim_acquire,
	.present = sim_present,
	.set_power = sim_set_power,
	.set_rotation = sim_set_rotation,
	.set_calibration = sim_set_calibration,
	.suspend_calibration = sim_suspend,
	.suspend_recording = sim_suspend,
	.destroy = sim_destroy,
};

struct platform *sim_create(const struct sim_options *options)
{
	struct sim *sim = memory_create(1, sizeof *sim);

	sim->platform = (struct platform){.ops = &sim_ops, .jobs = jobs_create(JOBS_SIMULATED)};
	sim->options = *options;
	sim->powered = true;
	return &sim->platform;
}

void sim_set_clock(struct platform *platform, int64_t wall_clock)
{
	struct sim *sim = (struct sim *)platform;

	sim->options.wall_clock = wall_clock - sim->now / seconds(1);
}

struct bitmap sim_screenshot(const struct platform *platform)
{
	const struct sim *sim = (const struct sim *)platform;

	return read_upright(sim, rect_of(sim->screen.size));
}

bool sim_succeeded(const struct platform *platform, struct error *error)
{
	const struct sim *sim = (const struct sim *)platform;

	if (sim->failed)
		*error = sim->error;
	return !sim->failed;
}
