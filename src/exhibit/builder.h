/* Gathers the pieces and objects of one activity, while its exhibit is being opened. Private to
 * this folder. */
#pragma once

#include "exhibit/exhibit.h"
#include "exhibit/folder.h"
#include "exhibit/ini.h"

struct activity_builder {
	struct activity activity;
	const struct ini_file *ini;
	struct arena *arena;
	const struct key *object_keys; /* those of every object */
	struct entry *entry;           /* NULL if the activity is only a section */
	/* the folded heading, if only a numbered section defines it */
	const char *numbered_heading;
	bool broken;           /* it cannot play, and a problem says why */
	bool has_art;          /* there are pictures in `entry` */
	bool has_type;         /* exhibit.ini gives it one */
	bool has_unknown_type; /* its `type` is no game, so other keys cannot be judged */
	bool may_lack_objects; /* its layers could not all be read */

	GArray *pieces; /* struct piece */
	/* struct object, allocated separately so that pieces can point to them */
	GPtrArray *objects;
	GHashTable *by_name; /* of objects, by folded name */
	GHashTable *hidden;  /* the folded names of hidden layers */
	int picture_count;
};

/* Its kind, `shown` and `source` are for the caller to set. */
struct activity_builder *builder_create(const struct ini_file *ini, const struct key *object_keys,
					const char *name);
void builder_destroy(struct activity_builder *builder);

/* Reports an error, and leaves the activity out. */
void builder_fail(struct activity_builder *builder, const struct error *error);

/* The object of this name, which is made if it is new. */
struct object *builder_object(struct activity_builder *builder, const char *name);

/* Fails the activity, and returns false, once there are too many layers or frames. */
bool builder_add_piece(struct activity_builder *builder, const struct piece *piece);

/* Forgets every piece and object. */
void builder_clear(struct activity_builder *builder);

/* Brings `activity` up to date with the pieces and objects. */
void builder_update_activity(struct activity_builder *builder);

/* These two add the pieces. builder_read_files leaves the pictures unprobed, so that the loader can
 * probe them in parallel. */
void builder_read_files(struct activity_builder *builder);
void builder_read_openraster(struct activity_builder *builder);

/* Once its pictures are probed: sets the canvas, and checks that layers and frames match. */
void builder_measure(struct activity_builder *builder);
