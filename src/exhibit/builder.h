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
	const struct entry *page;      /* for such a section, the folder of its menu's page */
	/* the folded heading, if only a numbered section defines it */
	const char *numbered_heading;
	bool broken;           /* it cannot play, and a problem says why */
	bool has_art;          /* there are pictures or films in `entry`, or it is a recording */
	bool may_be_gallery;   /* it is a folder, and nothing says which kind */
	bool tells_of_picture; /* a section is about one of its files, and is no scene's place */
	bool has_type;         /* exhibit.ini gives it one */
	bool has_unknown_type; /* its `type` is no game, so other keys cannot be judged */
	bool has_unread;       /* a picture's header could not be read, and a problem says why */
	bool may_lack_objects; /* its layers could not all be read */

	GPtrArray *pictures; /* the entries that a collection would show */
	GPtrArray *films;    /* those in its folder that no key names */
	GArray *pieces;      /* struct piece */
	/* struct object, allocated separately so that pieces can point to them */
	GPtrArray *objects;
	GHashTable *by_name; /* of objects, by folded name */
	/* By folded name, why a layer is no object: words to follow "this layer ". */
	GHashTable *absent;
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

/* For a place on a picture of a collection. The first gives NULL if it is new. */
const struct object *builder_find_place(const struct activity_builder *builder,
					const struct object *picture, const char *name);
struct object *builder_place(struct activity_builder *builder, const struct object *picture,
			     const char *name);

/* The section that describes the pictures of the object of this name. */
const char *builder_section_of(const struct activity_builder *builder, const char *name);

/* Fails the activity, and returns false, once there are too many layers or frames. */
bool builder_add_piece(struct activity_builder *builder, const struct piece *piece);

/* Forgets every piece and object. */
void builder_clear(struct activity_builder *builder);

/* Brings `activity` up to date with the pieces and objects. */
void builder_update_activity(struct activity_builder *builder);

/* Reports a picture whose header could not be read. `name` is its object's. */
void builder_report_unread(struct activity_builder *builder, const struct entry *picture,
			   const char *name);

/* Adds one piece of these probed entries, and reports those that could not be read. */
void builder_add_pictures(struct activity_builder *builder, struct entry **pictures, guint count,
			  const char *name, const struct object *group);

/* Each of these adds the pieces and sets the canvas. The first two need the entries probed. */
void builder_read_layers(struct activity_builder *builder);
void builder_read_collection(struct activity_builder *builder);

/* The same for a layered file. After a failure, the error is for the caller to name and report. */
bool builder_read_openraster(struct activity_builder *builder, struct error *error);
bool builder_read_photoshop(struct activity_builder *builder, struct error *error);

/* For an activity whose entry is a film or a recording, or whose kind needs one. */
void builder_read_lone_film(struct activity_builder *builder);

/* Before builder_read_collection: probes its films and puts them among `pictures`, if the kind
 * shows films. */
void builder_collect_films(struct activity_builder *builder);

/* The film that lies beside this picture, under its name; or NULL. */
struct entry *builder_namesake_film(const struct activity_builder *builder,
				    const struct entry *picture);

/* After the layers: sets the activity's `film`, if one suits the scene whose lowest
 * picture is `bottom`, and adds it as the bottom piece unless it stands for that picture. */
void builder_add_background(struct activity_builder *builder, const struct entry *bottom);
