/* Packs what the loader found as the value that contents.h describes. */
#include "exhibit/contents.h"
#include "exhibit/ini_editor.h"
#include "exhibit/loader.h"
#include "exhibit/names.h"
#include "exhibit/translations.h"
#include "exhibit/values.h"

#include <sys/stat.h>

enum { DEEPEST_LISTED = 16 };

struct listed_part {
	enum part_type type;
	unsigned flags;
	int parent, activity;
	const char *section, *name;
	const struct settings *settings;
	const struct activity_kind *kind;
	const char *picture;
	struct size size;
	GSList *headings;
};

struct part_lister {
	struct exhibit_loader *loader;
	GArray *parts;
	/* Each of these holds a number plus one. */
	GHashTable *indexes; /* of parts, by their settings or, for strays, folded heading */
	GHashTable *owners;  /* by entry */
	GHashTable *ranks;   /* by entry */
};

static int number_of(GHashTable *table, const void *key)
{
	return GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1;
}

static void note_number(GHashTable *table, const void *key, int number)
{
	if (key && !g_hash_table_contains(table, key))
		g_hash_table_insert(table, (void *)key, GINT_TO_POINTER(number + 1));
}

static struct listed_part *part_at(const struct part_lister *lister, int index)
{
	return &g_array_index(lister->parts, struct listed_part, index);
}

static int add_part(struct part_lister *lister, struct listed_part part)
{
	part.section = part.section ? part.section : settings_subject(part.settings);
	part.name = part.name ? part.name : part.section;
	note_number(lister->indexes, part.settings, (int)lister->parts->len);
	g_array_append_val(lister->parts, part);
	return (int)lister->parts->len - 1;
}

/* Lists a page of the menu, if that has not been done yet. */
static int index_of_page(struct part_lister *lister, const struct entry *folder)
{
	const struct submenu *page = folder->submenu;

	if (!page || g_hash_table_contains(lister->indexes, page->settings))
		return page ? number_of(lister->indexes, page->settings) : 0;

	const char *suffix = names_lookup(lister->loader->by_name, page->name) ? MENU_SUFFIX : "";
	int index = add_part(
		lister,
		(struct listed_part){.type = PART_MENU,
				     .parent = index_of_page(lister, folder->parent),
				     .activity = -1,
				     .section = arena_keep(lister->loader->arena,
							   g_strconcat(page->name, suffix, NULL)),
				     .name = page->name,
				     .settings = page->settings});

	note_number(lister->owners, folder, index);
	return index;
}

static const struct entry *page_of(const struct exhibit_loader *loader,
				   const struct activity_builder *builder)
{
	const char *name = settings_string(builder->activity.settings, "menu");
	const struct entry *named = name ? loader_find_menu(loader, name) : NULL;

	return named ? named : builder->entry ? builder->entry->parent : builder->page;
}

/* An empty page has no activity to stand for it, so it goes by its name. */
static void list_pages_before(struct part_lister *lister, const struct entry *page,
			      const char *order)
{
	GPtrArray *menus = lister->loader->menus;

	if (page->parent)
		list_pages_before(lister, page->parent, page->order);
	for (guint i = 0; order && i < menus->len; i++) {
		const struct entry *folder = menus->pdata[i];

		if (folder->parent == page && name_compare(folder->order, order) < 0)
			index_of_page(lister, folder);
	}
}

/* A section with no number has no sort key, unless it is last on its page and so follows all. */
static const char *order_of(const struct exhibit_loader *loader,
			    const struct activity_builder *builder, const struct entry *page)
{
	if (builder->entry || builder->numbered_heading)
		return builder->entry ? builder->entry->order : builder->numbered_heading;
	for (guint i = loader->builders->len - 1; loader_builder(loader, i) != builder; i--) {
		const struct activity_builder *later = loader_builder(loader, i);

		if ((later->entry || later->numbered_heading) && page_of(loader, later) == page)
			return NULL;
	}
	return "\xff";
}

static const char *picture_of_settings(const struct settings *settings)
{
	const struct asset *picture = settings_picture(settings, "poster");

	picture = picture ? picture : settings_picture(settings, "photo");
	return picture ? picture->source.file : NULL;
}

static enum part_type type_of_object(const struct activity_kind *kind, const struct object *object)
{
	if (object->source.file || object->has_folder)
		return PART_OBJECT;
	if (kind->has_section_objects)
		return PART_QUESTION;
	return settings_has(object->settings, "at") || settings_has(object->settings, "outline")
		       ? PART_PLACE
		       : PART_OBJECT;
}

