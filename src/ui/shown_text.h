/* Texts as an editor's preview knows them: by the address of their words, which is only compared,
 * since they may be gone. */
#pragma once

#include "base/geometry.h"

struct shown_text {
	const void *words;
	struct rect area; /* on the screen */
	int z;
};

/* Where someone is typing. Zeroed, nobody is. */
struct caret {
	const void *words;
	double share; /* of them, that comes before it */
};
