#include "update/level_role.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"
#include "update/filenames.h"
#include "update/folder_kind.h"

enum { INI_SAMPLE_BYTES = 1 << 20 };

static const struct source_item *first_of(const GPtrArray *items)
{
	return items->len ? items->pdata[0] : NULL;
}

static struct level_role exhibit_unless(const struct source_item *loose,
					const struct source_item *other)
{
	return (struct level_role){
		.kind = other ? LEVEL_IS_MIXED : LEVEL_IS_EXHIBIT, .loose = loose, .other = other};
}

/* A folder with an exhibit.ini of its own. A stray one among layers does not count. */
static const struct source_item *find_inner_exhibit(const struct level *level)
{
	for (guint i = 0; i < level->folders->len; i++)
		if (level_holds_ini(level, level->folders->pdata[i]) &&
		    folder_kind_of_item(level, level->folders->pdata[i]) != FOLDER_ACTIVITY)
			return level->folders->pdata[i];
	return NULL;
}

static const struct source_item *find_other_than_activity(const struct level *level)
{
	for (guint i = 0; i < level->folders->len; i++)
		if (level_holds_ini(level, level->folders->pdata[i]) ||
		    folder_kind_of_item(level, level->folders->pdata[i]) != FOLDER_ACTIVITY)
			return level->folders->pdata[i];
	return NULL;
}

/* As in `photo = photos/fox.jpg`. The same letters within a text or an address do not count. */
static bool names_file_in(const char *words, const struct source_item *folder)
{
	g_autofree char *name = name_fold(folder->name);
	g_autofree char *escaped = g_regex_escape_string(name, -1);
	g_autofree char *pattern =
		g_strdup_printf("=[ \t\"'“”„«‘]*(\\.?[/\\\\])?%s[/\\\\]", escaped);

	return g_regex_match_simple(pattern, words, 0, 0);
}

static bool ini_mentions(const struct level *level, const struct source_item *folder)
{
	g_autofree char *path = level_path(level, level->ini);
	g_autoptr(GString) ini = source_peek(level->source, path, INI_SAMPLE_BYTES);
	g_autofree char *words = name_fold(ini->str);
	g_autofree char *name = name_fold(name_without_number(folder->name));
	g_autofree char *heading = g_strconcat("[", name, NULL);

	return strstr(words, heading) || names_file_in(words, folder);
}

static guint count_album(const struct level *level, const struct source_item *folder)
{
	struct level inner;

	level_enter(&inner, level, folder);

	guint count = !inner.ini && folder_kind_of_level(&inner) == FOLDER_ALBUM
			      ? inner.pictures->len
			      : 0;

	level_finish(&inner);
	return count;
}

/* On a stick, the file may have been saved beside the exhibit instead of in it. */
static const struct source_item *find_owner_of_stray_ini(const struct level *level)
{
	const struct source_item *proper = level_find_proper(level);

	if (proper || level->pictures->len || level->folders->len > 1)
		return proper;
	if (!level->folders->len)
		return first_of(level->archives);
	return ini_mentions(level, level->folders->pdata[0]) ? NULL
							     : find_other_than_activity(level);
}

static struct level_role role_with_ini(const struct level *level, enum level_place place)
{
	const struct source_item *owner =
		place == LEVEL_STICK_TOP ? find_owner_of_stray_ini(level) : NULL;

	return exhibit_unless(level->ini, owner ? owner : find_inner_exhibit(level));
}

/* Then a picture beside it is a stray one. */
static bool has_lone_sure_exhibit(const struct level *level)
{
	struct level inner;

	if (level->folders->len != 1 || filename_has_game(first_of(level->folders)->name))
		return false;
	level_enter(&inner, level, level->folders->pdata[0]);

	bool is_sure = find_inner_exhibit(level) ||
		       (inner.pictures->len && folder_kind_of_level(&inner) == FOLDER_EXHIBIT);

	level_finish(&inner);
	return is_sure;
}

/* As when a new copy is dropped on to the old one, and lands inside it. */
static const struct source_item *find_inner_twin(const struct level *level, const char *name)
{
	for (guint i = 0; i < level->folders->len; i++) {
		const struct source_item *folder = level->folders->pdata[i];

		if (!filenames_are_twins(name, folder->name))
			continue;

		enum folder_kind kind = folder_kind_of_item(level, folder);

		if (kind == FOLDER_ALBUM || kind == FOLDER_EXHIBIT)
			return folder;
	}
	return NULL;
}

