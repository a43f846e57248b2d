/* Everything in an exhibit that a row can be about, and where its values stand in exhibit.ini. */
#pragma once

#include "exhibit/exhibit.h"
#include "exhibit/ini_editor.h"
#include "exhibit/names.h"

/* What one section describes, whether or not exhibit.ini has that section yet. */
struct inventory_item {
	const char *heading; /* as exhibit.ini spells it, or would */
	const char *name;    /* as a sheet does */
	/* NULL for a new object, and for a section whose pictures are missing or cannot be read. */
	const struct settings *settings;
	const struct activity *activity; /* itself, or the one that it is in; or NULL */
	bool is_object;
};

struct inventory {
	struct exhibit *exhibit; /* with the activities that lack only words, such as a new quiz */
	const struct exhibit_schema *schema;
	const struct key_table *tables;
	struct ini_editor *editor;
	const char *ini_path;
	GPtrArray *items;     /* in the order of the menu */
	GPtrArray *languages; /* the exhibit's, then any others that exhibit.ini has texts in */

	GHashTable *by_name; /* of items, by folded heading */
	GHashTable *by_file; /* of objects, by folded "activity/fox.png" */
	struct arena arena;
};

/* NULL if the folder or its exhibit.ini cannot be read at all. */
struct inventory *inventory_open(const char *folder, const struct exhibit_schema *schema,
				 struct error *error);
void inventory_close(struct inventory *inventory); /* accepts NULL */

/* By a heading, or by an activity's file or folder. NULL if there is none. */
const struct inventory_item *inventory_find(const struct inventory *inventory, const char *heading);

/* By an object's name or its file's, with or without the folder, number and extension. */
const struct inventory_item *inventory_find_object(const struct inventory *inventory,
						   const struct activity *activity,
						   const char *name);

/* These add what is only a section. exhibit.ini gets it with its first value. */
const struct inventory_item *inventory_add_object(struct inventory *inventory,
						  const struct activity *activity,
						  const char *name);
const struct inventory_item *inventory_add_activity(struct inventory *inventory, const char *name,
						    const struct activity_kind *kind);

/* The keys that an item takes, counting from 0; NULL after the last. */
const struct key *inventory_key(const struct inventory *inventory,
				const struct inventory_item *item, int index);
const struct key *inventory_find_key(const struct inventory *inventory,
				     const struct inventory_item *item, const char *name);

/* Where the value is, or belongs. A NULL `language` is the first. */
struct ini_address inventory_address(const struct inventory *inventory,
				     const struct inventory_item *item, const char *key,
				     const char *language);

/* As exhibit.ini has it; NULL if that is not set, or empty. */
const char *inventory_value(const struct inventory *inventory, const struct inventory_item *item,
			    const char *key, const char *language);

/* What visitors see in this very language where no value is set: a built-in label, or a title from
 * a file's name. Often NULL. */
const char *inventory_default(const struct inventory *inventory, const struct inventory_item *item,
			      const char *key, const char *language);

/* Whether visitors in this language would get a label in some other. */
bool inventory_lacks_label(const struct inventory *inventory, const char *label,
			   const char *language);

bool inventory_has_language(const struct inventory *inventory, const char *code);
