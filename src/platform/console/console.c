/* The console display: finds a KMS card or a framebuffer with a screen, forwards the display
 * operations to it, and searches again when the screen or the device goes away. */
#include "base/log.h"
#include "base/memory.h"
#include "platform/console/scanout.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>

/* Polling is needed because no event says that another DRM master has left, or that udev has set a
 * node's permissions. */
#define QUICK_RETRY millis(400)
#define SLOW_RETRY seconds(5)
/* Probes for a late EDID. The delay doubles each time, so they span half a minute. */
enum { EDID_PROBES = 6 };

struct console {
	struct display display;
	struct display_request request;
	struct scanout_setup setup;
	struct node_monitor *monitor;

	/* Kept while its screen is disconnected, until another device has a screen. */
	struct scanout *scanout;
	enum scanout_kind kind;
	char *path;

	bool off;
	int probes_left;
	moment last_frame_time;
	struct error logged; /* why there is no screen, as last logged */
};

/* The most promising result of one search over all the devices. */
struct device_search {
	enum device_status status;
	struct error why;
	bool awaits_edid;
	bool fatal; /* waiting will not help */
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

static void release_scanout(struct console *console)
{
	close_scanout(g_steal_pointer(&console->scanout));
	g_clear_pointer(&console->path, g_free);
}

static enum device_status probe(struct scanout *scanout, struct device_search *search)
{
	struct error why = {0};
	enum device_status status = scanout->probe(scanout, &why);

	search->awaits_edid |= scanout->awaits_edid;
	if (status > search->status)
		*search = (struct device_search){.status = status,
						 .why = why,
						 .awaits_edid = search->awaits_edid,
						 .fatal = false};
	return status;
}

static void try_node(struct console *console, enum scanout_kind kind, const char *path,
		     struct device_search *search)
{
	int descriptor = node_open(path);

	if (descriptor < 0) {
		if ((errno == EACCES || errno == EPERM) && search->status < DEVICE_DENIED) {
			search->status = DEVICE_DENIED;
			search->fatal = !node_awaits_udev(path);
			node_describe_refusal(path, &search->why);
		}
		return;
	}

	struct scanout *scanout = (kind == SCANOUT_KMS ? kms_create : fbdev_create)(
		descriptor, path, &console->setup);

	/* A descriptor opened while another program is DRM master never becomes master, so a busy
	 * card is closed too. */
	if (probe(scanout, search) != DEVICE_ACTIVE) {
		close_scanout(scanout);
		return;
	}
	release_scanout(console);
	console->scanout = scanout;
	console->kind = kind;
	console->path = g_strdup(path);
}

static void try_kind(struct console *console, enum scanout_kind kind, struct device_search *search)
{
	g_auto(GStrv) paths = scanout_candidates(kind, &console->request);

	for (int i = 0; paths[i] && search->status != DEVICE_ACTIVE; i++)
		if (g_strcmp0(paths[i], console->path) != 0)
			try_node(console, kind, paths[i], search);
}

static void search_kind(struct console *console, enum scanout_kind kind,
			struct device_search *search)
{
	if (console->scanout && console->kind == kind) {
		enum device_status status = probe(console->scanout, search);

		if (status == DEVICE_ABSENT || status == DEVICE_BUSY)
			release_scanout(console);
	}
	try_kind(console, kind, search);
}

static struct device_search search_devices(struct console *console)
{
	const char *device = console->request.device;
	struct device_search search = {0};

	error_describe(&search.why, "no display%s%s yet; `vitrine doctor` shows what there is",
		       device ? " at " : "", device ? device : "");
	search_kind(console, SCANOUT_KMS, &search);
	/* A KMS card also offers an emulated framebuffer, which drives the same screen less well.
	 * fbdev is used only while there is no card, whichever driver loads first. */
	if (search.status == DEVICE_ABSENT)
		search_kind(console, SCANOUT_FBDEV, &search);
	else if (console->kind == SCANOUT_FBDEV)
		release_scanout(console);
	return search;
}

static moment next_search_time(struct console *console, const struct device_search *search,
			       moment now)
{
	if (search->status == DEVICE_DENIED || search->status == DEVICE_BUSY)
		return now + QUICK_RETRY;
	if (search->status == DEVICE_MODESET_FAILED)
		return now + SLOW_RETRY;
	if (search->awaits_edid && console->probes_left)
		return now + (millis(500) << (EDID_PROBES - console->probes_left--));
	return NEVER;
}

static void log_and_reschedule(struct console *console, const struct device_search *search,
			       moment now)
{
	bool active = search->status == DEVICE_ACTIVE;

	if (active && console->logged.message[0])
		log_line("%s: the screen is here", console->path);
	else if (!active && strcmp(console->logged.message, search->why.message) != 0)
		log_line("waiting for a screen: %s", search->why.message);
	console->logged = active ? (struct error){0} : search->why;
	watch_set_alarm(console->setup.reprobe, next_search_time(console, search, now));
}

static void search_again(void *data, moment now)
{
	struct console *console = data;

	/* Many screens disconnect and reconnect in standby, and a modeset would wake them. */
	if (console->off && console->scanout)
		return;

	struct device_search search = search_devices(console);

	log_and_reschedule(console, &search, now);
	if (console->off && console->scanout)
		console->scanout->display.ops->set_power(&console->scanout->display, false);
}

static void devices_changed(void *data, moment now)
{
	struct console *console = data;

	console->probes_left = EDID_PROBES;
	search_again(console, now);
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
		console->probes_left = EDID_PROBES;
		watch_set_alarm(console->setup.reprobe, 0);
	}
}

static void console_destroy(struct display *display)
{
	struct console *console = (struct console *)display;

	release_scanout(console);
	watch_destroy(console->setup.reprobe);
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

	struct device_search search = search_devices(console);

	if (search.fatal) {
		*error = search.why;
		return false;
	}
	log_and_reschedule(console, &search, clock_monotonic());
	return true;
}

struct display *display_open_console(struct poller *poller, const struct display_request *request,
				     struct error *error)
{
	struct console *console = memory_create(1, sizeof *console);

	console->display.ops = &console_ops;
	console->request = *request;
	console->probes_left = EDID_PROBES;
	console->setup = (struct scanout_setup){
		.poller = poller,
		.request = &console->request,
		.reprobe = poller_watch(poller, -1, search_again, console),
	};
	if (start(console, error))
		return &console->display;
	console_destroy(&console->display);
	return NULL;
}
