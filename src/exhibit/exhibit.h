/* An exhibit: the curator's folder and exhibit.ini, parsed and validated. Only rewording.h
 * changes it once it is open, so any thread may read it. */
#pragma once

#include "exhibit/asset.h"
#include "exhibit/findings.h"
#include "exhibit/settings.h"

#define INI_NAME "exhibit.ini"

/* In a line of advice, this stands between the names of files that are not used and the remedy. */
#define LEFT_OUT ": left out: "

enum { MAX_ACTIVITIES = 1000, MAX_LANGUAGES = 32, MAX_FILES = 100000 };

/* In one activity. Each frame counts as a picture, and objects need not be layers. A collection has
 * no layers, and its pictures do not count as objects here. */
enum { MAX_LAYERS = 500, MAX_PICTURES = 5000, MAX_OBJECTS = 1000 };

enum look { LOOK_PLAYFUL, LOOK_PLAIN };

enum role { ROLE_OBJECT, ROLE_SCENERY, ROLE_OVERLAY, ROLE_HOTSPOT };

/* A named thing in a scene. It has several pieces if layers share its name, and none if it is only
 * a region of the colour map, a place, a group, or a section of exhibit.ini. */
struct object {
	const char *name;
	int index;       /* in the activity's `objects` */
	enum role role;  /* with the default applied */
	bool has_folder; /* in a loose activity: a sub-folder has its name, perhaps an empty one */
	bool is_spill;   /* it is only what a shading layer shows beside the layers beneath */
	bool is_film;    /* in a collection: its piece is a film */
	const struct object *picture; /* in a collection: the one on which this is a place */
	const struct settings *settings;
	struct source_location source; /* its first picture, or else its section */
};

/* One layer. */
struct piece {
	const struct object *object;
	const struct object *group; /* in a loose activity, the sub-folder that holds it, or NULL */
	const struct asset *frames; /* more than one if animated */
	int frame_count;
	struct point offset; /* on the canvas; only layers of a layered file have one */
	int opacity;         /* 0 to 255, with that of its groups */
};

/* A further page of the menu, from a folder such as "history.menu". It holds at least one activity,
 * perhaps within another page, and stands in its parent where the first of those would. */
struct submenu {
	const char *name;
	const struct submenu *parent;    /* NULL on the first page */
	const struct settings *settings; /* `title`, `text`, `credit` and `poster` */
};

struct activity {
	const char *name;
	const char *shown; /* for messages: its file, folder or heading */
	struct source_location source;
	const struct activity_kind *kind;
	const struct settings *settings;
	const struct submenu *submenu; /* NULL on the first page */
	struct size canvas;            /* a puzzle's picture, or a scene's bottom layer */
	/* Visible layers, bottom first. A lone picture is one piece; a bare section has none. */
	const struct piece *pieces;
	int piece_count;
	const struct object *objects; /* those of layers, then those of sections as written */
	int object_count;
	/* For a kind with FILMS_WHOLE, which has no pieces and no canvas: its film or recording.
	 * That has not been opened, so its `info` is empty and it may be damaged.
	 * For one with FILMS_BENEATH: NULL, or a film to loop in place of the bottom piece. */
	const struct asset *film;
	/* Its pictures may be of any size, and a sub-folder is a group of pieces, not frames. */
	bool loose;
};

struct exhibit {
	const char *folder;
	bool has_ini;
	const char *ini_path;            /* in whatever letter case it has; NULL if there is none */
	const struct settings *settings; /* [exhibit] */
	const struct settings *labels;   /* [exhibit/labels] */
	const char *const *languages;    /* lower-case codes; at least one, the default first */
	int language_count;
	const struct activity *activities; /* in menu order, without those that cannot play */
	int activity_count;
	const struct submenu *const *submenus; /* each after its parent */
	int submenu_count;
	/* Those that `attract` names, in its order; by default all. There may be none. */
	const struct activity *const *attractions;
	int attraction_count;
	struct findings findings;
	const char *const *problems, *const *advice; /* their messages, by severity, for logs */
	int problem_count, advice_count;
	/* Problems that do not affect play: a font with a fallback, an unread file. */
	int harmless_count;
};

/* Fails only if the folder cannot be read at all. Other mistakes are listed in `problems`, and
 * the rest of the exhibit stands. Reads the headers of pictures, but no pixels. */
struct exhibit *exhibit_open(const char *folder, const struct exhibit_schema *schema,
			     struct error *error);
/* The same, as it would be if exhibit.ini held `draft`. */
struct exhibit *exhibit_open_draft(const char *folder, const struct exhibit_schema *schema,
				   const char *draft, struct error *error);
void exhibit_close(struct exhibit *exhibit); /* accepts NULL */

/* By name, in any letter case and either composition of accents; NULL if there is none. */
const struct activity *exhibit_find(const struct exhibit *exhibit, const char *name);
const struct submenu *exhibit_find_submenu(const struct exhibit *exhibit, const char *name);
const struct object *activity_find(const struct activity *activity, const char *name);