static void list_object(struct part_lister *lister, const struct activity_builder *builder,
			const struct object *object, const struct object *holder)
{
	const struct activity_kind *kind = builder->activity.kind;
	int activity = number_of(lister->indexes, builder->activity.settings);
	int parent = holder ? number_of(lister->indexes, holder->settings) : -1;
	bool is_within_file = object->source.file && builder->entry->kind != ENTRY_FOLDER;
	bool takes_places = kind->is_collection && keys_find(kind->object_keys, "at") &&
			    object->source.file && !object->is_film;

	add_part(lister, (struct listed_part){.type = type_of_object(kind, object),
					      .flags = (is_within_file ? PART_IS_FIXED : 0) |
						       (object->has_folder ? PART_IS_GROUP : 0) |
						       (takes_places ? PART_TAKES_PLACES : 0),
					      .parent = parent < 0 ? activity : parent,
					      .activity = activity,
					      .name = object->name,
					      .settings = object->settings,
					      .picture = object->source.file});
}

/* A layer of frames is its folder. */
static void note_piece(struct part_lister *lister, const struct activity_builder *builder, int rank)
{
	const struct piece *piece = &g_array_index(builder->pieces, struct piece, rank);
	const struct entry *file = entry_at(lister->loader->root, piece->frames->path);
	int index = number_of(lister->indexes, piece->object->settings);

	part_at(lister, index)->size = piece->frames->info.size;
	for (const struct entry *at = file; at && at != builder->entry; at = at->parent) {
		const struct entry *above = piece->group ? at->parent->parent : at->parent;

		if (builder->activity.kind->is_collection ? at == file : above == builder->entry)
			note_number(lister->owners, at, index);
		note_number(lister->ranks, at, rank);
	}
}

static void note_group_folders(struct part_lister *lister, const struct activity_builder *builder)
{
	GPtrArray *children = entry_children(builder->entry);

	for (guint i = 0; i < children->len; i++) {
		const struct entry *entry = children->pdata[i];
		const struct object *object =
			entry->kind == ENTRY_FOLDER
				? names_lookup(builder->by_name, entry_layer_name(entry))
				: NULL;

		if (object && object->has_folder)
			note_number(lister->owners, entry,
				    number_of(lister->indexes, object->settings));
	}
}

static void list_objects(struct part_lister *lister, const struct activity_builder *builder)
{
	g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);

	for (guint i = 0; i < builder->pieces->len; i++) {
		const struct piece *piece = &g_array_index(builder->pieces, struct piece, i);

		if (piece->group)
			g_hash_table_insert(groups, (void *)piece->object, (void *)piece->group);
	}
	for (guint i = 0; i < builder->objects->len; i++) {
		const struct object *object = builder->objects->pdata[i];

		list_object(lister, builder, object,
			    object->picture ? object->picture
					    : g_hash_table_lookup(groups, object));
	}
	for (guint i = 0; i < builder->pieces->len; i++)
		note_piece(lister, builder, (int)i);
	if (builder->entry)
		note_group_folders(lister, builder);
}

static void list_activity(struct part_lister *lister, const struct activity_builder *builder)
{
	const struct activity *activity = &builder->activity;
	const struct entry *page = page_of(lister->loader, builder);
	bool takes_places =
		keys_find(activity->kind->object_keys, "at") && builder->entry &&
		(!activity->kind->is_collection || builder->entry->kind == ENTRY_PICTURE);
	const struct asset *picture =
		builder->pieces->len ? g_array_index(builder->pieces, struct piece, 0).frames
		: activity->film && asset_is_film(activity->film) ? activity->film
								  : NULL;

	list_pages_before(lister, page, order_of(lister->loader, builder, page));

	int parent = index_of_page(lister, page);
	int index = (int)lister->parts->len;

	add_part(lister, (struct listed_part){.type = PART_ACTIVITY,
					      .flags = (builder->broken ? PART_IS_BROKEN : 0) |
						       (takes_places ? PART_TAKES_PLACES : 0),
					      .parent = parent,
					      .activity = index,
					      .settings = activity->settings,
					      .kind = activity->kind,
					      .picture = picture ? picture->source.file : NULL,
					      .size = activity->canvas});
	note_number(lister->owners, builder->entry, index);
	if (activity->kind->object_keys)
		list_objects(lister, builder);
}

