/* What an input device says of itself, and what we make of that. Names play no part. */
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

/* It has axes for these two codes, each with some length. */
bool traits_has_plane(const struct traits *traits, int x_code, int y_code);

/* It points at the picture, which a touchpad's fingers do not. */
bool traits_is_panel(const struct traits *traits);

bool traits_is_joystick(const struct traits *traits);

/* It has a key that means something to a visitor. */
bool traits_has_presses(const struct traits *traits);

/* Its keys could type at a login prompt, and keeping them from there costs no power button. */
bool traits_wants_grab(const struct traits *traits);

/* For people: "multi-touch panel", "keyboard" and the like; NULL if it is of no use. */
const char *traits_describe(const struct traits *traits);
