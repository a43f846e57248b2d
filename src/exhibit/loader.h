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
	const struct settings *filled;    /* those that it went into, if any */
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

	GArray *headings;      /* struct heading */
	GPtrArray *builders;   /* in menu order */
	GHashTable *by_name;   /* of builders, by folded name */
	GHashTable *taken;     /* the folded names that a film or a recording may not have */
	GPtrArray *entries;    /* those that may be activities: in the top folder, or in a menu's */
	GHashTable *folders;   /* of their own folders, or their menus', by folded activity name */
	GHashTable *subtitles; /* by path, NULL for a faulty file; the open exhibit's own */
	GPtrArray *menus;      /* the entries of further pages of the menu, each after its parent */
	GHashTable *menus_by_name; /* of those, by folded name */
};

static inline struct heading *loader_heading(const struct exhibit_loader *loader, guint index)
{
	return &g_array_index(loader->headings, struct heading, index);
}

static inline struct activity_builder *loader_builder(const struct exhibit_loader *loader,
						      guint index)
{
	return loader->builders->pdata[index];
}

/* Reads exhibit.ini as far as its headings, format and languages. False if it cannot be used. */
bool loader_read_ini(struct exhibit_loader *loader);

/* Fills in `entries` and `menus`. */
void loader_find_submenus(struct exhibit_loader *loader);

/* Marks the files that keys name. */
void loader_mark_referenced_files(struct exhibit_loader *loader);

/* Makes a builder for each activity, and ties the headings to them. */
void loader_find_activities(struct exhibit_loader *loader);

/* Settles the kind of each folder, and adds its pieces. */
void loader_read_pictures(struct exhibit_loader *loader);

/* Reports suffixes that choose no kind. */
void loader_advise_on_suffixes(struct exhibit_loader *loader);

/* Reports each file that is not played and that no key names. */
void loader_list_unused_files(struct exhibit_loader *loader);

/* Fills the settings of the exhibit and of each activity and object. */
void loader_fill_settings(struct exhibit_loader *loader);

/* After that: ties subtitles to their films and recordings. */
void loader_attach_subtitles(struct exhibit_loader *loader);

/* Once it is known which activities can play: follows their `menu` keys and lists the pages that
 * hold any; and follows `attract`. */
void loader_arrange_menu(struct exhibit_loader *loader, struct activity *activities);
void loader_choose_attractions(struct exhibit_loader *loader);

/* Last of all: what contents.h describes. */
GVariant *loader_pack_contents(struct exhibit_loader *loader);

/* The folder of the menu's page that a heading or a key names, with or without its suffix; or NULL.
 */
struct entry *loader_find_menu(const struct exhibit_loader *loader, const char *name);

/* Where a section's keys find files that are not in the top folder; or NULL. */
struct entry *loader_folder_near(const struct exhibit_loader *loader,
				 const struct heading *heading);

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
