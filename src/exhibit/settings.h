/* The checked values of one section of exhibit.ini. They never change, so any thread may read. */
#pragma once

#include "base/error.h"
#include "base/moment.h"

#include <stdint.h>

enum value_kind {
	VALUE_TEXT,    /* takes [language] */
	VALUE_STRING,  /* for the machine and not for visitors, so without any quotation marks */
	VALUE_NUMBER,  /* whole, from `low` to `high` */
	VALUE_DECIMAL, /* likewise, with a fraction */
	VALUE_FLAG,    /* yes or no */
	VALUE_CHOICE,  /* one of `choices` */
	VALUE_COLOUR,  /* opaque: 0xffRRGGBB */
	VALUE_NAMES,   /* a list, with commas */
	VALUE_PICTURE, /* a file in the exhibit */
	VALUE_SOUND,   /* likewise; takes [language] */
	VALUE_FONT,    /* likewise */
};

/* All that is known of a key: the parser, `vitrine new` and docs/reference.md (`make reference`)
 * take it from here. A table of keys ends with a row whose name is NULL. */
struct key {
	const char *name;
	enum value_kind kind;
	int low, high;
	const char *const *choices; /* ends with NULL */
	const char *default_value;  /* as a curator would type it; not for a text or a file */
	/* In words: what the code works out instead, or what qualifies `default_value`. */
	const char *default_note;
	const char *help; /* one line, with no full stop; it need not give the range or default */
	const char *example; /* for the starter file, where `default_value` would not do */
};

struct sound_file {
	const char *path;
	moment length;
};

struct settings;
struct asset;

/* Whether the file sets the key, in any language. */
bool settings_has(const struct settings *settings, const char *key);

/* Where the file does not set the key, these give the `default_value` of its row, or else zero or
 * NULL. It is a bug to ask them for a key that the section does not take. */
int settings_number(const struct settings *settings, const char *key);
double settings_decimal(const struct settings *settings, const char *key);
bool settings_flag(const struct settings *settings, const char *key);
int settings_choice(const struct settings *settings, const char *key); /* an index in `choices` */
uint32_t settings_colour(const struct settings *settings, const char *key);
const char *settings_string(const struct settings *settings,
			    const char *key); /* or a font's path */

/* A number, decimal, flag or choice, for code that also serves kinds whose tables lack `row`. */
double settings_shared_number(const struct settings *settings, const struct key *row);

/* NULL where the file does not set the key. */
const char *const *settings_names(const struct settings *settings, const char *key);
const struct asset *settings_picture(const struct settings *settings, const char *key);

/* These two fall back to the exhibit's first language, which is also that of a key without one.
 * `title` is never NULL: it falls back to the name of the exhibit, activity or object. */
const char *settings_text(const struct settings *settings, const char *key, const char *language);
const struct sound_file *settings_sound(const struct settings *settings, const char *key,
					const char *language);

/* Without falling back. */
const char *settings_translation(const struct settings *settings, const char *key,
				 const char *language);

/* What the section describes, such as "oak-wood/fox". */
const char *settings_subject(const struct settings *settings);

/* The keys that this section takes, counting from 0; NULL after the last. */
const struct key *settings_key(const struct settings *settings, int index);

/* Each picture that the section names, and then NULL. Start with `*cursor` at 0. */
const struct asset *settings_next_picture(const struct settings *settings, int *cursor);

/* The line that gives a key its value in this language, which may be NULL; 0 if none does. */
int settings_line(const struct settings *settings, const char *key, const char *language);

/* Describes a mistake as "exhibit.ini:14: size = 1: ...", and yields false. */
bool settings_reject(const struct settings *settings, const char *key, struct error *error,
		     const char *format, ...) PRINTF_LIKE(4, 5);
