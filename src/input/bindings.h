/* Maps the kernel's key and button codes to presses. */
#pragma once

#include "input/contact.h"

struct binding {
	int code;
	enum press key;
};

/* Ends with a code of 0. The first rows are one for each press, in the order of the enum. */
extern const struct binding key_bindings[];
