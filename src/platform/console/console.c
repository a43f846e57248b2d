/* The machine's own screen: looks for one, forwards to it, and looks again when it goes. */
#include "base/log.h"
#include "base/memory.h"
#include "platform/console/scanout.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>

/* For what ends without an event: another master, or udev's delay over permissions. */
#define QUICK_RETRY millis(400)
#define SLOW_RETRY seconds(5)
/* Each waits twice as long as the last, so they span half a minute. */
enum { UNSURE_PROBES = 6 };

struct console {
	struct display display;
	struct display_request request;
	struct scanout_setup setup;
	struct node_monitor *monitor;

	/* Kept while its screen is away, until another has one. */
	struct scanout *scanout;
	enum scanout_kind kind;
	char *path;

	bool off;
	int probes_left;
	moment last_frame_time;
	struct error said; /* why there is no screen, as last logged */
};

/* The best of what one look at the devices found. */
struct device_search {
	enum device_status finding;
	struct error why;
	bool unsure;
	bool hopeless; /* waiting will not help */
};

char **scanout_candidates(enum scanout_kind kind, const struct display_request *request)
{
	bool fbdev = kind == SCANOUT_FBDEV;

	if (request->device && g_str_has_prefix(request->device, "/dev/fb") == fbdev)
		return nodes_matching(request->device);
	if (request->device || (fbdev && request->connector))
		return g_new0(char *, 1);
	return nodes_matching(fbdev ? "/dev/fb[0-9]*" : "/dev/dri/card[0-9]*");
}

static void close_scanout(struct scanout *scanout)
{
	if (scanout)
		scanout->display.ops->destroy(&scanout->display);
}

static void let_go(struct console *console)
{
	close_scanout(g_steal_pointer(&console->scanout));
	g_clear_pointer(&console->path, g_free);
}

static enum device_status probe(struct scanout *scanout, struct device_search *search)
{
	struct error why = {0};
	enum device_status finding = scanout->probe(scanout, &why);

	search->unsure |= scanout->unsure;
	if (finding > search->finding)
		*search = (struct device_search){.finding = finding,
						 .why = why,
						 .unsure = search->unsure,
						 .hopeless = false};
	return finding;
}

static void try_node(struct console *console, enum scanout_kind kind, const char *path,
		     struct device_search *search)
{
	int descriptor = node_open(path);

	if (descriptor < 0) {
		if ((errno == EACCES || errno == EPERM) && search->finding < FOUND_DENIED) {
			search->finding = FOUND_DENIED;
			search->hopeless = !node_awaits_udev(path);
			node_describe_refusal(path, &search->why);
		}
		return;
	}

	struct scanout *scanout = (kind == SCANOUT_KMS ? kms_create : fbdev_create)(
		descriptor, path, &console->setup);

	/* A card opened under another master can never be ours, so that is closed as well. */
	if (probe(scanout, search) != FOUND_LIT) {
		close_scanout(scanout);
		return;
	}
	let_go(console);
	console->scanout = scanout;
	console->kind = kind;
	console->path = g_strdup(path);
}

static void try_kind(struct console *console, enum scanout_kind kind, struct device_search *search)
{
	g_auto(GStrv) paths = scanout_candidates(kind, &console->request);

	for (int i = 0; paths[i] && search->finding != FOUND_LIT; i++)
		if (g_strcmp0(paths[i], console->path) != 0)
			try_node(console, kind, paths[i], search);
}

static void look_at(struct console *console, enum scanout_kind kind, struct device_search *search)
{
	if (console->scanout && console->kind == kind) {
		enum device_status finding = probe(console->scanout, search);

		if (finding == FOUND_NOTHING || finding == FOUND_BUSY)
			let_go(console);
	}
	try_kind(console, kind, search);
}

static struct device_search look(struct console *console)
{
	const char *device = console->request.device;
	struct device_search search = {0};

	error_describe(&search.why, "no display%s%s yet; `vitrine doctor` shows what there is",
		       device ? " at " : "", device ? device : "");
	look_at(console, SCANOUT_KMS, &search);
	/* A KMS card has a framebuffer too, which is a poor way to the same screen. So the choice
	 * is the same whichever driver loads first: fbdev only while there is no card. */
	if (search.finding == FOUND_NOTHING)
		look_at(console, SCANOUT_FBDEV, &search);
	else if (console->kind == SCANOUT_FBDEV)
		let_go(console);
	return search;
}

