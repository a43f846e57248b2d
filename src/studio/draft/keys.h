/* The key tables, as the parts of an exhibit take them. */
#pragma once

#include "exhibit/ini_editor.h"
#include "studio/draft/survey.h"

/* As schema_key_tables gives them. */
const struct key_table *keys_tables(void);
const struct ini_dialect *keys_dialect(void);

/* The keys of every such part, and those that `kind` adds; either may be NULL. */
struct key_set {
	const struct key *tables[2];
};

struct key_set keys_of(enum part_type type, const struct activity_kind *kind);
const struct key *key_set_find(struct key_set set, const char *name);

/* What a key takes, of any section but the labels; NULL if none has that key. */
const struct key *keys_find_anywhere(const char *name);

/* What the names in a key's value stand for. */
enum referent {
	REFERS_TO_NOTHING,
	REFERS_TO_ACTIVITIES,
	REFERS_TO_MENUS,
	REFERS_TO_OBJECTS,
	REFERS_TO_LANGUAGES
};

enum referent key_referent(const struct key *key);

/* Whether an activity's file, or its lack of one, could make that kind. */
bool kind_suits(const struct activity_kind *kind, const struct part *activity);

/* The code that a value has in the pages, to g_free: "" for one that needs no brackets. `written`
 * and `key` may be NULL. */
char *key_language(const struct key *key, const char *written, const char *first_language);
