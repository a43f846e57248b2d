/* How settings are held, and how they are filled from an ini file. Private to this folder. */
#pragma once

#include "exhibit/ini.h"
#include "exhibit/settings.h"

struct value {
	const struct key *key;
	const char *language; /* one of the exhibit's, or NULL if the key had none */
	const char *text;
	int line;
	union {
		double number; /* also a flag, or the index of a choice */
		uint32_t colour;
		const char *const *names;
		const struct asset *picture;
		const struct sound_file *recording;
		const char *string; /* also the path of a font */
	};
	struct value *next;
};

/* What the sections of one file share. It lasts as long as they do. */
struct vocabulary {
	struct ledger *ledger;
	const char *file;             /* its name in messages */
	const char *const *languages; /* ends with NULL */
};

struct settings {
	const struct vocabulary *vocabulary;
	const struct key *tables[2]; /* the second may be NULL */
	const char *subject;         /* what it describes, for messages */
	const char *title;           /* where no key gives one */
	struct value *values;
};

/* Turns the name of a file into the value's picture, recording or font. */
struct file_finder {
	bool (*find)(void *data, struct value *value, struct error *error);
	void *data;
};

struct settings *settings_create(const struct vocabulary *vocabulary, const struct key *common,
				 const struct key *own, const char *subject);

/* Adds a section's entries, or lists their mistakes. `finder` is only for keys that name files. */
void settings_fill(struct settings *settings, const struct ini_section *section,
		   const struct file_finder *finder);

/* NULL if there is no such key, or no table. */
const struct key *keys_find(const struct key *table, const char *name);

/* NULL if the section takes no such key. */
const struct key *settings_find_key(const struct settings *settings, const char *name);

/* Appends the names in a table, which may be NULL. */
void keys_list(const struct key *table, GPtrArray *names);

static inline bool key_names_file(const struct key *key)
{
	return key->kind == VALUE_PICTURE || key->kind == VALUE_SOUND || key->kind == VALUE_FONT;
}

/* Reads `value->text` as its key's kind, for a key that names no file. Only a string or a list
 * needs `ledger`. */
bool value_parse(struct value *value, struct ledger *ledger, struct error *error);

/* Splits a list at any of `separators`, and at any script's comma, and drops unseen marks.
 * Release with g_strfreev. */
char **value_split(const char *text, const char *separators);

/* "pt_BR" is "pt-br". NULL if it is no language code. The result is the caller's, to g_free. */
char *language_code(const char *written);

/* Without the quotation marks that people put around a name, or unseen marks. The result is the
 * caller's. */
char *value_unquote(const char *written);

/* "title[fr] = Le port", shortened for a message. The result is the caller's. */
char *entry_quote(const char *key, const char *language, const char *value);
