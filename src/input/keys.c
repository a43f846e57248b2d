#include "input/contact.h"

#include <stddef.h>

const char *const press_names[] = {
	[PRESS_NEXT] = "next",
	[PRESS_PREVIOUS] = "previous",
	[PRESS_SELECT] = "select",
	[PRESS_BACK] = "back",
	[PRESS_UP] = "up",
	[PRESS_DOWN] = "down",
	[PRESS_LEFT] = "left",
	[PRESS_RIGHT] = "right",
	NULL,
};
