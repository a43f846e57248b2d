#include "sheet/inventory.h"

#include "exhibit/values.h"
#include "ui/labels.h"

#include <string.h>

/* A kind's `check` would leave out a quiz that has no questions yet. */
static const struct exhibit_schema *without_checks(const struct exhibit_schema *schema,
						   struct arena *arena)
{
	guint count = g_strv_length((char **)schema->kinds);
	struct exhibit_schema *lenient = arena_keep(arena, g_memdup2(schema, sizeof *schema));
	const struct activity_kind **list = arena_allocate(arena, count + 1, sizeof(void *));
	struct activity_kind *kinds = arena_allocate(arena, count, sizeof *kinds);

	for (guint i = 0; i < count; i++) {
		kinds[i] = *schema->kinds[i];
		kinds[i].check = NULL;
		list[i] = &kinds[i];
	}
	lenient->kinds = list;
	return lenient;
}

static void *look_up(GHashTable *table, const char *first, const char *second)
{
	g_autofree char *heading = g_strconcat(first, second ? "/" : NULL, second, NULL);
	g_autofree char *folded = ini_fold_heading(heading);

	return g_hash_table_lookup(table, folded);
}

static void enter(struct inventory *inventory, GHashTable *table, const char *name,
		  const struct inventory_item *item)
{
	char *folded = arena_keep_text(&inventory->arena, ini_fold_heading(name));

	if (!g_hash_table_contains(table, folded))
		g_hash_table_insert(table, folded, (void *)item);
}

static const struct inventory_item *add(struct inventory *inventory,
					struct inventory_item described)
{
	struct inventory_item *item = arena_allocate(&inventory->arena, 1, sizeof *item);
	int line = described.settings ? settings_source(described.settings, NULL, NULL).line : 0;
	const char *written = ini_editor_heading_at(inventory->editor, line);

	*item = described;
	item->name = item->name ? item->name : settings_subject(item->settings);
	item->heading = written ? written : item->name;
	g_ptr_array_add(inventory->items, item);
	enter(inventory, inventory->by_name, item->name, item);
	if (written)
		enter(inventory, inventory->by_name, written, item);
	return item;
}

static const char *base_of(const char *path)
{
	for (const char *at = path; *at; at++)
		if (*at == '/' || *at == '\\')
			path = at + 1;
	return path;
}

static void add_activity(struct inventory *inventory, const struct activity *activity)
{
	guint first = inventory->items->len + 1;

	add(inventory,
	    (struct inventory_item){.settings = activity->settings, .activity = activity});
	if (!activity->kind->object_keys)
		return;
	for (int i = 0; i < activity->object_count; i++)
		add(inventory, (struct inventory_item){.settings = activity->objects[i].settings,
						       .activity = activity,
						       .is_object = true});
	for (const struct piece *piece = activity->pieces;
	     piece && piece < activity->pieces + activity->piece_count; piece++) {
		if (piece->frames->member || piece->frame_count > 1)
			continue;

		g_autofree char *file =
			g_strconcat(activity->name, "/", base_of(piece->frames->path), NULL);

		enter(inventory, inventory->by_file, file,
		      inventory->items->pdata[first + piece->object->index]);
	}
}

static void add_submenu(struct inventory *inventory, const struct submenu *page)
{
	const char *suffix = exhibit_find(inventory->exhibit, page->name) ? ".menu" : "";
	char *name = arena_keep_text(&inventory->arena, g_strconcat(page->name, suffix, NULL));

	add(inventory, (struct inventory_item){.name = name, .settings = page->settings});
}

bool inventory_has_language(const struct inventory *inventory, const char *code)
{
	return g_ptr_array_find_with_equal_func(inventory->languages, code, g_str_equal, NULL);
}

static void add_section(struct inventory *inventory, const struct ini_section *section)
{
	if (!inventory_find(inventory, section->name))
		add(inventory, (struct inventory_item){.name = section->name});
	for (const struct ini_entry *entry = section->entries; entry; entry = entry->next) {
		g_autofree char *code =
			entry->language && *entry->value ? language_code(entry->language) : NULL;

		if (code && inventory->languages->len < 2 * MAX_LANGUAGES &&
		    !inventory_has_language(inventory, code))
			g_ptr_array_add(inventory->languages,
					arena_keep(&inventory->arena, g_steal_pointer(&code)));
	}
}

