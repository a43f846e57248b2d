/* Parses the parts of an EDID that the kernel does not expose: native size and audio support. */
#pragma once

#include "base/geometry.h"

#include <stddef.h>

struct edid {
	struct size native; /* even if the driver cannot show it; 0 by 0 if not given */
	bool takes_sound;
};

/* The kernel has already checked the header and the checksums. */
struct edid edid_parse(const uint8_t *bytes, size_t length);
