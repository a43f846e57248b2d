/* Keeps the PIN, the passwords and the token out of messages, which are logged and shown to anyone.
 */
#pragma once

#include "exhibit/settings.h"

#include <glib.h>

/* A mistake's message quotes its line, and a mistyped line may hold a secret under any name. So
 * this takes out of each message whatever it quotes from the file at `path`, unless that is the
 * value of one of `keys` that is no secret. */
void secrets_hide_in_problems(GPtrArray *problems, const char *path, const struct key *keys);

/* Any other text, without the secrets that `settings` has. The caller's to g_free. */
char *secrets_hide_in_text(const char *text, const struct settings *settings);
