#include "update/layout.h"

#include "exhibit/names.h"
#include "update/copy.h"
#include "update/filenames.h"
#include "update/folder_kind.h"
#include "update/level_role.h"
#include "update/placeholder.h"

enum { MOST_NOTES = 30, MOST_NAMED = 4, MANY_PUZZLES = 10 };

/* A level on the way down. */
struct search_level {
	struct level level;
	enum level_place place;
	const char *name;  /* for the exhibit, if this is it */
	const char *shown; /* its path, for messages */
	int depth;
};

struct exhibit_search {
	struct tree *tree;
	GPtrArray *notes;
	struct error *error;
};

static bool search_step(const struct exhibit_search *search, const struct search_level *step);

static char *show(const struct search_level *step, const struct source_item *item)
{
	g_autofree char *path = g_build_filename(step->shown, item->name, NULL);

	return name_of_file(path);
}

static bool blame(const struct exhibit_search *search, const struct search_level *step,
		  const struct source_item *item)
{
	g_autofree char *shown = show(step, item);

	return error_prefix(search->error, "%s", shown);
}

static const char *explain_item(const struct search_level *step, const struct source_item *item)
{
	g_autofree char *path = level_path(&step->level, item);

	if (item->kind == ITEM_SPECIAL)
		return "this is only a link: put the file or folder itself in its place";
	return item->kind == ITEM_FILE ? placeholder_explain(step->level.source, path, item->bytes)
				       : NULL;
}

static bool looks_meant(const struct search_level *step, const struct source_item *item)
{
	g_autofree char *path = level_path(&step->level, item);
	g_autoptr(GArray) inside =
		item->kind == ITEM_FOLDER ? source_list(step->level.source, path) : NULL;

	return !filename_is_makers(item->name) && (!inside || inside->len);
}

/* `taken` is what was installed instead, in words. */
static void note_aside(const struct exhibit_search *search, const struct search_level *step,
		       const struct source_item *item, const char *taken)
{
	if (search->notes->len > MOST_NOTES || !looks_meant(step, item))
		return;

	g_autofree char *shown = show(step, item);
	const char *reason = explain_item(step, item);
	char *note;

	if (search->notes->len == MOST_NOTES)
		note = g_strdup("More was left aside than can be listed here");
	else if (reason)
		note = g_strdup_printf("%s was left aside, since %s", shown, reason);
	else
		note = g_strdup_printf(
			"%s was left aside, since the exhibit is %s: if it was meant, "
			"put it inside the exhibit or in its place",
			shown, taken);
	g_ptr_array_add(search->notes, note);
}

static bool search_from(const struct exhibit_search *search, struct search_level step,
			struct source *source, const char *path)
{
	bool found = level_init(&step.level, source, path);

	if (!found) {
		blame_unread(search->error);
		error_locate(search->error, "%s", *step.shown ? step.shown : source->path);
	} else if (step.depth > SOURCE_MAX_DEPTH) {
		found = error_set(search->error,
				  "%s: folders lie too deep here: move their files up", step.shown);
	} else {
		found = search_step(search, &step);
	}
	level_finish(&step.level);
	return found;
}

static bool search_item(const struct exhibit_search *search, const struct search_level *step,
			const struct source_item *item)
{
	g_autofree char *shown = show(step, item);
	g_autofree char *path = level_path(&step->level, item);
	struct search_level next = {.place = LEVEL_FOLDER,
				    .name = item->name,
				    .shown = shown,
				    .depth = step->depth + 1};

	if (item->kind == ITEM_FOLDER)
		return search_from(search, next, step->level.source, path);

	struct source *zip = level_open_zip(&step->level, item, search->error);

	if (!zip)
		return blame(search, step, item);

	g_autofree char *stem = g_strndup(item->name, strrchr(item->name, '.') - item->name);

	next.place = LEVEL_ZIP_TOP;
	next.name = stem;

	bool found = search_from(search, next, zip, "");

	if (found && zip->guessed_name)
		g_ptr_array_add(
			search->notes,
			g_strdup_printf("%s does not say which alphabet its names are in: if "
					"\"%s\" is wrong, copy the exhibit's folder instead",
					shown, zip->guessed_name));
	source_unref(zip);
	return found;
}

/* The exhibit is in this item, and in nothing beside it. */
static bool descend(const struct exhibit_search *search, const struct search_level *step,
		    const struct source_item *chosen)
{
	g_autofree char *shown = show(step, chosen);

	for (guint i = 0; i < step->level.items->len; i++)
		if (item_at(step->level.items, i) != chosen)
			note_aside(search, step, item_at(step->level.items, i), shown);
	return search_item(search, step, chosen);
}

