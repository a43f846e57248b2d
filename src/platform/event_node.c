#include "platform/event_node.h"

#include "base/log.h"
#include "platform/nodes.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <libevdev/libevdev.h>
#include <libudev.h>
#include <sys/stat.h>
#include <unistd.h>

static struct traits read_traits(const struct libevdev *device)
{
	struct traits traits = {.model = (uint32_t)libevdev_get_id_vendor(device) << 16 |
					 (uint32_t)libevdev_get_id_product(device)};

	for (int code = 0; code < INPUT_PROP_CNT; code++)
		bit_put(traits.properties, code, libevdev_has_property(device, code));
	for (int code = 0; code < KEY_CNT; code++)
		bit_put(traits.keys, code, libevdev_has_event_code(device, EV_KEY, code));
	for (int code = 0; code < ABS_CNT; code++) {
		const struct input_absinfo *axis = libevdev_get_abs_info(device, code);

		if (axis)
			traits.axes[code] = (struct axis){.present = true,
							  .minimum = axis->minimum,
							  .maximum = axis->maximum};
	}
	return traits;
}

/* A faulty driver can make libevdev warn at every touch, so its messages go through log_line, which
 * limits repeats. */
static PRINTF_LIKE(6, 0) void log_libevdev(enum libevdev_log_priority priority, void *data,
					   const char *file, int line, const char *function,
					   const char *format, va_list arguments)
{
	g_autofree char *message = g_strdup_vprintf(format, arguments);

	(void)priority, (void)data, (void)file, (void)line, (void)function;
	log_line("%s", g_strchomp(message));
}

bool event_node_open(struct event_node *node, const char *path)
{
	*node = (struct event_node){.descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
	if (node->descriptor < 0)
		return false;

	libevdev_set_log_function(log_libevdev, NULL);

	int result = libevdev_new_from_fd(node->descriptor, &node->device);

	if (result == 0)
		result = libevdev_set_clock_id(node->device, CLOCK_MONOTONIC);
	if (result < 0) {
		event_node_close(node);
		errno = -result;
		return false;
	}
	node->path = g_strdup(path);
	node->traits = read_traits(node->device);
	return true;
}

void event_node_close(struct event_node *node)
{
	libevdev_free(node->device);
	close(node->descriptor);
	g_free(node->path);
}

void event_node_describe_failure(const char *path, int cause, struct error *error)
{
	if (cause == EACCES || cause == EPERM)
		node_describe_refusal(path, error);
	else
		error_describe(error, "%s: %s; unplug the device and plug it in again", path,
			       g_strerror(cause));
}

bool event_node_is_stale(const struct event_node *node)
{
	struct stat held;
	struct stat named;

	return fstat(node->descriptor, &held) != 0 || stat(node->path, &named) != 0 ||
	       held.st_ino != named.st_ino;
}

bool event_node_calibration(const struct event_node *node, struct calibration *calibration,
			    struct error *error)
{
	static const char property[] = "LIBINPUT_CALIBRATION_MATRIX";
	struct stat held = {0};

	fstat(node->descriptor, &held);
	*calibration = CALIBRATION_NONE;

	struct udev *udev = udev_new();
	struct udev_device *device = udev_device_new_from_devnum(udev, 'c', held.st_rdev);
	const char *text = device ? udev_device_get_property_value(device, property) : NULL;
	bool valid = !text || calibration_parse(text, calibration, error) ||
		     error_prefix(error, "%s: udev's %s", node->path, property);

	udev_device_unref(device);
	udev_unref(udev);
	return valid;
}

void event_node_preset(const struct event_node *node, struct event_decoder *decoder)
{
	const struct libevdev *device = node->device;

	for (int code = 0; code < ABS_MT_SLOT; code++)
		event_decoder_preset(decoder, 0, code,
				     libevdev_get_event_value(device, EV_ABS, code));
	for (int slot = 0; slot < libevdev_get_num_slots(device); slot++)
		for (int code = ABS_MT_SLOT + 1; code < ABS_CNT; code++)
			event_decoder_preset(decoder, slot, code,
					     libevdev_get_slot_value(device, slot, code));
	event_decoder_preset(decoder, 0, ABS_MT_SLOT, libevdev_get_current_slot(device));
}

static moment time_of(const struct input_event *event)
{
	return seconds(event->input_event_sec) + event->input_event_usec;
}

static void resync(struct event_node *node, struct event_decoder *decoder, moment time)
{
	struct input_event event;

	while (libevdev_next_event(node->device, LIBEVDEV_READ_FLAG_SYNC, &event) ==
	       LIBEVDEV_READ_STATUS_SYNC)
		event_decoder_resync(decoder, &event, time);
	/* If no state has changed, libevdev sends nothing, not even a SYN_REPORT. */
	event_decoder_resync(decoder, &(struct input_event){.type = EV_SYN, .code = SYN_REPORT},
			     time);
}

enum node_state event_node_read(struct event_node *node, struct event_decoder *decoder)
{
	bool interrupted = false;
	struct input_event event;
	int result;

	while ((result = libevdev_next_event(node->device, LIBEVDEV_READ_FLAG_NORMAL, &event)) >=
	       0) {
		if (result == LIBEVDEV_READ_STATUS_SYNC)
			resync(node, decoder, time_of(&event));
		else
			interrupted |= event_decoder_feed(decoder, &event, time_of(&event));
	}
	if (result != -EAGAIN && result != -EINTR)
		return NODE_GONE;
	return interrupted ? NODE_INTERRUPTED : NODE_IDLE;
}
