#include "update/key.h"

#include <errno.h>
#include <glib.h>
#include <stdint.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

/* Without its zero bytes, the UTF-16 that Windows saves reads as ASCII. */
static char *plain_text(const char *bytes, size_t length)
{
	GString *text = g_string_sized_new(length);

	for (size_t i = 0; i < length; i++)
		if (bytes[i])
			g_string_append_c(text, g_ascii_tolower(bytes[i]));
	return g_string_free(text, false);
}

/* Moves `*text` past the key that it finds. */
static bool next_key(const char **text, struct kiosk_key *key)
{
	for (const char *start; (start = strstr(*text, KEY_PREFIX));) {
		*text = start + strlen(KEY_PREFIX);
		if (strspn(*text, "0123456789abcdef") == KEY_DIGITS) {
			*key = (struct kiosk_key){0};
			memcpy(key->text, start, sizeof key->text - 1);
			return true;
		}
	}
	return false;
}

/* Takes the same time however much of a guess is right. */
static bool key_equal(const struct kiosk_key *a, const struct kiosk_key *b)
{
	int difference = 0;

	for (size_t i = 0; i < sizeof a->text; i++)
		difference |= a->text[i] ^ b->text[i];
	return !difference;
}

bool key_is_among(const struct kiosk_key *key, const char *bytes, size_t length)
{
	g_autofree char *text = plain_text(bytes, length);
	struct kiosk_key offered;

	for (const char *rest = text; next_key(&rest, &offered);)
		if (key_equal(key, &offered))
			return true;
	return false;
}

bool key_read(const char *path, struct kiosk_key *key)
{
	g_autofree char *bytes = NULL;
	gsize length = 0;

	g_file_get_contents(path, &bytes, &length, NULL);

	g_autofree char *text = plain_text(bytes, length);

	return next_key(&(const char *){text}, key);
}

static bool make_key(struct kiosk_key *key, struct error *error)
{
	uint8_t secret[KEY_DIGITS / 2];
	char *digits = g_stpcpy(key->text, KEY_PREFIX);

	if (getentropy(secret, sizeof secret) != 0)
		return error_set(error, "cannot make a key: %s", g_strerror(errno));
	for (size_t i = 0; i < sizeof secret; i++)
		g_snprintf(digits + 2 * i, 3, "%02x", secret[i]);
	return true;
}

/* It is made under sudo, and read by the service's user. */
static bool save_key(const char *path, const struct kiosk_key *key)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *line = g_strconcat(key->text, "\n", NULL);
	struct stat owner;

	return g_mkdir_with_parents(folder, 0755) == 0 && stat(folder, &owner) == 0 &&
	       g_file_set_contents_full(
		       path, line, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
		       0600, NULL) &&
	       lchown(path, owner.st_uid, (gid_t)-1) == 0;
}

bool key_read_or_make(const char *path, struct kiosk_key *key, struct error *error)
{
	if (key_read(path, key))
		return true;
	if (access(path, R_OK) != 0 && errno != ENOENT)
		return error_set(error, "%s: %s; run with sudo", path, g_strerror(errno));
	return make_key(key, error) &&
	       (save_key(path, key) ||
		error_set(error, "%s: %s; run with sudo, on a disk that can be written", path,
			  g_strerror(errno)));
}