static void tie_heading(struct part_lister *lister, const struct heading *heading)
{
	const struct settings *own = heading->builder ? heading->builder->activity.settings : NULL;
	const struct settings *settings = heading->filled   ? heading->filled
					  : heading->object ? NULL
							    : own;
	g_autofree char *spelling = ini_fold_heading(heading->section->name);
	/* Interned, so that its address serves as a key. */
	char *folded = g_string_chunk_insert_const(lister->loader->arena->texts, spelling);
	int index = number_of(lister->indexes, settings ? (const void *)settings : folded);

	if (index < 0) {
		index = add_part(lister,
				 (struct listed_part){.type = PART_STRAY,
						      .parent = -1,
						      .activity = number_of(lister->indexes, own),
						      .section = heading->section->name});
		note_number(lister->indexes, folded, index);
	}

	struct listed_part *part = part_at(lister, index);

	if (!part->headings || part->headings->data != folded)
		part->headings = g_slist_prepend(part->headings, folded);
}

static void list_parts(struct part_lister *lister)
{
	const struct exhibit_loader *loader = lister->loader;
	struct listed_part whole = {.flags = PART_IS_FIXED, .parent = -1, .activity = -1};

	whole.settings = loader->exhibit->settings;
	add_part(lister, whole);
	whole.type = PART_LABELS;
	whole.settings = loader->exhibit->labels;
	add_part(lister, whole);
	for (guint i = 0; i < loader->builders->len; i++)
		list_activity(lister, loader_builder(loader, i));
	for (guint i = 0; i < loader->menus->len; i++)
		index_of_page(lister, loader->menus->pdata[i]);
	for (guint i = 0; i < loader->headings->len; i++)
		tie_heading(lister, loader_heading(loader, i));
}

/* A picture or a file of subtitles in place of words serves every language. */
static bool has_words(const struct settings *settings, const struct key *key)
{
	if (key->kind != VALUE_TEXT || !settings_has(settings, key->name))
		return false;

	const char *first = settings_translation(settings, key->name, NULL);

	return !first || !value_names_file(key, first);
}

static bool has_gap(const struct exhibit *exhibit, const struct settings *settings, int language)
{
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++)
		if (has_words(settings, key) &&
		    translation_is_missing(exhibit, settings, key, language))
			return true;
	return false;
}

static const char *title_of(const struct listed_part *part)
{
	const char *title =
		part->settings ? settings_text(part->settings,
					       part->type == PART_QUESTION ? "text" : "title", NULL)
			       : NULL;

	return title ? title : part->name;
}

static const char *or_empty(const char *text)
{
	return text ? text : "";
}

static void pack_part(GVariantBuilder *list, const struct exhibit *exhibit,
		      const struct listed_part *part)
{
	bool has_texts = part->settings && part->type != PART_LABELS && exhibit->language_count > 1;
	const char *picture = part->picture || !part->settings
				      ? part->picture
				      : picture_of_settings(part->settings);
	g_autoptr(GPtrArray) gaps = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	g_autoptr(GPtrArray) headings = g_ptr_array_new_null_terminated(1, NULL, TRUE);

	for (int i = 0; has_texts && i < exhibit->language_count; i++)
		if (has_gap(exhibit, part->settings, i))
			g_ptr_array_add(gaps, (char *)exhibit->languages[i]);
	for (const GSList *heading = part->headings; heading; heading = heading->next)
		g_ptr_array_add(headings, heading->data);
	g_variant_builder_add(list, "(uuiissss^ayii^as^as)", part->type, part->flags, part->parent,
			      part->activity, part->section, part->name, title_of(part),
			      part->kind ? part->kind->name : "", or_empty(picture),
			      part->size.width, part->size.height, gaps->pdata, headings->pdata);
}

static enum file_type type_of_file(const struct entry *entry)
{
	static const enum file_type types[] = {
		[ENTRY_FOLDER] = FILE_FOLDER,   [ENTRY_PICTURE] = FILE_PICTURE,
		[ENTRY_LAYERED] = FILE_LAYERED, [ENTRY_FILM] = FILE_FILM,
		[ENTRY_RECORDING] = FILE_SOUND, [ENTRY_SUBTITLES] = FILE_SUBTITLES,
		[ENTRY_OTHER] = FILE_OTHER,     [ENTRY_BAD_LINK] = FILE_OTHER};

