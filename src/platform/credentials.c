#include "platform/credentials.h"

#include "base/library.h"

#include <crypt.h>
#include <errno.h>
#include <glib.h>

#define GROUP "studio"

#define CRYPT_CALLS(X) X(crypt_rn) X(crypt_gensalt_rn)
LIBRARY(xcrypt, "libcrypt.so.1", "libcrypt1", CRYPT_CALLS);

bool credentials_read(struct credentials *credentials, const char *path, struct error *error)
{
	g_autoptr(GKeyFile) file = g_key_file_new();
	g_autoptr(GError) failure = NULL;

	*credentials = (struct credentials){0};
	if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &failure))
		return error_set(error, "%s: %s", path, failure->message);
	credentials->names = g_key_file_get_string_list(file, GROUP, "names", NULL, NULL);
	credentials->password_hash = g_key_file_get_string(file, GROUP, "password", NULL);
	credentials->token_hash = g_key_file_get_string(file, GROUP, "token", NULL);
	return (credentials->names && *credentials->names && credentials->password_hash) ||
	       error_set(error, "%s: no password; set studio_password in kiosk.ini", path);
}

void credentials_finish(struct credentials *credentials)
{
	g_strfreev(credentials->names);
	g_free(credentials->password_hash);
	g_free(credentials->token_hash);
	*credentials = (struct credentials){0};
}

char *credentials_print(const struct credentials *credentials)
{
	g_autoptr(GKeyFile) file = g_key_file_new();

	g_key_file_set_string_list(file, GROUP, "names", (const char *const *)credentials->names,
				   g_strv_length(credentials->names));
	g_key_file_set_string(file, GROUP, "password", credentials->password_hash);
	if (credentials->token_hash)
		g_key_file_set_string(file, GROUP, "token", credentials->token_hash);
	return g_key_file_to_data(file, NULL, NULL);
}

/* A keyboard may send "é" as one character or as two, and a tablet's adds a space to a word. */
static char *crypt_password(const char *password, const char *setting)
{
	g_autofree char *normal = g_utf8_normalize(password, -1, G_NORMALIZE_NFC);
	struct crypt_data work = {0};

	return normal ? g_strdup(xcrypt.crypt_rn(g_strstrip(normal), setting, &work, sizeof work))
		      : NULL;
}

char *password_hash(const char *password, struct error *error)
{
	char setting[CRYPT_GENSALT_OUTPUT_SIZE];
	char *hash = NULL;

	if (!library_load(&xcrypt_library, error))
		return NULL;
	if (xcrypt.crypt_gensalt_rn("$y$", 0, NULL, 0, setting, sizeof setting))
		hash = crypt_password(password, setting);
	if (!hash)
		error_describe(error, "the password cannot be hashed: %s", g_strerror(errno));
	return hash;
}

char *token_hash(const char *token)
{
	g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);

	return g_strconcat("sha256:", sum, NULL);
}

/* yescrypt, as from mkpasswd, or SHA-512, as from "openssl passwd -6". */
bool password_is_hash(const char *text)
{
	return g_regex_match_simple("^\\$(y\\$[./\\w]+\\$[./\\w]*\\$[./\\w]{43}|"
				    "6\\$(rounds=\\d+\\$)?[./\\w]*\\$[./\\w]{86})\\z",
				    text, G_REGEX_RAW, 0);
}

bool token_is_hash(const char *text)
{
	return g_regex_match_simple("^sha256:[0-9a-f]{64}\\z", text, G_REGEX_RAW, 0);
}

static bool hashes_match(const char *expected, const char *given)
{
	unsigned char difference = 0;

	if (!expected || !given || strlen(given) != strlen(expected))
		return false;
	for (size_t i = 0; expected[i]; i++)
		difference |= expected[i] ^ given[i];
	return difference == 0;
}

bool password_matches(const char *hash, const char *given)
{
	if (!hash || !library_load(&xcrypt_library, &(struct error){0}))
		return false;

	g_autofree char *hashed = crypt_password(given, hash);

	return hashes_match(hash, hashed);
}

bool token_matches(const char *hash, const char *given)
{
	g_autofree char *hashed = token_hash(given);

	return hashes_match(hash, hashed);
}
