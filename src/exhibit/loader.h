/* The steps of exhibit_open, and what they share. Private to this folder. */
#pragma once

#include "exhibit/builder.h"

/* A section of exhibit.ini, with its heading taken apart. */
struct heading {
	const struct ini_section *section;
	const char *activity;             /* as written */
	const char *object;               /* as written, or NULL */
	bool is_exhibit;                  /* [exhibit] or [exhibit/...] */
	struct activity_builder *builder; /* once found */
};

struct exhibit_loader {
	const struct exhibit_schema *schema;
	struct exhibit *exhibit;
	struct arena *arena;
	struct findings *findings;
	struct ini_file *ini;
	struct entry *root;

	const struct key_table *tables;
	GPtrArray *keys; /* the name of every key, and then NULL */

	GArray *headings;    /* struct heading */
	GPtrArray *builders; /* in menu order */
	GHashTable *by_name; /* of builders, by folded name */
	GHashTable *folders; /* of the top folder's folders, by folded activity name */
};

static inline struct heading *loader_heading(const struct exhibit_loader *loader, guint index)
{
	return &g_array_index(loader->headings, struct heading, index);
}

/* Reads exhibit.ini as far as its headings, format and languages. False if it cannot be used. */
bool loader_read_ini(struct exhibit_loader *loader);

/* Marks the files that keys name. */
void loader_mark_referenced_files(struct exhibit_loader *loader);

/* Makes a builder for each activity, and ties the headings to them. */
void loader_find_activities(struct exhibit_loader *loader);

/* Reports each file that is not played and that no key names. */
void loader_list_unused_files(struct exhibit_loader *loader);

/* Fills the settings of the exhibit and of each activity and object. */
void loader_fill_settings(struct exhibit_loader *loader);

/* The name that a file or folder gives an activity, and the game that its suffix chooses or NULL.
 * The name is the caller's, to g_free. */
char *loader_activity_name(const struct exhibit_loader *loader, const struct entry *entry,
			   const struct activity_kind **kind);

/* The first row of this name in any table but the labels', or NULL. */
const struct key *loader_find_key(const struct exhibit_loader *loader, const char *name);

/* From a table keyed by folded names. A heading may repeat the number in the file's name. */
void *names_lookup(GHashTable *by_name, const char *name);

/* The first entry of that key, without a language and with a value, or NULL. */
const struct ini_entry *section_find(const struct ini_section *section, const char *key);
