/* Turns evdev key, button and joystick events into presses. */
#pragma once

#include "input/contact.h"
#include "input/traits.h"

/* Zeroed at first. */
struct keys {
	uint8_t held[KEY_CNT / 8];
	int direction[ABS_CNT]; /* -1, 0 or 1 */
};

/* Follows an event; true if it is a press. A key that is held presses once. */
bool keys_follow(struct keys *keys, const struct traits *traits, const struct input_event *event,
		 enum press *key);

/* Whether the event just followed was Ctrl+C. */
bool keys_interrupt(const struct keys *keys, const struct input_event *event);
