/* One open /dev/input/event* node, read through libevdev. */
#pragma once

#include "input/event_decoder.h"

struct event_node {
	char *path;
	int descriptor;
	struct libevdev *device;
	struct traits traits;
};

/* False, with errno, on failure. Changes nothing for others who read the device. */
bool event_node_open(struct event_node *node, const char *path);
void event_node_close(struct event_node *node);

/* Says why a node would not open, given the errno, and what to do. */
void event_node_describe_failure(const char *path, int cause, struct error *error);

/* Whether its path no longer exists, or now names another device. */
bool event_node_is_stale(const struct event_node *node);

/* udev's LIBINPUT_CALIBRATION_MATRIX, or CALIBRATION_NONE if there is none or it is malformed. */
bool event_node_calibration(const struct event_node *node, struct calibration *calibration,
			    struct error *error);

/* Gives a new decoder the current axis values, since the kernel sends only changes. */
void event_node_preset(const struct event_node *node, struct event_decoder *decoder);

enum node_state { NODE_IDLE, NODE_INTERRUPTED /* by Ctrl+C */, NODE_GONE };

/* Feeds all pending events to the decoder, with timestamps on the monotonic clock. */
enum node_state event_node_read(struct event_node *node, struct event_decoder *decoder);
