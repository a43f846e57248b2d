/* A kiosk's TLS key and certificate. Nobody can vouch for a name in .local, so it signs its own. */
#pragma once

#include "base/error.h"

/* The text of FOLDER/NAME.pem, by the first of the names. It holds both, and is made if it is
 * missing or damaged. The caller's to g_free. NULL on failure. */
char *certificate_read_or_make(const char *folder, char *const *names, struct error *error);

/* SHA-256, in pairs of digits as a browser shows it. The caller's to g_free. */
char *certificate_fingerprint(const char *pem);
