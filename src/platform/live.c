#include "platform/live.h"

#include "base/memory.h"
#include "platform/audio_tap.h"
#include "platform/evdev.h"
#include "platform/service.h"
#include "platform/wall_clock.h"
#include "platform/window.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

struct live {
	struct platform platform;
	struct live_options options;
	moment start; /* on the monotonic clock, which the display and the devices keep */
	struct poller *poller;
	struct touch_mapper *mapper;
	struct display *display;
	struct evdev *evdev;
	struct service *service;
	struct recorder *recorder;
	int signals;
	void (*hangup)(void *data);
	void *hangup_data;
	const struct platform_listener *listener; /* only inside `wait` */
	struct screen screen;                     /* 0 by 0 while there is none */
	moment period;
	struct wall_clock *clock;
	bool started, stopping, off;
};

static moment live_now(const struct platform *platform)
{
	return clock_monotonic() - ((const struct live *)platform)->start;
}

static bool live_local_time(const struct platform *platform, struct tm *local)
{
	const struct live *live = (const struct live *)platform;
	time_t now = time(NULL);
	bool is_sound = wall_clock_is_trusted(live->clock, now, clock_monotonic());

	return localtime_r(&now, local) && is_sound;
}

static void on_contact(void *data, const struct contact *seen)
{
	struct live *live = data;
	struct contact contact = *seen;

	contact.time = moment_later(seen->time - live->start, 0);
	contact.time = moment_earlier(contact.time, live_now(&live->platform));
	recorder_contact(live->recorder, &contact);
	if (live->listener)
		live->listener->contact(live->listener->data, &contact);
}

static void on_press(void *data, enum press key)
{
	struct live *live = data;

	recorder_press(live->recorder, key, live_now(&live->platform));
	live->listener->press(live->listener->data, key);
}

static void jobs_ready(void *data, moment now)
{
	struct live *live = data;

	jobs_deliver(live->platform.jobs, now - live->start);
}

/* A SIGHUP that comes from a closed terminal ends the program, as it would any other. */
static bool has_lost_terminal(const struct live *live)
{
	return !live->service && !isatty(STDIN_FILENO) && errno == EIO;
}

static void signals_ready(void *data, moment now)
{
	struct live *live = data;
	struct signalfd_siginfo signal;

	(void)now;
	while (read(live->signals, &signal, sizeof signal) == sizeof signal) {
		if (signal.ssi_signo == SIGHUP && live->hangup && !has_lost_terminal(live))
			live->hangup(live->hangup_data);
		else
			live->stopping = true;
	}
}

static struct screen screen_of(const struct display_mode *mode, const struct live_options *options)
{
	struct screen screen = screen_from_panel(
		mode->size, options->has_rotation ? options->rotation : mode->orientation,
		options->diagonal > 0 ? options->diagonal : mode->diagonal);

	screen.is_table = options->is_table;
	return screen;
}

/* Returns whether there was a change to report. */
static bool follow_screen(struct live *live)
{
	const struct display_mode *mode = live->display->ops->mode(live->display);
	struct screen screen = mode ? screen_of(mode, &live->options) : (struct screen){0};

	/* A new mode breaks the link, and the sound with it. */
	bool steady = mode && !live->off && size_equal(screen.size, live->screen.size);

	audio_set_screen(live->platform.audio, steady ? &mode->link : &(struct screen_link){0});
	live->period = mode ? mode->period : live->period;
	if (live->started && screen_equal(&screen, &live->screen))
		return false;
	live->started = true;
	live->screen = screen;
	if (mode) {
		touch_mapper_set_screen(live->mapper, &screen);
		recorder_screen(live->recorder, &screen);
	}
	/* Until the screen is ours, the keyboard may belong to a desktop. */
	if (mode && live->evdev)
		evdev_grab_keyboards(live->evdev);
	live->listener->screen(live->listener->data, mode ? &live->screen : NULL);
	return true;
}

static moment live_frame_time(struct platform *platform)
{
	struct live *live = (struct live *)platform;
	moment shown = live->display->ops->frame_time(live->display, clock_monotonic());

	return shown == NEVER ? NEVER : shown - live->start;
}

/* No key of a visitor's may leave the exhibit, but someone at a terminal needs a way out. */
static bool was_interrupted(const struct live *live)
{
	if (!live->evdev || live->service || !evdev_was_interrupted(live->evdev))
		return false;

	/* sudo puts a pseudo-terminal in between. A serial line has a keyboard of its own. */
	const char *terminal = ttyname(STDIN_FILENO);

	return terminal && g_regex_match_simple("^/dev/(tty|pts/)[0-9]", terminal, 0, 0);
}

static bool live_wait(struct platform *platform, moment deadline, bool want_frame,
		      const struct platform_listener *listener)
{
	struct live *live = (struct live *)platform;

	live->listener = listener;
	if (!follow_screen(live)) {
		if (want_frame && live_frame_time(platform) != NEVER)
			deadline = 0;
		poller_wait(live->poller,
			    deadline > NEVER - live->start ? NEVER : deadline + live->start);
		follow_screen(live);
	}
	live->stopping |= was_interrupted(live);
	if (live->stopping)
		touch_mapper_cancel_all(live->mapper, clock_monotonic());
	live->listener = NULL;
	return !live->stopping;
}

static bool live_needs_frame(const struct platform *platform)
{
	const struct display *display = ((const struct live *)platform)->display;

	return display->ops->needs_frame(display);
}

static struct surface live_acquire(struct platform *platform)
{
	struct display *display = ((struct live *)platform)->display;

	return display->ops->acquire(display);
}