static moment next_look(struct console *console, const struct device_search *search, moment now)
{
	if (search->finding == FOUND_DENIED || search->finding == FOUND_BUSY)
		return now + QUICK_RETRY;
	if (search->finding == FOUND_REFUSED)
		return now + SLOW_RETRY;
	if (search->unsure && console->probes_left)
		return now + (millis(500) << (UNSURE_PROBES - console->probes_left--));
	return NEVER;
}

static void follow_up(struct console *console, const struct device_search *search, moment now)
{
	bool lit = search->finding == FOUND_LIT;

	if (lit && console->said.message[0])
		log_line("%s: the screen is here", console->path);
	else if (!lit && strcmp(console->said.message, search->why.message) != 0)
		log_line("waiting for a screen: %s", search->why.message);
	console->said = lit ? (struct error){0} : search->why;
	watch_set_alarm(console->setup.trouble, next_look(console, search, now));
}

static void look_again(void *data, moment now)
{
	struct console *console = data;

	/* Many screens come and go in standby, and lighting them would undo it. */
	if (console->off && console->scanout)
		return;

	struct device_search search = look(console);

	follow_up(console, &search, now);
	if (console->off && console->scanout)
		console->scanout->display.ops->set_power(&console->scanout->display, false);
}

static void devices_changed(void *data, moment now)
{
	struct console *console = data;

	console->probes_left = UNSURE_PROBES;
	look_again(console, now);
}

static struct display *current(const struct display *display)
{
	struct scanout *scanout = ((const struct console *)display)->scanout;

	return scanout ? &scanout->display : NULL;
}

static const struct display_mode *console_mode(const struct display *display)
{
	const struct display *inner = current(display);

	return inner ? inner->ops->mode(inner) : NULL;
}

static moment console_frame_time(struct display *display, moment now)
{
	struct console *console = (struct console *)display;
	struct display *inner = current(display);
	moment shown = inner ? inner->ops->frame_time(inner, now) : NEVER;

	if (shown == NEVER)
		return NEVER;
	/* An estimate may be revised, but an animation must never run backwards. */
	console->last_frame_time = moment_later(console->last_frame_time, shown);
	return console->last_frame_time;
}

static bool console_needs_frame(const struct display *display)
{
	const struct display *inner = current(display);

	return inner && inner->ops->needs_frame(inner);
}

static struct surface console_acquire(struct display *display)
{
	return current(display)->ops->acquire(current(display));
}

static void console_present(struct display *display, const struct frame *frame, moment now)
{
	current(display)->ops->present(current(display), frame, now);
}

static void console_set_power(struct display *display, bool on)
{
	struct console *console = (struct console *)display;
	struct display *inner = current(display);

	if (console->off == !on)
		return;
	console->off = !on;
	if (inner)
		inner->ops->set_power(inner, on);
	if (on) {
		console->probes_left = UNSURE_PROBES;
		watch_set_alarm(console->setup.trouble, 0);
	}
}

static void console_destroy(struct display *display)
{
	struct console *console = (struct console *)display;

	let_go(console);
	watch_destroy(console->setup.trouble);
	node_monitor_destroy(console->monitor);
	free(console);
}

static const struct display_ops console_ops = {
	.mode = console_mode,
	.frame_time = console_frame_time,
	.needs_frame = console_needs_frame,
	.acquire = console_acquire,
	.present = console_present,
	.set_power = console_set_power,
	.destroy = console_destroy,
};

static bool start(struct console *console, struct error *error)
{
	static const char *const subsystems[] = {"drm", "graphics", NULL};

	console->monitor = node_monitor_create(console->setup.poller, subsystems, devices_changed,
					       console, error);
	if (!console->monitor)
		return false;

	struct device_search search = look(console);

	if (search.hopeless) {
		*error = search.why;
		return false;
	}
	follow_up(console, &search, clock_monotonic());
	return true;
}

struct display *display_open_console(struct poller *poller, const struct display_request *request,
				     struct error *error)
{
	struct console *console = memory_create(1, sizeof *console);

	console->display.ops = &console_ops;
	console->request = *request;
	console->probes_left = UNSURE_PROBES;
	console->setup = (struct scanout_setup){
		.poller = poller,
		.request = &console->request,
		.trouble = poller_watch(poller, -1, look_again, console),
	};
	if (start(console, error))
		return &console->display;
	console_destroy(&console->display);
	return NULL;
}