static struct level_role role_with_pictures(const struct level *level, enum level_place place,
					    const char *name)
{
	const struct source_item *picture = level->pictures->pdata[0];

	if (place == LEVEL_STICK_TOP && (level_find_proper(level) || has_lone_sure_exhibit(level)))
		return (struct level_role){.kind = LEVEL_HOLDS_EXHIBIT};
	if (place != LEVEL_FOLDER && folder_kind_of_level(level) == FOLDER_ACTIVITY)
		return (struct level_role){.kind = LEVEL_IS_LAYERS, .loose = picture};
	if (place != LEVEL_STICK_TOP) {
		const struct source_item *twin = find_inner_twin(level, name);

		return exhibit_unless(picture, twin ? twin : find_inner_exhibit(level));
	}
	return exhibit_unless(picture, level->archives->len ? first_of(level->archives)
							    : find_other_than_activity(level));
}

static bool is_wrapper(const struct level *level, enum level_place place, const char *name)
{
	const struct source_item *folder = level->folders->pdata[0];

	if (level_holds_ini(level, folder) || level_find_proper(level))
		return true;

	enum folder_kind kind = folder_kind_of_item(level, folder);

	/* The films beside it would be lost. */
	if (level->has_films && kind != FOLDER_EXHIBIT)
		return false;
	if (kind == FOLDER_UNSURE)
		return place == LEVEL_ZIP_TOP || filenames_are_twins(name, folder->name);
	return kind != FOLDER_ACTIVITY;
}

static bool holds_only_exhibits(const struct level *level)
{
	const struct source_item *first = level->folders->pdata[0];
	bool all = true;

	for (guint i = 0; all && i < level->folders->len; i++) {
		const struct source_item *folder = level->folders->pdata[i];
		enum folder_kind kind = folder_kind_of_item(level, folder);

		all = kind == FOLDER_EXHIBIT ||
		      (kind == FOLDER_ALBUM && filenames_are_twins(first->name, folder->name));
	}
	return all;
}

/* A photograph and a cut-out of one size may be two puzzles. Layers are numbered for their order.
 */
static bool is_lone_and_unnumbered(const struct level *level)
{
	const struct source_item *folder = level->folders->pdata[0];
	struct level inner;
	bool is_unnumbered = false;

	if (level->folders->len > 1 || filename_has_game(folder->name))
		return false;
	level_enter(&inner, level, folder);
	for (guint i = 0; i < inner.pictures->len; i++)
		is_unnumbered |= !strpbrk(
			((const struct source_item *)inner.pictures->pdata[i])->name, "0123456789");
	level_finish(&inner);
	return is_unnumbered;
}

/* In doubt, a folder on a stick is an exhibit, and a folder in a folder is a scene. */
static struct level_role role_with_folders(const struct level *level, enum level_place place,
					   const char *name)
{
	bool holds;

	/* So many pictures cannot be an activity each, so they are a gallery. */
	if (level->folders->len == 1 &&
	    count_album(level, first_of(level->folders)) > MAX_ACTIVITIES)
		holds = false;
	else if (place == LEVEL_STICK_TOP)
		holds = is_lone_and_unnumbered(level) || level_find_proper(level) ||
			find_other_than_activity(level);
	else if (level->folders->len == 1)
		holds = is_wrapper(level, place, name);
	else
		holds = holds_only_exhibits(level) || find_inner_exhibit(level);
	if (holds)
		return (struct level_role){.kind = LEVEL_HOLDS_EXHIBIT};
	return exhibit_unless(first_of(level->folders),
			      place == LEVEL_STICK_TOP ? first_of(level->archives) : NULL);
}

struct level_role level_role(const struct level *level, enum level_place place, const char *name)
{
	if (level->ini)
		return role_with_ini(level, place);
	if (level->pictures->len)
		return role_with_pictures(level, place, name);
	if (level->folders->len)
		return role_with_folders(level, place, name);
	if (level->archives->len)
		return (struct level_role){.kind = LEVEL_HOLDS_EXHIBIT};
	return (struct level_role){.kind = place == LEVEL_STICK_TOP ? LEVEL_IS_BARE
								    : LEVEL_IS_EXHIBIT};
}
