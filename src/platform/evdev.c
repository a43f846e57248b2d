#include "platform/evdev.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/event_node.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>
#include <libevdev/libevdev.h>

/* udev's events do not reach the service's private network namespace, so a node that is not ready
 * is polled, with exponential backoff, until it is. */
#define FIRST_RETRY millis(50)
#define MAX_RETRY seconds(1)

/* A device that is of no use stays open too, unwatched: closing a node takes the kernel several
 * frames' time, and each scan would do it again. */
struct device {
	struct evdev *evdev;
	struct event_node node;
	struct event_decoder *decoder;
	struct watch *watch;
	struct calibration calibration;
	bool awaits_udev; /* udev may still set a calibration matrix */
};

struct evdev {
	struct poller *poller;
	const char *pattern;
	struct touch_mapper *mapper;
	struct node_monitor *monitor;
	struct watch *retry;
	moment retry_after;
	GPtrArray *devices;
	bool grabbing, interrupted;
	bool failure_logged;
};

static void device_destroy(void *data)
{
	struct device *device = data;

	watch_destroy(device->watch);
	event_decoder_destroy(device->decoder, clock_monotonic());
	event_node_close(&device->node);
	free(device);
}

static void device_ready(void *data, moment now)
{
	struct device *device = data;
	struct evdev *evdev = device->evdev;
	enum node_state state = event_node_read(&device->node, device->decoder);

	evdev->interrupted |= state == NODE_INTERRUPTED;
	if (state == NODE_GONE) {
		log_line("%s: %s was unplugged", device->node.path,
			 libevdev_get_name(device->node.device));
		g_ptr_array_remove(evdev->devices, device);
		/* In case the node has only failed, and is still there. */
		watch_set_alarm(evdev->retry, now + MAX_RETRY);
	}
}

static void device_grab(struct device *device)
{
	if (device->evdev->grabbing && traits_wants_grab(&device->node.traits))
		libevdev_grab(device->node.device, LIBEVDEV_GRAB);
}

/* A new decoder forgets the fingers that are down, so it is replaced only if the calibration has
 * changed. */
static void device_calibrate(struct device *device)
{
	struct calibration calibration;
	struct error error;

	if (!event_node_calibration(&device->node, &calibration, &error))
		log_line("%s", error.message);
	if (device->decoder && calibration_equal(&calibration, &device->calibration))
		return;
	device->calibration = calibration;
	event_decoder_destroy(device->decoder, clock_monotonic());
	device->decoder =
		event_decoder_create(&device->node.traits, &calibration, device->evdev->mapper);
	event_node_preset(&device->node, device->decoder);
}

static void report_failure(struct evdev *evdev, const char *path, int cause)
{
	struct error error;

	if (evdev->failure_logged || cause == ENOENT || cause == ENODEV)
		return;
	event_node_describe_failure(path, cause, &error);
	log_line("%s", error.message);
	evdev->failure_logged = true;
}

/* This and follow_udev return false if the node must be polled again. */
static bool add_device(struct evdev *evdev, const char *path)
{
	bool awaits_udev = node_awaits_udev(path);
	struct event_node node;

	if (!event_node_open(&node, path)) {
		if (!awaits_udev)
			report_failure(evdev, path, errno);
		return false;
	}

	struct device *device = memory_create(1, sizeof *device);

	*device = (struct device){.evdev = evdev, .node = node};
	g_ptr_array_add(evdev->devices, device);
	if (traits_describe(&node.traits)) {
		device->awaits_udev = awaits_udev;
		device->watch = poller_watch(evdev->poller, node.descriptor, device_ready, device);
		device_calibrate(device);
		device_grab(device);
	}
	return !device->awaits_udev;
}

static bool follow_udev(struct device *device)
{
	if (device->awaits_udev && !node_awaits_udev(device->node.path)) {
		device->awaits_udev = false;
		device_calibrate(device);
	}
	return !device->awaits_udev;
}

static gboolean has_path(const void *device, const void *path)
{
	return strcmp(((const struct device *)device)->node.path, path) == 0;
}

static bool scan_node(struct evdev *evdev, const char *path)
{
	guint index;

	if (g_ptr_array_find_with_equal_func(evdev->devices, path, has_path, &index))
		return follow_udev(evdev->devices->pdata[index]);
	return add_device(evdev, path);
}

static void scan(void *data, moment now)
{
	struct evdev *evdev = data;
	g_auto(GStrv) paths = nodes_matching(evdev->pattern);
	bool settled = true;

	for (guint i = evdev->devices->len; i-- > 0;) {
		const struct device *device = evdev->devices->pdata[i];

		if (event_node_is_stale(&device->node))
			g_ptr_array_remove_index(evdev->devices, i);
	}
	for (char **path = paths; *path; path++)
		settled &= scan_node(evdev, *path);
	watch_set_alarm(evdev->retry, settled ? NEVER : now + evdev->retry_after);
	evdev->retry_after = moment_earlier(evdev->retry_after * 2, MAX_RETRY);
}

static void nodes_changed(void *data, moment now)
{
	struct evdev *evdev = data;

	evdev->retry_after = FIRST_RETRY;
	scan(evdev, now);
}

struct evdev *evdev_create(struct poller *poller, const char *pattern, struct touch_mapper *mapper,
			   struct error *error)
{
	static const char *const subsystems[] = {"input", NULL};
	struct evdev *evdev = memory_create(1, sizeof *evdev);

	*evdev = (struct evdev){.poller = poller, .pattern = pattern, .mapper = mapper};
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
