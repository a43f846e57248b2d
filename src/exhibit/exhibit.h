/* The curator's folder as checked data. It never changes once open, so any thread may read it. */
#pragma once

#include "exhibit/settings.h"
#include "media/picture.h"

#define INI_NAME "exhibit.ini"

/* In a line of advice, this stands between the names of files that are not used and the remedy. */
#define LEFT_OUT ": left out: "

enum { EXHIBIT_FORMAT = 1, MAX_ACTIVITIES = 1000, MAX_LANGUAGES = 32, MAX_FILES = 100000 };

/* In one activity. Each frame counts as a picture. */
enum { MAX_LAYERS = 500, MAX_PICTURES = 5000 };

/* One picture: a file, or a member of an OpenRaster file. */
struct asset {
	const char *name;  /* without its number and extension */
	const char *shown; /* for messages: its path within the exhibit */
	const char *path;
	const char *member; /* within the archive at `path`, or NULL */
	struct picture_info info;
	const struct stack_node *node; /* a member's place among the layers */
	struct source_location source;
};

/* As picture_load, with the file's name in any message. */
bool asset_load(const struct asset *asset, const struct picture_request *request,
		struct picture *picture, struct error *error);

/* Follows every asset_load of the process, on whichever thread makes it. */
struct asset_auditor {
	void *data;
	void (*will_load)(void *data, const struct asset *asset, struct picture_request *request);
	/* `failure` is NULL for success. Not called for a job that was abandoned. */
	void (*has_loaded)(void *data, const struct asset *asset, const struct error *failure);
};

/* Call it while nothing loads. `auditor` is borrowed until the next call, and may be NULL. */
void asset_audit(const struct asset_auditor *auditor);

enum role { ROLE_OBJECT, ROLE_SCENERY, ROLE_OVERLAY, ROLE_HOTSPOT };

/* A named thing in a scene. It has several pieces if layers share its name, and none if it is only
 * a region of the colour map, or only a group. */
struct object {
	const char *name;
	int index;       /* in the activity's `objects` */
	enum role role;  /* with the default applied */
	bool has_folder; /* in a loose activity: a sub-folder has its name, perhaps an empty one */
	const struct settings *settings;
	struct source_location source; /* its first picture, or else its section */
};

/* One layer. */
struct piece {
	const struct object *object;
	const struct object *group; /* in a loose activity, the sub-folder that holds it, or NULL */
	const struct asset *frames; /* more than one if animated */
	int frame_count;
	struct point offset; /* on the canvas; only OpenRaster layers have one */
	int opacity;         /* 0 to 255, with that of its OpenRaster groups */
};

struct activity {
	const char *name;
	const char *shown; /* for messages: its file or folder */
	struct source_location source;
	const struct activity_kind *kind;
	const struct settings *settings;
	struct size canvas; /* a puzzle's picture, or a scene's bottom layer */
	/* Bottom first, less hidden ones; a lone picture is one piece. */
	const struct piece *pieces;
	int piece_count;
	const struct object *objects;
	int object_count;
	/* Its pictures may be of any size, and a sub-folder is a group of pieces, not frames. */
	bool loose;
};

/* What the exhibit needs to know of a game. Keys that all activities or all objects have (type,
 * title, text, credit, sound, caption, poster; title, text, credit, photo, sound, caption, role)
 * are not repeated in the tables. */
struct activity_kind {
	const char *name;
	const struct key *keys;
	const struct key *object_keys; /* NULL if the game has no objects */
	/* A section with this `type` is an activity even if no file has its name. It then has no
	 * pieces, and an empty canvas. */
	bool needs_no_pictures;
	/* Any [activity/name] section is an object, even if no layer has its name. */
	bool has_section_objects;
	/* Optional. Shown a folder read as layers, before sizes are compared and with no settings
	 * yet, says whether to read it as loose. `piece_is_folder` has an entry for each piece. */
	bool (*is_loose)(const struct activity *as_layers, const bool *piece_is_folder);
	/* Optional. Refuses an activity that cannot be played. Reads no pixels. */
	bool (*check)(const struct activity *activity, struct error *error);
};

struct exhibit_schema {
	/* Ends with NULL. The first is the default for a picture, the second for layers. */
	const struct activity_kind *const *kinds;
	/* The keys of [exhibit/labels]. Ends with NULL. */
	const char *const *labels;
	const char *const *english; /* the built-in words of each label; optional */
};

struct exhibit {
	const char *folder;
	bool has_ini;
	const struct settings *settings; /* [exhibit] */
	const struct settings *labels;   /* [exhibit/labels] */
	const char *const *languages;    /* lower-case codes; at least one, the default first */
	int language_count;
	const struct activity *activities; /* in menu order, less those that cannot play */
	int activity_count;
	const char *const *problems; /* every mistake found, a line each */
	int problem_count;
	int harmless_count; /* of those: a font that has a stand-in, or a file that was never read
			     */
	const char *const *advice; /* likewise, for what is odd but may be meant */
	int advice_count;
};

/* Fails only if the folder cannot be read at all. Other mistakes are listed in `problems`, and
 * the rest of the exhibit stands. Reads the headers of pictures, but no pixels. */
struct exhibit *exhibit_open(const char *folder, const struct exhibit_schema *schema,
			     struct error *error);
void exhibit_close(struct exhibit *exhibit); /* accepts NULL */

/* By name, in any letter case and either composition of accents; NULL if there is none. */
const struct activity *exhibit_find(const struct exhibit *exhibit, const char *name);
const struct object *activity_find(const struct activity *activity, const char *name);
