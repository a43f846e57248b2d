/* Decides which files, folders and sections are activities, and their names, kinds and order. */
#include "exhibit/loader.h"

#include "exhibit/layered_files.h"
#include "exhibit/names.h"
#include "exhibit/values.h"

#include <string.h>

#define PAST_THE_LIMIT "this is past the limit of %d activities: move some away"

void *names_lookup(GHashTable *by_name, const char *name)
{
	g_autofree char *folded = name_fold(name);
	void *found = g_hash_table_lookup(by_name, folded);

	return found ? found : g_hash_table_lookup(by_name, name_without_number(folded));
}

static const struct activity_kind *find_kind(const struct exhibit_loader *loader, const char *name)
{
	const struct activity_kind *const *kind = loader->schema->kinds;

	while (*kind && g_ascii_strcasecmp((*kind)->name, name) != 0)
		kind++;
	return *kind;
}

char *loader_activity_name(const struct exhibit_loader *loader, const struct entry *entry,
			   const struct activity_kind **kind)
{
	g_autofree char *stem = g_strdup(entry->stem);
	char *dot = strrchr(stem, '.');

	*kind = dot ? find_kind(loader, dot + 1) : NULL;
	if (*kind)
		*dot = '\0';
	return g_strdup(name_without_number(g_strstrip(stem)));
}

static struct activity_builder *add_builder(struct exhibit_loader *loader, const char *name,
					    const struct activity_kind *kind, guint position)
{
	struct activity_builder *builder =
		builder_create(loader->ini, loader->tables[SECTION_OBJECT].keys, name);

	builder->activity.kind = kind;
	builder->activity.source.section = name;
	g_ptr_array_insert(loader->builders, (int)position, builder);
	g_hash_table_insert(loader->by_name, arena_keep(loader->arena, name_fold(name)), builder);
	return builder;
}

static bool name_is_free(struct exhibit_loader *loader, struct entry *entry, const char *name)
{
	g_autofree char *folded = name_fold(name);
	const struct activity_builder *earlier = g_hash_table_lookup(loader->by_name, folded);
	bool is_reserved = strcmp(folded, "exhibit") == 0;

	if (earlier)
		entry_report(entry, SEVERITY_ERROR, "both this and %s are named \"%s\": rename one",
			     earlier->entry->shown, name);
	if (is_reserved)
		entry_report(entry, SEVERITY_ERROR,
			     "the name \"exhibit\" stands for the whole exhibit: rename this");
	return !earlier && !is_reserved;
}

/* What a file or folder is if no suffix says. NULL if there is no such kind. */
static const struct activity_kind *usual_kind(const struct exhibit_loader *loader,
					      const struct entry *entry)
{
	const struct activity_kind *const *kinds = loader->schema->kinds;

	if (!entry_is_playable(entry))
		return kinds[entry->kind != ENTRY_PICTURE && kinds[1]];
	while (*kinds && (*kinds)->films != FILMS_WHOLE)
		kinds++;
	return *kinds;
}

/* False if another activity has this entry's name. */
static bool claim_name(const struct exhibit_loader *loader, const struct entry *entry)
{
	const struct activity_kind *kind;
	g_autofree char *name = loader_activity_name(loader, entry, &kind);

	return g_hash_table_add(loader->taken, name_fold(name));
}

/* Whether it is a film, a recording or a folder of films, to be an activity. It gives way to
 * another of its name, since "harbour.mp3" beside "harbour.jpg" must not cost the exhibit its
 * puzzle. */
static bool is_played_alone(struct exhibit_loader *loader, struct entry *entry, GPtrArray *films)
{
	static const char remedy[] =
		"another activity has this name: rename it, to give it a place in the menu; or name it with \"sound = \" or \"film = \" in " INI_NAME
		"; or name the picture with \"photo = \" or \"poster = \" in their section";

	if (entry_is_set_aside(entry) || !(entry_is_playable(entry) || films->len) ||
	    !usual_kind(loader, entry))
		return false;
	if (claim_name(loader, entry))
		return true;
	entry->remedy = remedy;
	return false;
}