static void live_present(struct platform *platform, const struct frame *frame)
{
	struct display *display = ((struct live *)platform)->display;

	display->ops->present(display, frame, clock_monotonic());
}

static void live_set_power(struct platform *platform, bool on)
{
	struct live *live = (struct live *)platform;

	live->off = !on;
	live->display->ops->set_power(live->display, on);
}

static void live_set_rotation(struct platform *platform, enum rotation rotation)
{
	struct live *live = (struct live *)platform;

	live->options.has_rotation = true;
	live->options.rotation = rotation;
}

/* NULL where each device keeps its own. */
static const struct calibration *calibration_of(const struct live_options *options)
{
	return options->has_calibration && !options->window ? &options->calibration : NULL;
}

static void live_suspend_calibration(struct platform *platform, bool suspended)
{
	struct live *live = (struct live *)platform;

	touch_mapper_set_calibration(live->mapper, suspended ? &CALIBRATION_NONE
							     : calibration_of(&live->options));
}

static void live_set_calibration(struct platform *platform, const struct calibration *calibration)
{
	struct live *live = (struct live *)platform;

	live->options.has_calibration = true;
	live->options.calibration = *calibration;
	live_suspend_calibration(platform, false);
}

static void live_suspend_recording(struct platform *platform, bool suspended)
{
	recorder_suspend(((struct live *)platform)->recorder, suspended, live_now(platform));
}

static void live_destroy(struct platform *platform)
{
	struct live *live = (struct live *)platform;

	service_destroy(live->service);
	jobs_destroy(platform->jobs);
	audio_destroy(platform->audio);
	if (live->display)
		live->display->ops->destroy(live->display);
	evdev_destroy(live->evdev);
	recorder_destroy(live->recorder, live_now(platform));
	touch_mapper_destroy(live->mapper);
	poller_destroy(live->poller);
	if (live->signals >= 0)
		close(live->signals);
	free(live->clock);
	free(live);
}

static const struct platform_ops live_ops = {
	.now = live_now,
	.local_time = live_local_time,
	.wait = live_wait,
	.frame_time = live_frame_time,
	.needs_frame = live_needs_frame,
	.acquire = live_acquire,
	.present = live_present,
	.set_power = live_set_power,
	.set_rotation = live_set_rotation,
	.set_calibration = live_set_calibration,
	.suspend_calibration = live_suspend_calibration,
	.suspend_recording = live_suspend_recording,
	.destroy = live_destroy,
};

static bool take_signals(struct live *live, struct error *error)
{
	sigset_t set;

	/* Dying because the reader of --events has left would leave the console unusable. */
	signal(SIGPIPE, SIG_IGN);
	sigemptyset(&set);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGTERM);
	sigaddset(&set, SIGHUP);
	pthread_sigmask(SIG_BLOCK, &set, NULL);
	live->signals = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
	if (live->signals < 0)
		return error_set(error, "cannot watch for signals: %s", g_strerror(errno));
	poller_watch(live->poller, live->signals, signals_ready, live);
	return true;
}

static bool open_devices(struct live *live, struct error *error)
{
	const struct live_options *options = &live->options;

	live->mapper = touch_mapper_create(&(struct touch_mapper_listener){.data = live,
									   .contact = on_contact,
									   .press = on_press},
					   calibration_of(options));
	if (options->remote) {
		live->display = options->remote->open_display(options->remote->data, live->poller,
							      live->mapper, &live->stopping);
		return true;
	}
	if (options->window) {
		live->display = display_open_window(live->poller, options->request.size,
						    live->mapper, &live->stopping, error);
		return live->display != NULL;
	}
	live->display = display_open_console(live->poller, &options->request, error);
	if (live->display)
		live->evdev = evdev_create(live->poller, EVDEV_NODES, live->mapper, error);
	return live->evdev != NULL;
}

static struct audio *open_audio(const struct live_options *options)
{
	if (options->remote)
		return audio_create_tapped((struct audio_tap){.play = options->remote->play_sound,
							      .data = options->remote->data});
	return audio_create(options->window && !options->sound_device ? "default"
								      : options->sound_device);
}

struct platform *live_create(const struct live_options *options, struct error *error)
{
	struct live *live = memory_create(1, sizeof *live);

	live->platform = (struct platform){.ops = &live_ops, .jobs = jobs_create(JOBS_REAL)};
	live->options = *options;
	live->start = clock_monotonic();
	live->poller = poller_create();
	live->clock = memory_create(1, sizeof *live->clock);
	*live->clock = (struct wall_clock){
		.root = "/", .vouched = options->trust_clock, .has_hours = options->has_hours};
	if (!take_signals(live, error) || !open_devices(live, error)) {
		live_destroy(&live->platform);
		return NULL;
	}
	poller_watch(live->poller, jobs_descriptor(live->platform.jobs), jobs_ready, live);
	live->platform.audio = open_audio(options);
	audio_set_epoch(live->platform.audio, live->start);
	live->service = options->remote ? NULL : service_create(live->poller);
	if (options->record)
		live->recorder = recorder_create(options->record, options->seed);
	return &live->platform;
}

moment live_refresh_period(const struct platform *platform)
{
	return ((const struct live *)platform)->period;
}

void live_set_table(struct platform *platform, bool is_table)
{
	((struct live *)platform)->options.is_table = is_table;
}

struct poller *live_poller(struct platform *platform)
{
	return ((struct live *)platform)->poller;
}

void live_on_hangup(struct platform *platform, void (*hangup)(void *data), void *data)
{
	struct live *live = (struct live *)platform;

	live->hangup = hangup;
	live->hangup_data = data;
}
