/* An input device's evdev capabilities, and its classification from those alone, never its name. */
#pragma once

#include <linux/input.h>
#include <stdbool.h>
#include <stdint.h>

struct axis {
	bool present;
	int minimum, maximum;
};

struct traits {
	uint32_t model; /* vendor and product, which all the nodes of one panel share; or 0 */
	uint8_t properties[INPUT_PROP_CNT / 8];
	uint8_t keys[KEY_CNT / 8];
	struct axis axes[ABS_CNT];
};

enum protocol {
	PROTOCOL_NONE,
	PROTOCOL_SINGLE,    /* also pens and absolute mice */
	PROTOCOL_ANONYMOUS, /* the kernel's protocol A */
	PROTOCOL_SLOTS,
};

static inline bool bit_is_set(const uint8_t *bits, int index)
{
	return bits[index / 8] >> index % 8 & 1;
}

static inline void bit_put(uint8_t *bits, int index, bool value)
{
	bits[index / 8] = (uint8_t)((bits[index / 8] & ~(1U << index % 8)) | value << index % 8);
}

enum protocol traits_protocol(const struct traits *traits);

/* Whether both axes are present, each with a non-empty range. */
bool traits_has_axes(const struct traits *traits, int x_code, int y_code);

/* Whether it is a direct device, whose positions are on the screen. A touchpad is not. */
bool traits_is_panel(const struct traits *traits);

bool traits_is_joystick(const struct traits *traits);

/* Whether it has any key in key_bindings. */
bool traits_has_presses(const struct traits *traits);

/* Whether to grab it: it could type at a login prompt, and a grab disables no power button. */
bool traits_wants_grab(const struct traits *traits);

/* For people: "multi-touch panel", "keyboard" and the like; NULL if it is of no use. */
const char *traits_describe(const struct traits *traits);
