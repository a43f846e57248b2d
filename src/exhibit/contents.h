/* All that a folder holds and what each part became, for an editor. Unlike an open exhibit, it has
 * the parts that cannot play, and it is one value, which can be handed to another process. */
#pragma once

#include "exhibit/exhibit.h"

enum part_type {
	PART_EXHIBIT,
	PART_LABELS,
	PART_MENU,
	PART_ACTIVITY,
	PART_OBJECT,
	PART_QUESTION,
	PART_PLACE,
	PART_STRAY, /* a section that describes nothing */
};

enum part_flag {
	PART_IS_BROKEN = 1,
	PART_IS_FIXED = 2, /* it has no file or section of its own to rename or remove */
	PART_TAKES_PLACES = 4,
	PART_IS_GROUP = 8, /* its folder holds other objects, as a bin's does */
};

enum file_type {
	FILE_PICTURE,
	FILE_LAYERED,
	FILE_FILM,
	FILE_SOUND,
	FILE_SUBTITLES,
	FILE_FONT,
	FILE_OTHER,
	FILE_FOLDER,
};

/* In these, a part is given by its index, or -1; a path is as on the disk, from the top of the
 * exhibit; and what is absent is empty. */

/* Type, flags, parent, activity; section, name, title, kind; picture, width, height; the languages
 * with gaps; and its folded headings. The exhibit and the labels come first, and each part comes
 * after its parent and its earlier siblings. */
#define CONTENTS_PART "(uuiissssayiiasas)"

/* Path, type, bytes, whether it is used, the part that it makes, and where it stands among the
 * pieces of its activity, or -1. A folder comes before what it holds. */
#define CONTENTS_FILE "(ayuxbii)"

/* A key that names a file: folded heading, key, language as written, and the file's path. */
#define CONTENTS_REFERENCE "(sssay)"

/* Severity, message, file, line, section, key, language. */
#define CONTENTS_FINDING "(usayisss)"

/* The languages come first. */
#define CONTENTS \
	"(asa" CONTENTS_PART "a" CONTENTS_FILE "a" CONTENTS_REFERENCE "a" CONTENTS_FINDING ")"

/* What pictures offer (suggestions.h): section, key, language, words. */
#define CONTENTS_WORDS "a(ssss)"

/* `draft` is as for exhibit_open_draft. With `opens_no_files`, it only lists them, and has no
 * activities. The result is a full reference, or NULL if the folder cannot be read. */
GVariant *exhibit_contents(const char *folder, const struct exhibit_schema *schema,
			   const char *draft, bool opens_no_files, struct error *error);