static void add_all(struct inventory *inventory)
{
	const struct exhibit *exhibit = inventory->exhibit;

	for (int i = 0; i < exhibit->language_count; i++)
		g_ptr_array_add(inventory->languages, (char *)exhibit->languages[i]);
	add(inventory, (struct inventory_item){.settings = exhibit->settings});
	for (int i = 0; i < exhibit->submenu_count; i++)
		add_submenu(inventory, exhibit->submenus[i]);
	for (int i = 0; i < exhibit->activity_count; i++)
		add_activity(inventory, &exhibit->activities[i]);
	add(inventory, (struct inventory_item){.settings = exhibit->labels});
	for (const struct ini_section *section = ini_editor_sections(inventory->editor); section;
	     section = section->next)
		add_section(inventory, section);
}

static bool open_ini(struct inventory *inventory, struct error *error)
{
	const struct exhibit *exhibit = inventory->exhibit;
	GPtrArray *keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	struct ini_dialect *dialect = arena_allocate(&inventory->arena, 1, sizeof *dialect);

	for (const struct key_table *table = inventory->tables; table->keys; table++)
		keys_list(table->keys, keys);
	*dialect = (struct ini_dialect){
		.first_section = "exhibit",
		.keys = arena_keep(&inventory->arena, g_ptr_array_free(keys, FALSE)),
		.blank = "[exhibit]\nformat = 1\n"};
	inventory->ini_path = exhibit->ini_path;
	if (!exhibit->ini_path) {
		inventory->ini_path = arena_keep(&inventory->arena,
						 g_build_filename(exhibit->folder, INI_NAME, NULL));
		if (g_file_test(inventory->ini_path, G_FILE_TEST_IS_SYMLINK))
			return error_set(
				error,
				"%s: this link leads to no file within the exhibit: put the file in its place",
				inventory->ini_path);
	}
	inventory->editor = ini_editor_open(inventory->ini_path, dialect, error);
	return inventory->editor;
}

struct inventory *inventory_open(const char *folder, const struct exhibit_schema *schema,
				 struct error *error)
{
	struct inventory *opened = g_new(struct inventory, 1);

	*opened = (struct inventory){.schema = schema,
				     .items = g_ptr_array_new(),
				     .languages = g_ptr_array_new(),
				     .by_name = g_hash_table_new(g_str_hash, g_str_equal),
				     .by_file = g_hash_table_new(g_str_hash, g_str_equal)};
	arena_init(&opened->arena);
	opened->tables = schema_key_tables(schema, &opened->arena);
	opened->exhibit = exhibit_open(folder, without_checks(schema, &opened->arena), error);
	if (!opened->exhibit || !open_ini(opened, error)) {
		inventory_close(opened);
		return NULL;
	}
	add_all(opened);
	return opened;
}

void inventory_close(struct inventory *inventory)
{
	if (!inventory)
		return;

	ini_editor_destroy(inventory->editor);
	exhibit_close(inventory->exhibit);
	g_ptr_array_unref(inventory->items);
	g_ptr_array_unref(inventory->languages);
	g_hash_table_unref(inventory->by_name);
	g_hash_table_unref(inventory->by_file);
	arena_finish(&inventory->arena);
	g_free(inventory);
}

static bool names_file(const char *name)
{
	return picture_has_extension(name) || name_ends_in(name, FILM_ENDINGS);
}

static bool has_suffix(const struct inventory *inventory, const char *name)
{
	for (const struct activity_kind *const *kind = inventory->schema->kinds; *kind; kind++)
		if (name_ends_in(name, (*kind)->name))
			return true;
	return names_file(name) || name_ends_in(name, "menu ora psd psb");
}

/* "02 album.gallery" is "album", but 1987.13.1 is not 1987.13. */
static const struct inventory_item *find_activity(const struct inventory *inventory, char *name)
{
	for (;;) {
		const struct inventory_item *item = look_up(inventory->by_name, name, NULL);
		char *dot = strrchr(name, '.');

		item = item ? item : look_up(inventory->by_name, name_without_number(name), NULL);
		if (item || !dot || !has_suffix(inventory, name))
			return item;
		*dot = '\0';
	}
}

const struct inventory_item *inventory_find(const struct inventory *inventory, const char *heading)
{
	const struct inventory_item *item = look_up(inventory->by_name, heading, NULL);

	if (item || strlen(heading) > PATH_MAX)
		return item;

	g_auto(GStrv) names = g_strsplit(heading, "/", 2);

	item = names[0] ? find_activity(inventory, g_strstrip(names[0])) : NULL;
	if (!item || !names[1] || !*g_strstrip(names[1]))
		return item;
	return item->activity ? inventory_find_object(inventory, item->activity, names[1]) : NULL;
}

/* Only a real extension is dropped, since 1987.13.1 is not 1987.13. A database may name the master
 * TIFF of a JPEG in the exhibit, so it need not be the same one. */