static bool refuse_mixture(const struct exhibit_search *search, const struct search_level *step,
			   const struct source_item *loose, const struct source_item *other)
{
	g_autofree char *first = show(step, loose);
	g_autofree char *second = show(step, other);
	bool is_album = other->kind == ITEM_FOLDER && !level_holds_ini(&step->level, other) &&
			folder_kind_of_item(&step->level, other) == FOLDER_ALBUM;
	g_autofree char *hint =
		is_album ? g_strdup_printf("; or, if that is a gallery, name it \"%s.gallery\"",
					   other->name)
			 : g_strdup("");

	return error_set(
		search->error,
		"%s lies beside %s, so it is not clear what the exhibit is: put all of the "
		"exhibit in one folder, and take the rest away%s",
		first, second, hint);
}

/* Loose on a stick, the exhibit shares its level with things that are no part of it. */
static char **list_left_out(const struct exhibit_search *search, const struct search_level *step)
{
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();

	for (guint i = 0; step->place == LEVEL_STICK_TOP && i < step->level.items->len; i++)
		if (filename_is_makers(item_at(step->level.items, i)->name))
			g_strv_builder_add(names, item_at(step->level.items, i)->name);
	for (guint i = 0; step->place == LEVEL_STICK_TOP && i < step->level.archives->len; i++) {
		const struct source_item *archive = step->level.archives->pdata[i];

		g_strv_builder_add(names, archive->name);
		note_aside(search, step, archive, "the files that lie loose on the stick");
	}
	return g_strv_builder_end(names);
}

/* A lone folder of photographs is the exhibit itself, which its maker may not have meant. */
static void note_many_puzzles(const struct exhibit_search *search, const struct search_level *step)
{
	const struct level *level = &step->level;
	guint count = 0;

	for (guint i = 0; i < level->pictures->len; i++) {
		const char *name = ((const struct source_item *)level->pictures->pdata[i])->name;

		count += !filename_has_game(name) && filename_kind(name) != FILENAME_FILM;
	}
	if (step->depth && !level->ini && !level->folders->len && count >= MANY_PUZZLES)
		g_ptr_array_add(
			search->notes,
			g_strdup_printf("%s was taken as the whole exhibit, so its %u pictures "
					"are puzzles: for a gallery, put them in a folder named "
					"\"%s.gallery\"",
					step->shown, count, step->name));
}

/* The exhibit is this level. */
static bool take(const struct exhibit_search *search, const struct search_level *step)
{
	const struct level *level = &step->level;
	g_auto(GStrv) left_out = list_left_out(search, step);

	note_many_puzzles(search, step);
	return tree_init_within(search->tree, level->source, level->path, step->name, left_out,
				search->error);
}

static bool list_rival(const struct search_level *step, const struct source_item *item,
		       struct tree *tree)
{
	g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
	struct error ignored;

	return search_item(
		&(struct exhibit_search){.tree = tree, .notes = notes, .error = &ignored}, step,
		item);
}

static bool are_all_copies(const struct search_level *step, const GPtrArray *rivals)
{
	const struct source_item *first = rivals->pdata[0];
	struct tree model = {0};
	bool same = true;

	for (guint i = 1; same && i < rivals->len; i++)
		same = filenames_are_twins(first->name,
					   ((struct source_item *)rivals->pdata[i])->name);
	same = same && list_rival(step, first, &model);
	for (guint i = 1; same && i < rivals->len; i++) {
		struct tree other = {0};

		same = list_rival(step, rivals->pdata[i], &other) &&
		       copy_is_same(&model, &other, &(struct observer){0});
		tree_finish(&other);
	}
	tree_finish(&model);
	return same;
}

static bool refuse_rivals(const struct exhibit_search *search, const struct search_level *step,
			  const GPtrArray *rivals)
{
	g_autoptr(GString) names = g_string_new(NULL);
	bool has_archive = rivals->len > step->level.folders->len;

	for (guint i = 0; i < MIN(rivals->len, MOST_NAMED); i++) {
		g_autofree char *shown = show(step, rivals->pdata[i]);
		g_autofree char *excerpt = name_excerpt(shown);

		g_string_append_printf(names, "%s\"%s\"", i ? ", " : "", excerpt);
	}
	return error_set(search->error,
			 "several folders%s could be the exhibit (%s%s): keep only "
			 "the right one, or put all of the exhibit in a folder named \"" PROPER_NAME
			 "\"",
			 has_archive ? " or zip files" : "", names->str,
			 rivals->len > MOST_NAMED ? " and more" : "");
}

