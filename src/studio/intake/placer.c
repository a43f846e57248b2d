#include "studio/intake/placer.h"

#include "exhibit/names.h"

#include <stdlib.h>

enum { HIGHEST_NUMBER = 999 };

/* Where the curator has not numbered them, the menu goes by name, and no file is renamed for us. */
static int highest_number(const struct part *menu)
{
	int highest = 0;

	for (const struct part *child = menu->first_child; child; child = child->next) {
		if (!child->file)
			continue;

		g_auto(filename_parts) parts = filename_split_surveyed(child->file);

		if (!*parts.prefix)
			return 0;
		highest = MAX(highest, (int)strtol(parts.prefix, NULL, 10));
	}
	return highest;
}

void placer_init(struct placer *placer, struct change *change, const struct arrival_plan *plan,
		 const char *menu)
{
	const struct survey *seen = change_survey(change);
	const struct part *found = change_find(change, seen, menu ? menu : "exhibit");

	if (found && found->type != PART_EXHIBIT && found->type != PART_MENU)
		change_refuse(change, REFUSED_INVALID, "“%s” is no menu.", found->name);
	*placer = (struct placer){
		.change = change,
		.plan = plan,
		.seen = seen,
		.menu = found ? found : seen->parts,
		.last_number = found ? highest_number(found) : 0,
		.paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.sections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.replaced = g_hash_table_new(NULL, NULL),
		.renamed = g_ptr_array_new_with_free_func(g_free)};
}

void placer_finish(struct placer *placer)
{
	g_hash_table_unref(placer->paths);
	g_hash_table_unref(placer->sections);
	g_hash_table_unref(placer->replaced);
	g_ptr_array_unref(placer->renamed);
}

const char *placer_menu_folder(const struct placer *placer)
{
	return placer->menu->file ? placer->menu->file->path : "";
}

char *placer_next_prefix(struct placer *placer, const char *otherwise)
{
	if (!placer->last_number)
		return g_strdup(otherwise);
	placer->last_number = MIN(placer->last_number + 1, HIGHEST_NUMBER);
	return g_strdup_printf("%02d ", placer->last_number);
}

/* The draft's file that has its name, if that is to make way. A menu never does. */
static const struct surveyed_file *find_rival(const struct placer *placer,
					      const struct file_placing *placement)
{
	if (!placer->replaces || !placement->file)
		return NULL;

	g_autofree char *wanted = filename_join(placement->folder, placement->name);
	g_autofree char *section = g_strconcat(placement->family, placement->name.name, NULL);
	const struct part *part = survey_find(placer->seen, section);
	const struct surveyed_file *rival = !placement->family
						    ? survey_find_file(placer->seen, wanted)
					    : part && part->type != PART_MENU ? part->file
									      : NULL;

	return rival && !g_hash_table_contains(placer->replaced, rival) ? rival : NULL;
}

/* It keeps the rival's place in the order, its words, and if it can, the keys that name it. */
static char *path_in_place_of(struct placer *placer, const struct surveyed_file *rival,
			      const struct file_placing *placement)
{
	g_auto(filename_parts) old = filename_split_surveyed(rival);
	g_autofree char *folder = disk_parent_of(rival->path);
	struct filename_parts name = placement->name;

	g_hash_table_add(placer->replaced, (void *)rival);
	change_remove(placer->change, rival->path);
	if (!placement->family)
		return g_strdup(rival->path);
	name.prefix = old.prefix;
	name.name = old.name;
	return filename_join(folder, name);
}

static char *free_path(struct placer *placer, const struct file_placing *placement)
{
	g_autofree char *wanted = filename_join(placement->folder, placement->name);
	g_autofree char *safe = filename_make_safe(disk_name_of(wanted));
	g_autofree char *found = change_free_path(placer->change, wanted);

	if (!g_str_equal(disk_name_of(found), safe)) {
		g_auto(filename_parts) parts =
			filename_split(found, !*placement->name.extension, NAMES_ACTIVITY);

		g_ptr_array_add(placer->renamed, g_strdup(parts.name));
	}
	return g_build_filename(placement->folder, disk_name_of(found), NULL);
}

static void note_section(struct placer *placer, const struct file_placing *placement,
			 const char *path)
{
	const struct surveyed_file *file = placement->file;
	g_auto(filename_parts) parts = filename_split(
		path, file->type == FILE_FOLDER, *placement->family ? NAMES_OTHER : NAMES_ACTIVITY);

	g_hash_table_replace(placer->sections, g_strdup(file->owner->section),
			     g_strconcat(placement->family, parts.name, NULL));
}

static char *stem_of(const char *path)
{
	const char *dot = strrchr(disk_name_of(path), '.');

	return dot ? g_strndup(path, (size_t)(dot - path)) : g_strdup(path);
}

static void put_companions(struct placer *placer, const struct surveyed_file *file,
			   const char *path)
{
	g_autofree char *folder = disk_parent_of(path);
	g_autofree char *stem = file->type == FILE_FOLDER ? g_strdup(disk_name_of(path))
							  : stem_of(disk_name_of(path));
	const GPtrArray *companions = g_hash_table_lookup(placer->plan->companions, file);
	char none[] = "";

	for (guint i = 0; companions && i < companions->len; i++) {
		const struct surveyed_file *companion = companions->pdata[i];
		char *ending = g_hash_table_lookup(placer->plan->endings, companion);

		placer_put(placer,
			   (struct file_placing){companion, folder, {none, stem, none, ending}});
	}
}

const char *placer_put(struct placer *placer, struct file_placing placement)
{
	const struct surveyed_file *file = placement.file;
	const struct surveyed_file *rival = find_rival(placer, &placement);
	char *path =
		rival ? path_in_place_of(placer, rival, &placement) : free_path(placer, &placement);
	g_autofree char *staged =
		file ? g_build_filename(placer->plan->folder, file->path, NULL) : NULL;

	if (file && g_hash_table_contains(placer->paths, file->path))
		change_refuse(placer->change, REFUSED_INVALID, "One file was chosen twice.");
	change_add(placer->change, staged, path);
	/* No path in an arrival starts with a slash. */
	g_hash_table_replace(placer->paths,
			     file ? g_strdup(file->path) : g_strconcat("/", path, NULL), path);
	if (file && file->owner && placement.family)
		note_section(placer, &placement, path);
	if (file)
		put_companions(placer, file, path);
	return path;
}

/* By the longest start of it that the table has. */
static char *translate(GHashTable *table, const char *name)
{
	g_autofree char *start = g_strdup(name);

	for (char *end = start + strlen(start); end; end = strrchr(start, '/')) {
		*end = '\0';

		const char *found = g_hash_table_lookup(table, start);

		if (found)
			return g_strconcat(found, name + (end - start), NULL);
	}
	return NULL;
}

char *placer_path(const struct placer *placer, const char *path)
{
	return translate(placer->paths, path);
}

char *placer_section(const struct placer *placer, const char *section)
{
	return translate(placer->sections, section);
}

void placer_offer(struct placer *placer, const char *section, const char *key, const char *language,
		  const char *value)
{
	const struct part *part = survey_find(placer->seen, section);
	g_autofree char *old = part ? blocks_get(placer->change->document,
						 section_of(placer->seen, part), key, language)
				    : NULL;

	if (!old || !*old)
		change_set(placer->change, section, key, language, value);
}