/* False once there are too many activities. */
static bool add_entry(struct exhibit_loader *loader, struct entry *entry)
{
	const struct activity_kind *kind;
	char *name = arena_keep(loader->arena, loader_activity_name(loader, entry, &kind));
	g_autoptr(GPtrArray) pictures = g_ptr_array_new();
	g_autoptr(GPtrArray) films = g_ptr_array_new();

	entry_choose_flattened(entry, kind);
	entry_collect(entry, pictures);
	entry_collect_films(entry, films);

	bool has_art = entry_is_art(entry) || (kind && kind->is_collection && pictures->len) ||
		       is_played_alone(loader, entry, films);

	/* A folder with no pictures may be deliberate, unless it is named like "litter.sort". */
	if (!has_art &&
	    (!kind || entry->kind != ENTRY_FOLDER || entry->remedy || entry->file[0] == '_'))
		return true;
	entry->accounted_for |= !has_art;
	if (!has_art && !kind->needs_no_pictures) {
		entry_report(entry, SEVERITY_ERROR, "this folder has no pictures: add some");
	} else if (loader->builders->len == MAX_ACTIVITIES) {
		entry_report(entry, SEVERITY_ERROR, PAST_THE_LIMIT, MAX_ACTIVITIES);
		return false;
	} else if (name_is_free(loader, entry, name)) {
		struct activity_builder *builder =
			add_builder(loader, name, kind ? kind : usual_kind(loader, entry),
				    loader->builders->len);

		builder->entry = entry;
		builder->has_art = has_art;
		builder->may_be_gallery = !kind && entry->kind == ENTRY_FOLDER;
		g_ptr_array_extend(builder->pictures, pictures, NULL, NULL);
		g_ptr_array_extend(builder->films, films, NULL, NULL);
		builder->activity.submenu = entry->parent->submenu;
		builder->activity.shown = entry->shown;
		builder->activity.source.file = entry->relative;
	}
	return true;
}

/* NULL if the section has no `type`, or one that is no kind. */
static const struct activity_kind *kind_of_section(const struct exhibit_loader *loader,
						   const struct heading *heading)
{
	const struct ini_entry *type = section_find(heading->section, "type");
	g_autofree char *name = type ? value_unquote(type->value) : NULL;

	return type ? find_kind(loader, name) : NULL;
}

/* The folder of the menu's page on which a section's `menu` key puts it. */
static const struct entry *page_of_section(const struct exhibit_loader *loader,
					   const struct heading *heading)
{
	const struct ini_entry *key = section_find(heading->section, "menu");
	g_autofree char *name = key ? value_unquote(key->value) : NULL;
	const struct entry *folder = key ? loader_find_menu(loader, name) : NULL;

	return folder ? folder : loader->root;
}

/* The sort key of whatever stands for an activity on that page: "" for a section with no number,
 * and NULL if it is not on the page. */
static const char *order_on_page(const struct activity_builder *builder, const struct entry *page)
{
	const struct entry *entry = builder->entry ? builder->entry : builder->page;

	if (entry == page)
		return builder->numbered_heading ? builder->numbered_heading : "";
	while (entry && entry->parent != page)
		entry = entry->parent;
	return entry ? entry->order : NULL;
}

/* A numbered section is placed where a file of the same name would be. Any other comes as near to
 * `wanted` as its page allows. The first on a page stands where that page's folder would. */
static guint position_on_page(const struct exhibit_loader *loader, const struct entry *page,
			      const char *order, guint wanted)
{
	guint end = 0;

	for (guint i = 0; i < loader->builders->len; i++) {
		const char *own = order_on_page(loader_builder(loader, i), page);

		if (own && (order ? *own && name_compare(own, order) > 0 : i >= wanted))
			return i;
		end = own ? i + 1 : end;
	}
	if (!page->parent)
		return loader->builders->len;
	return end ? end : position_on_page(loader, page->parent, page->order, wanted);
}

/* Makes an activity of a section that has no file, if its `type` needs no pictures. */
static void add_section(struct exhibit_loader *loader, struct heading *heading, guint position)
{
	const struct activity_kind *kind = kind_of_section(loader, heading);
	const char *name = name_without_number(heading->activity);

	if (!kind || !kind->needs_no_pictures || !*name || g_ascii_strcasecmp(name, "exhibit") == 0)
		return;

	struct source_location at = {
		.file = loader->ini->name, .line = heading->section->line, .section = name};
	const char *order = name == heading->activity
				    ? NULL
				    : arena_keep(loader->arena, name_fold(heading->activity));

	if (loader->builders->len == MAX_ACTIVITIES) {
		ini_report(loader->ini, SEVERITY_ERROR, at, PAST_THE_LIMIT, MAX_ACTIVITIES);
		return;
	}

	const struct entry *page = page_of_section(loader, heading);

	heading->builder =
		add_builder(loader, name, kind, position_on_page(loader, page, order, position));
	heading->builder->activity.submenu = page->submenu;
	heading->builder->page = page;
	heading->builder->numbered_heading = order;
	heading->builder->activity.source = at;
	heading->builder->activity.shown =
		arena_keep(loader->arena, g_strdup_printf(INI_NAME ":%d: [%s]", at.line, name));
}

/* Adds the activities that are only a section. Each follows every activity whose section is above
 * it. With no section above, it is first in the menu; with no file's section below, it is last. */