	return entry->kind == ENTRY_OTHER && name_ends_in(entry->file, FONT_ENDINGS)
		       ? FILE_FONT
		       : types[entry->kind];
}

/* `played` holds the entries that are frames of some piece. */
static void pack_files(GVariantBuilder *list, const struct part_lister *lister, GHashTable *played,
		       struct entry *folder, int depth)
{
	GPtrArray *children = entry_children(folder);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];
		int owner = number_of(lister->owners, entry);
		bool is_used = owner >= 0 || entry->referenced || entry->accounted_for ||
			       entry->is_source || g_hash_table_contains(played, entry->path);
		struct stat file = {0};

		if (g_strcmp0(entry->path, lister->loader->exhibit->ini_path) == 0)
			continue;
		lstat(entry->path, &file);
		g_variant_builder_add(list, "(^ayuxbii)", entry->relative, type_of_file(entry),
				      (gint64)file.st_size, is_used, owner,
				      number_of(lister->ranks, entry));
		if (entry->kind == ENTRY_FOLDER && !entry->is_link && depth < DEEPEST_LISTED)
			pack_files(list, lister, played, entry, depth + 1);
	}
}

static GVariant *pack_all_files(const struct part_lister *lister)
{
	g_autoptr(GHashTable) played = g_hash_table_new(g_str_hash, g_str_equal);
	GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" CONTENTS_FILE));

	for (guint i = 0; i < lister->loader->builders->len; i++) {
		const GArray *pieces = loader_builder(lister->loader, i)->pieces;

		for (guint j = 0; j < pieces->len; j++) {
			const struct piece *piece = &g_array_index(pieces, struct piece, j);

			for (int frame = 0; frame < piece->frame_count; frame++)
				g_hash_table_add(played, (char *)piece->frames[frame].path);
		}
	}
	pack_files(&list, lister, played, lister->loader->root, 0);
	return g_variant_builder_end(&list);
}

static void pack_references(GVariantBuilder *list, const struct exhibit_loader *loader,
			    const struct heading *heading)
{
	for (const struct ini_entry *line = heading->section->entries; line; line = line->next) {
		const struct key *key = loader_find_key(loader, line->key);

		if (!key || !value_names_file(key, line->value))
			continue;

		g_autofree char *name = value_unquote(line->value);
		g_autofree char *folded = ini_fold_heading(heading->section->name);
		const struct entry *file =
			entry_find(loader->root, loader_folder_near(loader, heading), name, NULL);

		if (file)
			g_variant_builder_add(list, "(sss^ay)", folded, line->key,
					      or_empty(line->language), file->relative);
	}
}

static GVariant *valid_text(const char *text)
{
	return g_variant_new_take_string(g_utf8_make_valid(or_empty(text), -1));
}

static GVariant *pack_findings(const struct findings *findings)
{
	GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" CONTENTS_FINDING));

	for (guint i = 0; i < findings->list->len; i++) {
		const struct finding *finding = findings_at(findings, i);
		struct source_location at = finding->source;

		g_variant_builder_add(&list, "(u@s^ayi@s@s@s)", finding->severity,
				      valid_text(finding->message), or_empty(at.file), at.line,
				      valid_text(at.section), valid_text(at.key),
				      valid_text(at.language));
	}
	return g_variant_builder_end(&list);
}

GVariant *loader_pack_contents(struct exhibit_loader *loader)
{
	g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(struct listed_part));
	g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
	struct part_lister lister = {loader, parts, indexes, owners, ranks};
	GVariantBuilder packed = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" CONTENTS_PART));
	GVariantBuilder references = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" CONTENTS_REFERENCE));
	GVariant *findings = pack_findings(loader->findings);

	list_parts(&lister);
	for (int i = 0; i < (int)parts->len; i++) {
		pack_part(&packed, loader->exhibit, part_at(&lister, i));
		g_slist_free(part_at(&lister, i)->headings);
	}
	for (guint i = 0; i < loader->headings->len; i++)
		pack_references(&references, loader, loader_heading(loader, i));

	GVariant *members[] = {g_variant_new_strv(loader->exhibit->languages, -1),
			       g_variant_builder_end(&packed), pack_all_files(&lister),
			       g_variant_builder_end(&references), findings};

	return g_variant_ref_sink(g_variant_new_tuple(members, G_N_ELEMENTS(members)));
}