const struct inventory_item *inventory_find_object(const struct inventory *inventory,
						   const struct activity *activity,
						   const char *name)
{
	const struct inventory_item *item = look_up(inventory->by_name, activity->name, name);

	if (item || activity->kind->has_section_objects)
		return item;

	bool is_file = names_file(name);
	g_autofree char *stem = g_strdup(is_file ? base_of(name) : name);

	if (is_file && (item = look_up(inventory->by_file, activity->name, stem)))
		return item;
	if (is_file && strrchr(stem, '.'))
		*strrchr(stem, '.') = '\0';
	item = look_up(inventory->by_name, activity->name, stem);
	return item ? item : look_up(inventory->by_name, activity->name, name_without_number(stem));
}

const struct inventory_item *inventory_add_object(struct inventory *inventory,
						  const struct activity *activity, const char *name)
{
	g_autofree char *path = g_strconcat(activity->name, "/", name, NULL);

	return add(inventory, (struct inventory_item){
				      .name = arena_keep(&inventory->arena, name_of_file(path)),
				      .activity = activity,
				      .is_object = true});
}

const struct inventory_item *inventory_add_activity(struct inventory *inventory, const char *name,
						    const struct activity_kind *kind)
{
	struct activity *activity = arena_allocate(&inventory->arena, 1, sizeof *activity);

	activity->name = activity->shown = arena_keep(&inventory->arena, name_of_file(name));
	activity->kind = kind;
	ini_editor_set(inventory->editor, (struct ini_address){activity->name, "type"}, kind->name);
	return add(inventory,
		   (struct inventory_item){.name = activity->name, .activity = activity});
}

/* Nothing is known of a section whose pictures are missing, so it may have any key but a label. */
static bool takes_table(const struct inventory_item *item, const struct key_table *table)
{
	if (!item->activity)
		return table->section != SECTION_LABELS;
	return table->section == (item->is_object ? SECTION_OBJECT : SECTION_ACTIVITY) &&
	       (!table->kind || strcmp(table->kind->name, item->activity->kind->name) == 0);
}

const struct key *inventory_key(const struct inventory *inventory,
				const struct inventory_item *item, int index)
{
	if (item->settings)
		return settings_key(item->settings, index);
	for (const struct key_table *table = inventory->tables; table->keys; table++)
		for (const struct key *key = table->keys; key->name && takes_table(item, table);
		     key++)
			if (index-- == 0)
				return key;
	return NULL;
}

const struct key *inventory_find_key(const struct inventory *inventory,
				     const struct inventory_item *item, const char *name)
{
	const struct key *key;

	for (int i = 0; (key = inventory_key(inventory, item, i)); i++)
		if (strcmp(key->name, name) == 0)
			break;
	return key;
}

static bool is_first(const struct inventory *inventory, const char *language)
{
	return !language || strcmp(language, inventory->exhibit->languages[0]) == 0;
}

static const char *value_at(const struct inventory *inventory, struct ini_address address)
{
	const char *value = ini_editor_get(inventory->editor, address);

	return value && *value ? value : NULL;
}

struct ini_address inventory_address(const struct inventory *inventory,
				     const struct inventory_item *item, const char *key,
				     const char *language)
{
	int line = item->settings ? settings_source(item->settings, key, language).line : 0;
	const char *written = ini_editor_heading_at(inventory->editor, line);
	struct ini_address address = {written ? written : item->heading, key,
				      language ? language : inventory->exhibit->languages[0]};

	/* The first language needs no brackets, but where it has them, that line wins. */
	if (is_first(inventory, language) && !value_at(inventory, address))
		address.language = NULL;
	return address;
}

const char *inventory_value(const struct inventory *inventory, const struct inventory_item *item,
			    const char *key, const char *language)
{
	return value_at(inventory, inventory_address(inventory, item, key, language));
}

const char *inventory_default(const struct inventory *inventory, const struct inventory_item *item,
			      const char *key, const char *language)
{
	bool is_question = item->is_object && item->activity->kind->has_section_objects;

	if (item->settings == inventory->exhibit->labels)
		return label_built_in(key, language ? language : inventory->exhibit->languages[0]);
	if (!item->settings || is_question || strcmp(key, "title") != 0 ||
	    !is_first(inventory, language))
		return NULL;
	return settings_text(item->settings, key, NULL);
}

bool inventory_lacks_label(const struct inventory *inventory, const char *label,
			   const char *language)
{
	return (is_first(inventory, language) || !label_is_for_staff(label)) &&
	       !label_built_in(label, language) &&
	       !inventory_value(inventory, inventory_find(inventory, "exhibit/labels"), label,
				language);
}
