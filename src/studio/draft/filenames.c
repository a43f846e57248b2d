#include "studio/draft/filenames.h"

#include "exhibit/names.h"
#include "studio/draft/disk.h"
#include "studio/draft/keys.h"

#include <string.h>

#define FORBIDDEN "/\\:*?\"<>|"

enum { MAX_NAME_BYTES = 200, WORDS_LETTERS = 40 };

/* Where the suffix starts, which is the end if there is none. */
static char *find_suffix(char *stem)
{
	char *dot = strrchr(stem, '.');
	g_autofree char *word = dot ? g_ascii_strdown(dot + 1, -1) : NULL;

	return word && (kind_named(word) || g_str_equal(word, "menu")) ? dot : stem + strlen(stem);
}

/* Ends the text at `at`, and returns what followed. */
static char *cut_off(char *at)
{
	char *rest = g_strdup(at);

	*at = '\0';
	return rest;
}

struct filename_parts filename_split(const char *path, bool is_folder, enum filename_role role)
{
	g_autofree char *clean = name_of_file(disk_name_of(path));
	char *stem = name_without_marks(clean);
	char *dot = is_folder ? NULL : strrchr(stem, '.');
	struct filename_parts parts = {.prefix = stem};
	struct export_name exported;

	parts.extension = dot ? cut_off(dot) : g_strdup("");
	g_strchomp(stem);
	parts.suffix = role == NAMES_ACTIVITY ? cut_off(find_suffix(stem)) : g_strdup("");
	g_strchomp(stem);
	parts.name = cut_off((char *)name_without_number(
		role == NAMES_LAYER && name_split_export(stem, &exported) ? exported.name : stem));
	return parts;
}

struct filename_parts filename_split_surveyed(const struct surveyed_file *file)
{
	const struct part *owner = file->owner;
	enum filename_role role = !owner ? NAMES_OTHER
				  : owner->type == PART_ACTIVITY || owner->type == PART_MENU
					  ? NAMES_ACTIVITY
				  : owner->kind && owner->kind->is_collection ? NAMES_OTHER
									      : NAMES_LAYER;

	return filename_split(file->path, file->type == FILE_FOLDER, role);
}

void filename_parts_finish(struct filename_parts *parts)
{
	g_free(parts->prefix);
	g_free(parts->name);
	g_free(parts->suffix);
	g_free(parts->extension);
}

char *filename_join(const char *folder, struct filename_parts parts)
{
	return g_strconcat(folder, *folder ? "/" : "", parts.prefix, parts.name, parts.suffix,
			   parts.extension, NULL);
}

char *filename_make_safe(const char *name)
{
	g_autofree char *clean = name_of_file(name);
	char *safe = g_strdelimit(name_without_marks(clean), FORBIDDEN, '-');

	if (*safe == '.')
		*safe = '-';
	if (*safe)
		return safe;
	g_free(safe);
	return g_strdup("-");
}

const char *filename_objection(const char *name)
{
	g_autofree char *copy = g_strdup(name);
	struct export_name exported;

	if (!*name)
		return "Give it a name.";
	if (strlen(name) > MAX_NAME_BYTES)
		return "That name is too long.";
	if (strpbrk(name, FORBIDDEN "[]"))
		return "A name cannot hold any of / \\ : * ? \" < > | [ ]. A title can.";
	if (strchr("._", *name) || g_str_has_suffix(name, ".") || name_is_junk(name))
		return "A file of that name would be passed over. Do not start it with a dot or an underscore, or end it with a dot.";
	if (name_without_number(name) != name || name_split_export(name, &exported))
		return "A number there would only set its order. Leave it out of the name, and put it in the title.";
	if (*find_suffix(copy))
		return "That ending would choose a kind of activity. Leave it out of the name.";
	return NULL;
}

char *filename_from_words(const char *words, const char *otherwise)
{
	g_autofree char *clean = name_of_file(words ? words : "");
	g_autofree char *start =
		g_utf8_substring(clean, 0, MIN(g_utf8_strlen(clean, -1), WORDS_LETTERS));
	g_autofree char *plain = name_without_marks(g_strdelimit(start, FORBIDDEN "[].,;_#", ' '));
	g_autoptr(GString) name = g_string_new(name_without_number(plain));

	while (g_string_replace(name, "  ", " ", 0))
		continue;
	return g_strdup(filename_objection(name->str) ? otherwise : name->str);
}
