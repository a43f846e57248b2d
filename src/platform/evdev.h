/* Reads all of the machine's touch panels, keyboards and buttons, and follows hotplug. */
#pragma once

#include "input/touch_mapper.h"
#include "platform/poller.h"

#include <stdio.h>

#define EVDEV_NODES "/dev/input/event*"

/* Reads the nodes that match `pattern`, which is borrowed, into `mapper`, with the times of
 * clock_monotonic. Having no device is no failure, and one that will not open is logged and
 * tried again without end. */
struct evdev *evdev_create(struct poller *poller, const char *pattern, struct touch_mapper *mapper,
			   struct error *error);
void evdev_destroy(struct evdev *evdev); /* accepts NULL */

/* Grabs present and future keyboards, so that typing does not reach the text console. The kernel
 * releases the grabs when the process ends, even by SIGKILL. */
void evdev_grab_keyboards(struct evdev *evdev);

/* Whether Ctrl+C has been typed, which a grabbed keyboard cannot tell the terminal. */
bool evdev_was_interrupted(const struct evdev *evdev);

/* Prints each device, and a line that starts with "problem:" for whatever would keep a visitor
 * from playing. Returns how many of those. */
int evdev_survey(FILE *out, const char *pattern);
