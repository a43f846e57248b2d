#include "input/traits.h"

#include "input/bindings.h"

#include <stddef.h>

static bool has_key(const struct traits *traits, int code)
{
	return bit_is_set(traits->keys, code);
}

static bool has_range(struct axis axis)
{
	return axis.present && axis.maximum > axis.minimum;
}

bool traits_has_axes(const struct traits *traits, int x_code, int y_code)
{
	return has_range(traits->axes[x_code]) && has_range(traits->axes[y_code]);
}

bool traits_is_joystick(const struct traits *traits)
{
	return has_key(traits, BTN_JOYSTICK) || has_key(traits, BTN_GAMEPAD);
}

enum protocol traits_protocol(const struct traits *traits)
{
	/* A device with very many nameless axes spills over into the multi-touch codes. */
	bool spilled = traits->axes[ABS_MT_SLOT - 1].present;
	bool can_press = has_key(traits, BTN_TOUCH) ||
			 (!traits_is_joystick(traits) &&
			  (has_key(traits, BTN_LEFT) || traits->axes[ABS_PRESSURE].present));

	if (!spilled && traits_has_axes(traits, ABS_MT_POSITION_X, ABS_MT_POSITION_Y))
		return traits->axes[ABS_MT_SLOT].present ? PROTOCOL_SLOTS : PROTOCOL_ANONYMOUS;
	return can_press && traits_has_axes(traits, ABS_X, ABS_Y) ? PROTOCOL_SINGLE : PROTOCOL_NONE;
}

static bool is_touchpad(const struct traits *traits)
{
	return bit_is_set(traits->properties, INPUT_PROP_POINTER) &&
	       !bit_is_set(traits->properties, INPUT_PROP_DIRECT) &&
	       has_key(traits, BTN_TOOL_FINGER) && !has_key(traits, BTN_TOOL_PEN);
}

bool traits_is_panel(const struct traits *traits)
{
	return traits_protocol(traits) != PROTOCOL_NONE && !is_touchpad(traits);
}

bool traits_has_presses(const struct traits *traits)
{
	for (const struct binding *binding = key_bindings; binding->code; binding++)
		if (has_key(traits, binding->code))
			return true;
	return false;
}

static bool has_letters(const struct traits *traits)
{
	return has_key(traits, KEY_Q) && has_key(traits, KEY_A) && has_key(traits, KEY_Z);
}

bool traits_wants_grab(const struct traits *traits)
{
	/* Most full keyboards claim a power key that they do not have. */
	return has_letters(traits) || (traits_has_presses(traits) && !has_key(traits, KEY_POWER));
}

const char *traits_describe(const struct traits *traits)
{
	switch (traits_is_panel(traits) ? traits_protocol(traits) : PROTOCOL_NONE) {
	case PROTOCOL_SLOTS:
		return "multi-touch panel";
	case PROTOCOL_ANONYMOUS:
		return "multi-touch panel (protocol A)";
	case PROTOCOL_SINGLE:
		if (has_key(traits, BTN_TOOL_PEN))
			return "pen";
		return has_key(traits, BTN_TOUCH) ? "single-touch panel" : "absolute mouse";
	case PROTOCOL_NONE:
		break;
	}
	if (!traits_has_presses(traits))
		return NULL;
	return has_letters(traits) ? "keyboard" : "buttons";
}
