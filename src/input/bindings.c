#include "input/bindings.h"

#include <linux/input.h>

const struct binding key_bindings[] = {
	{.code = KEY_NEXT, .key = PRESS_NEXT},
	{.code = KEY_PREVIOUS, .key = PRESS_PREVIOUS},
	{.code = KEY_SELECT, .key = PRESS_SELECT},
	{.code = KEY_BACK, .key = PRESS_BACK},
	{.code = KEY_UP, .key = PRESS_UP},
	{.code = KEY_DOWN, .key = PRESS_DOWN},
	{.code = KEY_LEFT, .key = PRESS_LEFT},
	{.code = KEY_RIGHT, .key = PRESS_RIGHT},
	/* Keyboards, presenters and remote controls. */
	{.code = KEY_TAB, .key = PRESS_NEXT},
	{.code = KEY_PAGEDOWN, .key = PRESS_NEXT},
	{.code = KEY_NEXTSONG, .key = PRESS_NEXT},
	{.code = KEY_PAGEUP, .key = PRESS_PREVIOUS},
	{.code = KEY_PREVIOUSSONG, .key = PRESS_PREVIOUS},
	{.code = KEY_ENTER, .key = PRESS_SELECT},
	{.code = KEY_KPENTER, .key = PRESS_SELECT},
	{.code = KEY_SPACE, .key = PRESS_SELECT},
	{.code = KEY_OK, .key = PRESS_SELECT},
	{.code = KEY_ESC, .key = PRESS_BACK},
	{.code = KEY_BACKSPACE, .key = PRESS_BACK},
	{.code = KEY_HOME, .key = PRESS_BACK},
	/* Arcade encoders, which pose as joysticks or game pads. */
	{.code = BTN_TRIGGER, .key = PRESS_SELECT},
	{.code = BTN_THUMB, .key = PRESS_BACK},
	{.code = BTN_THUMB2, .key = PRESS_PREVIOUS},
	{.code = BTN_TOP, .key = PRESS_NEXT},
	{.code = BTN_SOUTH, .key = PRESS_SELECT},
	{.code = BTN_EAST, .key = PRESS_BACK},
	{.code = BTN_TL, .key = PRESS_PREVIOUS},
	{.code = BTN_TR, .key = PRESS_NEXT},
	{.code = BTN_DPAD_UP, .key = PRESS_UP},
	{.code = BTN_DPAD_DOWN, .key = PRESS_DOWN},
	{.code = BTN_DPAD_LEFT, .key = PRESS_LEFT},
	{.code = BTN_DPAD_RIGHT, .key = PRESS_RIGHT},
	{0},
};
