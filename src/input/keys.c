#include "input/keys.h"

#include "input/bindings.h"

#include <stddef.h>

const char *const press_names[] = {"next", "previous", "select", "back", "up",
				   "down", "left",     "right",  NULL};

static bool either_held(const struct keys *keys, int left, int right)
{
	return bit_is_set(keys->held, left) || bit_is_set(keys->held, right);
}

static bool follow_key(struct keys *keys, const struct input_event *event, enum press *key)
{
	const struct binding *binding = key_bindings;

	bit_put(keys->held, event->code, event->value != 0);
	while (binding->code && binding->code != event->code)
		binding++;

	bool back_tab = event->code == KEY_TAB && either_held(keys, KEY_LEFTSHIFT, KEY_RIGHTSHIFT);

	*key = back_tab ? PRESS_PREVIOUS : binding->key;
	return binding->code && event->value == 1;
}

/* Hysteresis: a stick must return most of the way before it presses again, so noise cannot
 * repeat. */
static bool follow_stick(struct keys *keys, struct axis axis, const struct input_event *event,
			 enum press *key)
{
	double middle = ((double)axis.minimum + axis.maximum) / 2;
	double deflection = (event->value - middle) / (axis.maximum - middle);
	int *direction = &keys->direction[event->code];

	if (deflection * *direction > 0.3)
		return false;
	*direction = (deflection > 0.6) - (deflection < -0.6);
	if (event->code == ABS_X || event->code == ABS_HAT0X)
		*key = deflection < 0 ? PRESS_LEFT : PRESS_RIGHT;
	else
		*key = deflection < 0 ? PRESS_UP : PRESS_DOWN;
	return *direction != 0;
}

bool keys_follow(struct keys *keys, const struct traits *traits, const struct input_event *event,
		 enum press *key)
{
	int code = event->code;

	if (event->type == EV_KEY)
		return code < KEY_CNT && follow_key(keys, event, key);
	return event->type == EV_ABS &&
	       (code == ABS_X || code == ABS_Y || code == ABS_HAT0X || code == ABS_HAT0Y) &&
	       traits_is_joystick(traits) && traits_has_axes(traits, code, code) &&
	       traits_protocol(traits) == PROTOCOL_NONE &&
	       follow_stick(keys, traits->axes[code], event, key);
}

bool keys_interrupt(const struct keys *keys, const struct input_event *event)
{
	return event->type == EV_KEY && event->code == KEY_C && event->value == 1 &&
	       either_held(keys, KEY_LEFTCTRL, KEY_RIGHTCTRL);
}
