/* The files of an exhibit, listed once and on demand. Nothing outside the exhibit's folder can be
 * reached through here. Private to this folder. */
#pragma once

#include "exhibit/arena.h"
#include "exhibit/asset.h"
#include "exhibit/findings.h"

/* The three levels are activity, group and frames, and pages of the menu do not count. The limit
 * also ends any symlink loop. */
enum { MAX_FOLDER_DEPTH = 3 };

#define MENU_SUFFIX ".menu"

enum entry_kind {
	ENTRY_FOLDER,
	ENTRY_PICTURE,
	ENTRY_LAYERED, /* OpenRaster or Photoshop; a picture, once it is to be shown flattened */
	ENTRY_FILM,
	ENTRY_RECORDING,
	ENTRY_SUBTITLES,
	ENTRY_OTHER,
	ENTRY_BAD_LINK
};

struct entry {
	enum entry_kind kind;
	const char *file;     /* its own name, as clean UTF-8 */
	const char *stem;     /* the same without a file's extension */
	const char *order;    /* the sort key: name_fold of the stem */
	const char *shown;    /* its path within the exhibit, cleaned for messages */
	const char *relative; /* the same as it is on the disk */
	const char *path;
	struct entry *parent;
	bool referenced;    /* a key names it, so it is no activity and no layer */
	bool accounted_for; /* it is not to be reported as unused, though it may not be played */
	bool is_photo;      /* an object of its own activity has it as its `photo` */
	bool is_source;     /* its export lies beside it, and is played in its place */
	bool is_link;
	bool is_menu;            /* a folder that holds activities, as the top one does */
	bool plays_only_named;   /* the folder of a kind that takes its pictures from keys */
	struct submenu *submenu; /* that a menu's folder became; NULL for the top one */

	const char *remedy; /* a constant, if it is known why a film or the like is not used */

	/* Of a picture or a film, once it is probed. */
	struct picture_info info;
	const struct error *failure;

	struct arena *arena; /* these two are the same for every entry */
	struct findings *findings;
	GPtrArray *children; /* once listed */
	GHashTable *by_name;
	GHashTable *by_path; /* root only: the entries listed so far */
	int listed;          /* root only: entries listed so far, at every depth */
};

/* The caller must entry_finish the result. NULL if it is no folder, or cannot be read. */
struct entry *folder_open(const char *folder, struct arena *arena, struct findings *findings,
			  struct error *error);
void entry_finish(struct entry *entry);

/* Adds a finding that starts with the entry's path. */
void entry_report(const struct entry *entry, enum severity severity, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* In natural order, and without the junk that Macs and Windows leave. Empty for a file. */
GPtrArray *entry_children(struct entry *folder);

/* The entries of a font's bold and italic files. The array is the caller's. */
GPtrArray *entry_font_styles(const struct entry *font);

/* The file that a key names, in any letter case, with either slash. It is looked for from the top
 * of the exhibit, and then from `near` unless that is NULL. */
struct entry *entry_find(struct entry *root, struct entry *near, const char *name,
			 struct error *error);

/* The listed entry whose `path` this is. */
struct entry *entry_at(struct entry *root, const char *path);

static inline bool entry_is_playable(const struct entry *entry)
{
	return entry->kind == ENTRY_FILM || entry->kind == ENTRY_RECORDING;
}

/* Whether a key names it, its name starts with an underscore, or it is a source. */
bool entry_is_set_aside(const struct entry *entry);

/* Whether it is a folder whose pictures lie too deep to be played. */
bool entry_is_too_deep(const struct entry *entry);

/* Whether an entry is a picture, a layered file or a folder with a picture for it to show. */
bool entry_is_art(struct entry *entry);

/* Appends the pictures that a collection would show of it, up to one past MAX_PICTURES. Unlike
 * layers, they may also be a poster or a picture in a quiz. */
void entry_collect(struct entry *entry, GPtrArray *pictures);

/* The same for its films, which a key must not name. */
void entry_collect_films(struct entry *entry, GPtrArray *films);

/* The name that a layer's file gives its object; it points into the entry. */
const char *entry_layer_name(const struct entry *entry);

/* Of a picture, a film or a recording. */
struct asset entry_asset(const struct entry *entry);

/* Sets `info`, or else `failure`, which the caller must hand to the arena. For any thread. */
void entry_probe(struct entry *entry);

/* Without a language. */
struct subtitle_file entry_subtitles(const struct entry *entry);
