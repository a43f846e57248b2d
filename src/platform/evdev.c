#include "platform/evdev.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/event_node.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>
#include <libevdev/libevdev.h>

enum { RETRY_MS = 100, PATIENCE_SECONDS = 5 };

/* A device that is of no use stays open too, unwatched: closing a node takes the kernel several
 * frames' time, and each scan would do it again. */
struct device {
	struct evdev *evdev;
	struct event_node node;
	struct decoder *decoder;
	struct watch *watch;
};

struct evdev {
	struct poller *poller;
	const char *pattern;
	struct glass *glass;
	struct node_monitor *monitor;
	struct watch *retry;
	moment patient_until; /* with nodes that udev has yet to see to */
	GPtrArray *devices;
	bool grabbing, interrupted;
	bool refusal_logged;
};

static void device_destroy(void *data)
{
	struct device *device = data;

	watch_destroy(device->watch);
	decoder_destroy(device->decoder, clock_monotonic());
	event_node_close(&device->node);
	free(device);
}

static void device_ready(void *data, moment now)
{
	struct device *device = data;
	struct evdev *evdev = device->evdev;
	enum node_state state = event_node_read(&device->node, device->decoder);

	(void)now;
	evdev->interrupted |= state == NODE_INTERRUPTED;
	if (state == NODE_GONE) {
		log_line("%s: %s was unplugged", device->node.path,
			 libevdev_get_name(device->node.device));
		g_ptr_array_remove(evdev->devices, device);
	}
}

static void device_grab(struct device *device)
{
	if (device->evdev->grabbing && traits_wants_grab(&device->node.traits))
		libevdev_grab(device->node.device, LIBEVDEV_GRAB);
}

static void device_start(struct device *device)
{
	struct evdev *evdev = device->evdev;
	struct calibration calibration;
	struct error error;

	if (!event_node_calibration(&device->node, &calibration, &error))
		log_line("%s", error.message);
	device->decoder = decoder_create(&device->node.traits, &calibration, evdev->glass);
	event_node_preset(&device->node, device->decoder);
	device->watch = poller_watch(evdev->poller, device->node.descriptor, device_ready, device);
	device_grab(device);
}

/* False, with errno, on failure. */
static bool add_device(struct evdev *evdev, const char *path)
{
	struct event_node node;

	if (!event_node_open(&node, path))
		return false;

	struct device *device = memory_create(1, sizeof *device);

	*device = (struct device){.evdev = evdev, .node = node};
	g_ptr_array_add(evdev->devices, device);
	if (traits_describe(&node.traits))
		device_start(device);
	return true;
}

static gboolean has_path(const void *device, const void *path)
{
	return strcmp(((const struct device *)device)->node.path, path) == 0;
}

static void consider(struct evdev *evdev, const char *path, moment now)
{
	bool patient = now < evdev->patient_until;
	struct error error;

	/* udev's calibration comes with its permissions, so even root waits for it. */
	if (patient && node_awaits_udev(path)) {
		watch_set_alarm(evdev->retry, now + millis(RETRY_MS));
		return;
	}
	if (add_device(evdev, path) || (errno != EACCES && errno != EPERM))
		return;
	if (patient)
		watch_set_alarm(evdev->retry, now + millis(RETRY_MS));
	if (!evdev->refusal_logged) {
		node_describe_refusal(path, &error);
		log_line("%s", error.message);
		evdev->refusal_logged = true;
	}
}

static void scan(void *data, moment now)
{
	struct evdev *evdev = data;
	g_auto(GStrv) paths = nodes_matching(evdev->pattern);

	for (guint i = evdev->devices->len; i-- > 0;) {
		const struct device *device = evdev->devices->pdata[i];

		if (event_node_is_stale(&device->node))
			g_ptr_array_remove_index(evdev->devices, i);
	}
	for (char **path = paths; *path; path++)
		if (!g_ptr_array_find_with_equal_func(evdev->devices, *path, has_path, NULL))
			consider(evdev, *path, now);
}

static void nodes_changed(void *data, moment now)
{
	struct evdev *evdev = data;

	evdev->patient_until = now + seconds(PATIENCE_SECONDS);
	scan(evdev, now);
}

struct evdev *evdev_create(struct poller *poller, const char *pattern, struct glass *glass,
			   struct error *error)
{
	static const char *const subsystems[] = {"input", NULL};
	struct evdev *evdev = memory_create(1, sizeof *evdev);

	*evdev = (struct evdev){.poller = poller, .pattern = pattern, .glass = glass};
	evdev->devices = g_ptr_array_new_with_free_func(device_destroy);
	evdev->retry = poller_watch(poller, -1, scan, evdev);
	evdev->monitor = node_monitor_create(poller, subsystems, nodes_changed, evdev, error);
	if (!evdev->monitor) {
		evdev_destroy(evdev);
		return NULL;
	}
	nodes_changed(evdev, clock_monotonic());
	return evdev;
}

void evdev_destroy(struct evdev *evdev)
{
	if (!evdev)
		return;
	node_monitor_destroy(evdev->monitor);
	watch_destroy(evdev->retry);
	g_ptr_array_unref(evdev->devices);
	free(evdev);
}

void evdev_grab_keyboards(struct evdev *evdev)
{
	evdev->grabbing = true;
	for (guint i = 0; i < evdev->devices->len; i++)
		device_grab(evdev->devices->pdata[i]);
}

bool evdev_was_interrupted(const struct evdev *evdev)
{
	return evdev->interrupted;
}