static void add_sections(struct exhibit_loader *loader)
{
	guint files_end = 0; /* no heading from this index on matches a file */
	guint position = 0;

	for (guint i = 0; i < loader->headings->len; i++)
		if (names_lookup(loader->by_name, loader_heading(loader, i)->activity))
			files_end = i + 1;
	for (guint i = 0, index; i < loader->headings->len; i++) {
		struct heading *heading = loader_heading(loader, i);

		if (heading->object)
			continue;

		const void *known = names_lookup(loader->by_name, heading->activity);

		if (!known)
			add_section(loader, heading,
				    position && i >= files_end ? loader->builders->len : position);
		if (g_ptr_array_find(loader->builders, known ? known : heading->builder, &index))
			position = MAX(position + !known, index + 1);
	}
}

/* A wrong `type` is reported when the key is read with the others. */
static void choose_type(struct exhibit_loader *loader, const struct heading *heading)
{
	const struct activity_kind *kind = kind_of_section(loader, heading);
	struct activity_builder *builder = heading->builder;

	if (!section_find(heading->section, "type"))
		return;
	builder->has_type = true;
	builder->may_be_gallery = false;
	if (kind)
		builder->activity.kind = kind;
	else
		builder->broken = builder->has_unknown_type = true;
}

/* Returns "pairs" for "birds.pairs", but NULL for "St. Ives" or "scan.tif". */
static const char *suffix_of(const char *stem)
{
	const char *dot = strrchr(stem, '.');
	size_t letters = dot ? strspn(dot + 1, G_CSET_a_2_z G_CSET_A_2_Z "-_") : 0;

	return letters >= 3 && !dot[1 + letters] && !picture_has_extension(stem) ? dot + 1 : NULL;
}

static void advise_unknown_game(struct exhibit_loader *loader,
				const struct activity_builder *builder)
{
	const char *suffix = suffix_of(builder->entry->stem);
	struct nearest nearest = {.wanted = suffix};

	if (!suffix || builder->has_type || find_kind(loader, suffix))
		return;

	g_autoptr(GString) games = g_string_new(NULL);

	for (const struct activity_kind *const *kind = loader->schema->kinds; *kind; kind++) {
		nearest_offer(&nearest, (*kind)->name);
		g_string_append_printf(games, "%s.%s",
				       !games->len ? ""
				       : kind[1]   ? ", "
						   : " or ",
				       (*kind)->name);
	}

	nearest_offer(&nearest, &MENU_SUFFIX[1]);

	g_autofree char *hint = nearest_is_close(&nearest) ? nearest_hint(&nearest) : NULL;

	entry_report(
		builder->entry, SEVERITY_ADVICE,
		"\"%s\" is no game, so this plays as %s: end its name with %s, or give it a \"type\"%s",
		suffix, builder->activity.kind->name, games->str, hint ? hint : "");
}

static void advise_inner_games(struct exhibit_loader *loader, struct entry *folder)
{
	GPtrArray *children = entry_children(folder);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];
		const char *suffix = suffix_of(entry->stem);

		if (suffix && find_kind(loader, suffix) && entry_is_art(entry))
			entry_report(
				entry, SEVERITY_ADVICE,
				"this is only a part of %s: to play it as a game, move it to the top folder, or end that name with " MENU_SUFFIX,
				folder->shown);
	}
}

static void list_taken_names(struct exhibit_loader *loader)
{
	const struct activity_kind *kind;

	for (guint i = 0; i < loader->entries->len; i++) {
		struct entry *entry = loader->entries->pdata[i];
		g_autofree char *name = loader_activity_name(loader, entry, &kind);

		if (entry_is_art(entry) ||
		    (kind && entry->kind == ENTRY_FOLDER && kind->needs_no_pictures))
			g_hash_table_add(loader->taken, name_fold(name));
	}
	for (guint i = 0; i < loader->headings->len; i++) {
		const struct heading *heading = loader_heading(loader, i);

		kind = heading->object ? NULL : kind_of_section(loader, heading);
		if (kind && kind->needs_no_pictures)
			g_hash_table_add(loader->taken,
					 name_fold(name_without_number(heading->activity)));
	}
	for (guint i = 0; i < loader->menus->len; i++)
		g_hash_table_add(
			loader->taken,
			name_fold(((struct entry *)loader->menus->pdata[i])->submenu->name));
	g_hash_table_add(loader->taken, g_strdup("exhibit"));
}

void loader_find_activities(struct exhibit_loader *loader)
{
	list_taken_names(loader);
	for (guint i = 0; i < loader->entries->len; i++)
		if (!add_entry(loader, loader->entries->pdata[i]))
			break;
	add_sections(loader);
	for (guint i = 0; i < loader->headings->len; i++) {
		struct heading *heading = loader_heading(loader, i);

		heading->builder = names_lookup(loader->by_name, heading->activity);
		if (heading->builder && !heading->object)
			choose_type(loader, heading);
	}
}

void loader_advise_on_suffixes(struct exhibit_loader *loader)
{
	for (guint i = 0; i < loader->builders->len; i++) {
		const struct activity_builder *builder = loader->builders->pdata[i];

		if (!builder->entry)
			continue;
		advise_unknown_game(loader, builder);
		advise_inner_games(loader, builder->entry);
	}
}
