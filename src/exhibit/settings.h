/* The checked values of one section of exhibit.ini. Any thread may read them. */
#pragma once

#include "base/moment.h"
#include "exhibit/picture_point.h"
#include "exhibit/schema.h"
#include "exhibit/subtitle_file.h"

#include <stdint.h>

struct sound_file {
	const char *path;
	moment length;
	const struct subtitle_file *subtitles;
	struct source_location source;
};

struct settings;
struct asset;

/* Whether the file sets the key, in any language. */
bool settings_has(const struct settings *settings, const char *key);

/* Whether the file gives the key a value that was reported as a mistake, and so sets nothing. */
bool settings_was_rejected(const struct settings *settings, const char *key);

/* Where the file does not set the key, these give the `default_value` of its row, or else zero or
 * NULL. It is a bug to ask them for a key that the section does not take. */
int settings_number(const struct settings *settings, const char *key);
double settings_decimal(const struct settings *settings, const char *key);
bool settings_flag(const struct settings *settings, const char *key);
int settings_choice(const struct settings *settings, const char *key); /* an index in `choices` */
uint32_t settings_colour(const struct settings *settings, const char *key);
const char *settings_string(const struct settings *settings, const char *key);

/* A number, decimal, flag or choice, for code that also serves kinds whose tables lack `row`. */
double settings_shared_number(const struct settings *settings, const struct key *row);

/* NULL where the file does not set the key. */
const char *const *settings_names(const struct settings *settings, const char *key);
const struct asset *settings_picture(const struct settings *settings, const char *key);

/* There are none where the file does not set the key. */
struct picture_points settings_points(const struct settings *settings, const char *key);

/* For a text that `may_name_picture`, falling back as settings_text does. NULL if it is words. */
const struct asset *settings_text_picture(const struct settings *settings, const char *key,
					  const char *language);

/* These three fall back to the exhibit's first language; a key without [language] is in that one.
 * A text that names a file of subtitles is NULL: they are with their recording or film.
 * `title` is never NULL: it falls back to the name of the exhibit, activity or object. */
const char *settings_text(const struct settings *settings, const char *key, const char *language);
const struct sound_file *settings_sound(const struct settings *settings, const char *key,
					const char *language);
const struct asset *settings_film(const struct settings *settings, const char *language);

/* What an object's card shows: its `photo`, or else its film's poster, or else NULL. */
const struct asset *settings_illustration(const struct settings *settings, const char *language);

/* The path of the font for just this language, or with NULL of the one for all; or NULL. */
const char *settings_font(const struct settings *settings, const char *key, const char *language);

/* Without falling back. */
const char *settings_translation(const struct settings *settings, const char *key,
				 const char *language);

/* What the section describes, such as "oak-wood/fox". */
const char *settings_subject(const struct settings *settings);

/* The keys that this section takes, counting from 0; NULL after the last. */
const struct key *settings_key(const struct settings *settings, int index);

/* Where a key gets its value in this language; if it is not set, where the section starts. Either
 * of the two may be NULL. */
struct source_location settings_source(const struct settings *settings, const char *key,
				       const char *language);

/* Describes a mistake as "exhibit.ini:14: size = 1: ...", and yields false. */
bool settings_reject(const struct settings *settings, const char *key, struct error *error,
		     const char *format, ...) PRINTF_LIKE(4, 5);

/* The rest is for the code that parses an ini file. */

struct ini_file;
struct ini_section;
struct value;

/* The subtitles that a key names in this very language, or NULL. */
const struct subtitle_file *settings_subtitle_file(const struct settings *settings, const char *key,
						   const char *language);

/* Turns the name of a file into the value's picture, recording or the like. */
struct file_finder {
	bool (*find)(void *data, struct value *value, struct error *error);
	void *data;
};

/* `own` may be NULL. So may `name`, from which the default title is made. */
struct settings *settings_create(const struct ini_file *ini, const struct key *common,
				 const struct key *own, const char *subject, const char *name);

/* Adds a section's entries, or reports their mistakes. `finder` is only for keys that name files.
 */
void settings_fill(struct settings *settings, const struct ini_section *section,
		   const struct file_finder *finder);
