/* One open /dev/input/event* node. */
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

/* Whether its path now leads nowhere, or to another device. */
bool event_node_is_stale(const struct event_node *node);

/* udev's LIBINPUT_CALIBRATION_MATRIX, or CALIBRATION_NONE if there is none or it is malformed. */
bool event_node_calibration(const struct event_node *node, struct calibration *calibration,
			    struct error *error);

/* Tells a new decoder where the axes stand, as the kernel will not repeat them. */
void event_node_preset(const struct event_node *node, struct event_decoder *decoder);

enum node_state { NODE_IDLE, NODE_INTERRUPTED /* by Ctrl+C */, NODE_GONE };

/* Feeds all that is waiting to the decoder, timed as by clock_monotonic. */
enum node_state event_node_read(struct event_node *node, struct event_decoder *decoder);