/* Beside a folder, an archive counts only if it may be where that folder came from. */
static bool is_rival(const struct search_level *step, const struct source_item *archive)
{
	const struct source_item *folder =
		step->level.folders->len == 1 ? step->level.folders->pdata[0] : NULL;

	if (!folder || !filenames_are_twins(folder->name, archive->name))
		return !step->level.folders->len;

	struct source *zip = level_open_zip(&step->level, archive, &(struct error){0});

	source_unref(zip);
	return zip != NULL;
}

static int shortest_first(const void *a, const void *b)
{
	return (int)strlen((*(struct source_item *const *)a)->name) -
	       (int)strlen((*(struct source_item *const *)b)->name);
}

/* The exhibit is in one of this level's folders or archives. */
static bool choose(const struct exhibit_search *search, const struct search_level *step)
{
	const struct level *level = &step->level;
	const struct source_item *proper = level_find_proper(level);
	g_autoptr(GPtrArray) rivals = g_ptr_array_copy(level->folders, NULL, NULL);

	if (proper)
		return descend(search, step, proper);
	for (guint i = 0; i < level->archives->len; i++)
		if (is_rival(step, level->archives->pdata[i]))
			g_ptr_array_add(rivals, level->archives->pdata[i]);
	g_ptr_array_sort(rivals, shortest_first);
	return rivals->len == 1 || are_all_copies(step, rivals)
		       ? descend(search, step, rivals->pdata[0])
		       : refuse_rivals(search, step, rivals);
}

/* Nothing here looks like art. A lone folder is still taken, so that its check can say why. */
static bool search_bare_stick(const struct exhibit_search *search, const struct search_level *step)
{
	g_autoptr(GPtrArray) folders = g_ptr_array_new();

	for (guint i = 0; i < step->level.items->len; i++) {
		const struct source_item *item = item_at(step->level.items, i);
		const char *reason = explain_item(step, item);
		g_autofree char *shown = reason ? show(step, item) : NULL;

		if (reason)
			return error_set(search->error, "there is no exhibit on the stick. %s: %s",
					 shown, reason);
		if (item->kind == ITEM_FOLDER ? !filename_is_makers(item->name)
					      : filename_kind(item->name) == FILENAME_ZIP)
			g_ptr_array_add(folders, (void *)item);
	}
	return folders->len == 1
		       ? descend(search, step, folders->pdata[0])
		       : error_set(search->error, "the stick has the key but no exhibit: copy the "
						  "exhibit's folder onto it");
}

static bool search_step(const struct exhibit_search *search, const struct search_level *step)
{
	struct level_role role = level_role(&step->level, step->place, step->name);

	switch (role.kind) {
	case LEVEL_IS_EXHIBIT:
		return take(search, step);
	case LEVEL_HOLDS_EXHIBIT:
		return choose(search, step);
	case LEVEL_IS_MIXED:
		return refuse_mixture(search, step, role.loose, role.other);
	case LEVEL_IS_LAYERS:
		error_describe(search->error,
			       "this and the pictures beside it look like the layers "
			       "of one scene: put them in a folder named after it");
		return blame(search, step, role.loose);
	default:
		return search_bare_stick(search, step);
	}
}

bool layout_find(const char *folder, enum layout_origin origin, struct tree *tree, GPtrArray *notes,
		 struct error *error)
{
	g_autoptr(GPtrArray) own_notes = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *name = g_path_get_basename(folder);
	struct source *source = source_open(&folder_source, folder, error);
	const struct search_level top =
		origin == LAYOUT_STICK
			? (struct search_level){.place = LEVEL_STICK_TOP,
						.name = PROPER_NAME,
						.shown = ""}
			: (struct search_level){.place = LEVEL_FOLDER, .name = name, .shown = ""};

	*tree = (struct tree){0};
	if (!source)
		return error_prefix(error, "%s", folder);

	bool found =
		search_from(
			&(struct exhibit_search){.tree = tree, .notes = own_notes, .error = error},
			top, source, "") &&
		placeholders_refuse(tree, error);

	source_unref(source);
	if (found)
		g_ptr_array_extend_and_steal(notes, g_steal_pointer(&own_notes));
	else
		tree_finish(tree);
	return found;
}
