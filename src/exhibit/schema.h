/* The schema of the ini files: tables of keys, and the kinds of activity that add their own. */
#pragma once

#include "base/error.h"
#include "exhibit/arena.h"

enum { EXHIBIT_FORMAT = 1 };

enum value_kind {
	VALUE_TEXT,      /* takes [language] */
	VALUE_STRING,    /* for the machine and not for visitors, so without any quotation marks */
	VALUE_NUMBER,    /* whole, from `low` to `high` */
	VALUE_DECIMAL,   /* from `low` to `high`, with a fraction */
	VALUE_FLAG,      /* yes or no */
	VALUE_CHOICE,    /* one of `choices` */
	VALUE_COLOUR,    /* opaque: 0xffRRGGBB */
	VALUE_NAMES,     /* a list, with commas */
	VALUE_POINTS,    /* from `low` to `high` of them, in percent of a picture */
	VALUE_PICTURE,   /* a file in the exhibit */
	VALUE_SOUND,     /* a file in the exhibit; takes [language] */
	VALUE_FILM,      /* a file in the exhibit; takes [language] */
	VALUE_SUBTITLES, /* a file in the exhibit; takes [language] */
	VALUE_FONT,      /* a file in the exhibit; takes [language] */
};

/* All that is known of a key: the parser, `vitrine new` and docs/reference.md (`make reference`)
 * take it from here. A table of keys ends with a row whose name is NULL. */
struct key {
	const char *name;
	enum value_kind kind;
	int low, high;
	bool may_name_picture;      /* a text that ends as a picture's name does is that picture */
	bool may_name_subtitles;    /* likewise */
	const char *const *choices; /* ends with NULL */
	const char *default_value;  /* as a curator would type it; not for a text or a file */
	/* For the docs: describes a default that the code computes, or qualifies
	 * `default_value`. */
	const char *default_note;
	const char *help; /* one line, with no full stop; it need not give the range or default */
	const char *example; /* for the starter file, where `default_value` would not do */
};

static inline bool key_names_file(const struct key *key)
{
	return key->kind == VALUE_PICTURE || key->kind == VALUE_SOUND || key->kind == VALUE_FILM ||
	       key->kind == VALUE_SUBTITLES || key->kind == VALUE_FONT;
}

static inline bool key_takes_language(const struct key *key)
{
	return key->kind == VALUE_TEXT || key->kind == VALUE_SOUND || key->kind == VALUE_FILM ||
	       key->kind == VALUE_SUBTITLES || key->kind == VALUE_FONT;
}

/* For the `object_keys` of a kind whose pictures have places. A section with either key is an
 * object, though no layer has its name. */
/* clang-format off */
#define PLACE_KEYS \
	{.name = "at", .kind = VALUE_POINTS, .low = 1, .high = 1, .example = "42, 61.5", \
	 .help = "Where its marker stands; with this key, it needs no picture of its own"}, \
	{.name = "outline", .kind = VALUE_POINTS, .low = 3, .high = 1000, \
	 .example = "10, 20; 30, 20; 25, 45", \
	 .help = "The corners of its shape; with this key, it needs no picture of its own"}

/* For the `object_keys` of a kind whose objects have cards. */
#define FILM_KEY \
	{.name = "film", .kind = VALUE_FILM, .example = "_films/story.mp4", \
	 .help = "A film for its card; a photo, if it has one, is the film's poster"}
/* clang-format on */

/* What the key takes ("2 to 8"), and its default ("16, about 40 seconds", or empty), with `quote`
 * around whatever would be typed. The caller's, to g_free. */
char *key_describe_values(const struct key *key, const char *quote);
char *key_describe_default(const struct key *key, const char *quote);

/* NULL if there is no such key, or no table. */
const struct key *keys_find(const struct key *table, const char *name);

/* Appends the names in a table. */
void keys_list(const struct key *table, GPtrArray *names);

struct activity;
struct findings;

/* What a kind does with a film that no key names. */
enum film_use {
	FILMS_UNUSED,
	FILMS_WHOLE, /* the activity is one film or recording; the first such kind is the default */
	FILMS_AS_PIECES, /* in a collection, among the pictures */
	FILMS_BENEATH,   /* a scene's moving background */
};

/* What the exhibit needs to know of a game. Its tables leave out the keys that all activities or
 * all objects have. */
struct activity_kind {
	const char *name;
	const struct key *keys;
	const struct key *object_keys; /* NULL if the game has no objects */
	/* A section with this `type` is an activity even if no file has its name. It then has no
	 * pieces, and an empty canvas. */
	bool needs_no_pictures;
	/* Any [activity/name] section is an object, even if no layer has its name. */
	bool has_section_objects;
	/* Each picture in its folder, at any depth and of any size, is a piece with one frame, in
	 * natural order. One that cannot be read is left out alone. */
	bool is_collection;
	enum film_use films;
	bool is_zoomable; /* visitors can zoom into its pieces, so large ones need pyramids */
	/* Optional. Decides whether a folder holds loose pictures and not layers. It gets the
	 * folder read as layers, with sizes not yet compared and no settings. `piece_is_folder` has
	 * an entry for each piece. */
	bool (*is_loose)(const struct activity *as_layers, const bool *piece_is_folder);
	/* Optional. Adds the mistakes that spoil only a part of the activity. Reads no pixels. */
	void (*report)(const struct activity *activity, struct findings *findings);
	/* Optional. Refuses an activity that cannot be played. Reads no pixels. */
	bool (*check)(const struct activity *activity, struct error *error);
};

struct exhibit_schema {
	/* Ends with NULL. The first is the default for a picture, the second for layers, and the
	 * first collection for a folder of opaque pictures. */
	const struct activity_kind *const *kinds;
	/* The keys of [exhibit/labels]. Ends with NULL. */
	const char *const *labels;
	const char *const *english; /* the built-in words of each label; optional */
};

/* Whether only staff see a label, so that it is not needed in each of the visitors' languages. */
bool label_is_for_staff(const char *name);

enum section_kind {
	SECTION_EXHIBIT,
	SECTION_LABELS,
	SECTION_SUBMENU,
	SECTION_ACTIVITY,
	SECTION_OBJECT
};

struct key_table {
	enum section_kind section;
	const struct activity_kind *kind; /* NULL for the keys that every such section takes */
	const struct key *keys;
};

/* Every table of exhibit.ini, and then one whose `keys` is NULL. Those with no kind come first, so
 * a section_kind is their index. */
const struct key_table *schema_key_tables(const struct exhibit_schema *schema, struct arena *arena);
