/* Parses a value's text as a number, flag, choice, colour or list. */
#pragma once

#include "exhibit/picture_point.h"
#include "exhibit/schema.h"
#include "media/language.h"

#include <stdint.h>

struct value {
	const struct key *key;
	const char *language;     /* one of the exhibit's, or NULL if the key had none */
	const char *_Atomic text; /* see rewording.h */
	int line;
	union {
		double number; /* also a flag, or the index of a choice */
		uint32_t colour;
		const char *const *names;
		struct picture_points points;
		const struct asset *picture; /* or a film */
		const struct subtitle_file *subtitles;
		const struct sound_file *recording;
		const char *string; /* also the path of a font */
	};
	struct value *next;
};

struct settings;

/* For rewording: the first of a section's values, and the arena that they last with. */
struct value *settings_values(const struct settings *settings);
struct arena *settings_arena(const struct settings *settings);

bool value_names_file(const struct key *key, const char *written);

/* Reads `value->text` as its key's kind, for a value that names no file. Only a string or a list
 * needs `arena`. */
bool value_parse(struct value *value, struct arena *arena, struct error *error);

/* Splits a list at any of `separators`, and at any script's comma, and drops invisible marks.
 * Release with g_strfreev. */
char **value_split(const char *text, const char *separators);

/* Without the quotation marks that people put around a name, or invisible marks. The result is the
 * caller's. */
char *value_unquote(const char *written);

/* Our name for what other programs call a key, for a hint; or else `name`. */
const char *key_for_synonym(const char *name);

/* "title[fr] = Le port", shortened for a message. The result is the caller's. */
char *quote_setting(const char *key, const char *language, const char *value);
