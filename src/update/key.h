/* The secret that makes a stick this kiosk's own.
 *
 * A key is "vitrine1-" and 32 hexadecimal digits. A key file is any text with keys in it, so one
 * stick can serve several kiosks, each with a note beside it. */
#pragma once

#include "base/error.h"

#include <stddef.h>

#define KEY_PREFIX "vitrine1-"

enum { KEY_DIGITS = 32, KEY_FILE_MAX_BYTES = 256 << 10 };

struct kiosk_key {
	char text[sizeof KEY_PREFIX + KEY_DIGITS];
};

/* False if the file is missing or holds no key. */
bool key_read(const char *path, struct kiosk_key *key);

/* Reads the key, or makes one and saves it for the owner of the file's folder alone. */
bool key_read_or_make(const char *path, struct kiosk_key *key, struct error *error);

/* Whether these bytes, in UTF-8 or UTF-16 and in any letter case, hold the key. */
bool key_is_among(const struct kiosk_key *key, const char *bytes, size_t length);
