/* Random words that stand for a right: the secret in the address, and a login's cookie. */
#pragma once

#include <stdbool.h>

struct secret {
	char text[33];
};

struct secret secret_make(void);

/* Takes as long wherever they differ. `given` may be NULL. */
bool secret_matches(const char *expected, const char *given);
