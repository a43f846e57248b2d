/* What the studio's service is told of kiosk.ini: its names, and the hashes of its secrets. */
#pragma once

#include "base/error.h"

/* A hash is crypt(3)'s for the password, and "sha256:" and 64 digits for the token. A token is
 * checked at every request, and is too long to need a slow hash. */
struct credentials {
	char **names; /* that it answers to, in small letters; the first is its address */
	char *password_hash;
	char *token_hash; /* NULL for none */
};

/* Finish them either way. */
bool credentials_read(struct credentials *credentials, const char *path, struct error *error);
void credentials_finish(struct credentials *credentials);

/* The text that credentials_read takes. This and the hashes are the caller's to g_free. */
char *credentials_print(const struct credentials *credentials);

/* With a new salt each time. NULL on failure. */
char *password_hash(const char *password, struct error *error);
char *token_hash(const char *token);

bool password_is_hash(const char *text);
bool token_is_hash(const char *text);

/* Each takes as long wherever they differ. `hash` may be NULL, which nothing matches. */
bool password_matches(const char *hash, const char *given);
bool token_matches(const char *hash, const char *given);
