#include "studio/access/secret.h"

#include <glib.h>
#include <gnutls/crypto.h>
#include <string.h>

struct secret secret_make(void)
{
	struct secret secret;
	unsigned char bytes[sizeof secret.text / 2];

	if (gnutls_rnd(GNUTLS_RND_KEY, bytes, sizeof bytes) != 0)
		g_error("the system gives no random numbers");
	for (size_t i = 0; i < sizeof bytes; i++)
		g_snprintf(secret.text + 2 * i, 3, "%02x", bytes[i]);
	return secret;
}

bool secret_matches(const char *expected, const char *given)
{
	size_t length = strlen(expected);

	return given && length > 0 && strlen(given) == length &&
	       gnutls_memcmp(expected, given, length) == 0;
}
