/* The calls of change.h that add and remove files. */
#include "exhibit/names.h"
#include "media/picture.h"
#include "studio/draft/filenames.h"
#include "studio/draft/shared.h"

#include <fcntl.h>
#include <string.h>

/* Names that differ only in letter case are one name on a stick or a Mac. */
static char *claim_of_path(const char *path)
{
	g_autofree char *clean = name_of_file(path);

	return ini_fold_heading(clean);
}

/* `path` as the disk spells as much of it as is there. */
static char *spell_as_on_disk(const struct survey *seen, const char *path)
{
	const struct surveyed_file *file = survey_find_file(seen, path);

	if (file || !strchr(path, '/'))
		return g_strdup(file ? file->path : path);

	g_autofree char *parent = disk_parent_of(path);
	g_autofree char *spelt = spell_as_on_disk(seen, parent);

	return g_build_filename(spelt, disk_name_of(path), NULL);
}

static bool may_play(const char *name, bool is_folder)
{
	return is_folder || picture_has_extension(name) || name_ends_in(name, "ora psd psb") ||
	       name_ends_in(name, FILM_ENDINGS) || name_ends_in(name, RECORDING_ENDINGS);
}

/* Whether a path that is not there yet is meant for a folder. */
static bool looks_like_folder(const char *path)
{
	g_auto(filename_parts) parts = filename_split(path, true, NAMES_ACTIVITY);

	return *parts.suffix || !strchr(parts.name, '.');
}

/* The section that a file there would make, or NULL. */
static char *section_of_path(const char *path)
{
	g_auto(GStrv) names = g_strsplit(path, "/", -1);
	char **top = names, **last = names + g_strv_length(names) - 1;
	bool is_folder = looks_like_folder(path);

	for (char **name = names; *name; name++)
		if (**name == '_')
			return NULL;
	while (top < last && name_ends_in(*top, "menu"))
		top++;
	if (!may_play(*last, is_folder))
		return NULL;

	g_auto(filename_parts) activity =
		filename_split(*top, top < last || is_folder, NAMES_ACTIVITY);
	g_auto(filename_parts) object = filename_split(*last, is_folder, NAMES_OTHER);

	return g_strconcat(activity.name, top < last ? "/" : NULL, object.name, NULL);
}

static char *claim_of_section(const char *section)
{
	g_autofree char *folded = ini_fold_heading(section);

	return g_strconcat("/", folded, NULL);
}

static bool is_taken(struct change *change, const struct survey *seen, const char *path)
{
	g_autofree char *claim = claim_of_path(path);
	g_autofree char *section = section_of_path(path);
	g_autofree char *name = section ? claim_of_section(section) : NULL;
	const struct part *part = survey_find(seen, section);

	return g_hash_table_contains(change->claimed, claim) || survey_find_file(seen, path) ||
	       g_str_equal(claim, INI_NAME) || (part && part->type != PART_STRAY) ||
	       (name && g_hash_table_contains(change->claimed, name));
}

char *change_free_path(struct change *change, const char *wanted)
{
	const struct survey *seen = change_survey(change);
	g_auto(GStrv) names = g_strsplit(*wanted ? wanted : "-", "/", -1);

	for (char **name = names; *name; name++) {
		g_autofree char *old = *name;

		*name = filename_make_safe(old);
	}

	g_autofree char *path = g_strjoinv("/", names);
	g_autofree char *folder = disk_parent_of(path);
	g_auto(filename_parts) parts =
		filename_split(path, looks_like_folder(path), NAMES_ACTIVITY);

	for (int number = 2; is_taken(change, seen, path); number++) {
		/* "01 2" would be the name "2", in first place. */
		bool is_number = !parts.name[strspn(parts.name, G_CSET_DIGITS)];
		g_autofree char *name =
			g_strdup_printf("%s%s%d", parts.name, is_number ? "-" : " ", number);

		g_free(path);
		path = filename_join(
			folder,
			(struct filename_parts){parts.prefix, name, parts.suffix, parts.extension});
	}
	return g_steal_pointer(&path);
}

static bool is_removed(const struct change *change, const char *path)
{
	for (guint i = 0; i < change->step->moves->len; i++) {
		const char *old = moves_at(change->step->moves, i)->paths[SIDE_BEFORE];

		if (old && disk_path_is_within(path, old))
			return true;
	}
	return false;
}

static bool is_there(const struct change *change, const char *path)
{
	g_autofree char *claim = claim_of_path(path);

	return g_hash_table_contains(change->claimed, claim) ||
	       (disk_exists(change->draft->top, path) && !is_removed(change, path));
}

static void add_one(struct change *change, const char *staged, const char *path)
{
	g_autofree char *parent = disk_parent_of(path);
	g_autofree char *section = section_of_path(path);
	GArray *moves = change->step->moves;

	if (*parent && !is_there(change, parent))
		add_one(change, NULL, parent);
	change_move(change, NULL, path);
	if (change_is_over(change))
		return;
	moves_at(moves, moves->len - 1)->staged = g_strdup(staged);
	g_hash_table_add(change->claimed, claim_of_path(path));
	if (section)
		g_hash_table_add(change->claimed, claim_of_section(section));
}

/* NULL after a refusal. */
static char *checked_path(struct change *change, const char *path)
{
	if (!disk_path_is_plain(path) || g_ascii_strcasecmp(path, INI_NAME) == 0)
		change_refuse(change, REFUSED_INVALID,
			      "That is no place for a file in the exhibit.");
	return change_is_over(change) ? NULL : spell_as_on_disk(change_survey(change), path);
}

void change_add(struct change *change, const char *staged, const char *path)
{
	g_autofree char *own = checked_path(change, path);

	if (own && is_there(change, own))
		change_refuse(change, REFUSED_CONFLICT, "The exhibit already has “%s”.", path);
	else if (own)
		add_one(change, staged, own);
}

void change_remove(struct change *change, const char *path)
{
	g_autofree char *own = checked_path(change, path);

	if (own && !disk_exists(change->draft->top, own))
		change_refuse(change, REFUSED_MISSING, "The exhibit has no “%s”.", path);
	else if (own && !is_removed(change, own))
		change_move(change, own, NULL);
}

/* Hidden things stay: they are the studio's own, or such as a Git repository. */
void change_replace_all(struct change *change, const char *staged)
{
	auto_close int folder = open(staged, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (folder < 0)
		change_refuse(change, REFUSED_BY_SYSTEM, "Cannot read the new exhibit: %s.",
			      g_strerror(errno));

	g_auto(GStrv) old = disk_list(change->draft->top);
	g_auto(GStrv) fresh = disk_list(folder);

	for (char **name = old; *name; name++)
		if (disk_path_is_plain(*name))
			change_move(change, *name, NULL);
	for (char **name = fresh; *name; name++) {
		g_autofree char *path = g_build_filename(staged, *name, NULL);

		if (disk_path_is_plain(*name))
			add_one(change, path, *name);
	}
}
