#include "sheet/catalogue.h"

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

static void enter(struct catalogue *catalogue, GHashTable *table, const char *name,
		  const struct catalogue_item *item)
{
	char *folded = arena_keep_text(&catalogue->arena, ini_fold_heading(name));

	if (!g_hash_table_contains(table, folded))
		g_hash_table_insert(table, folded, (void *)item);
}

static const struct catalogue_item *add(struct catalogue *catalogue,
					struct catalogue_item described)
{
	struct catalogue_item *item = arena_allocate(&catalogue->arena, 1, sizeof *item);
	int line = described.settings ? settings_source(described.settings, NULL, NULL).line : 0;
	const char *written = ini_editor_heading_at(catalogue->editor, line);

	*item = described;
	item->name = item->name ? item->name : settings_subject(item->settings);
	item->heading = written ? written : item->name;
	g_ptr_array_add(catalogue->items, item);
	enter(catalogue, catalogue->by_name, item->name, item);
	if (written)
		enter(catalogue, catalogue->by_name, written, item);
	return item;
}

static const char *base_of(const char *path)
{
	for (const char *at = path; *at; at++)
		if (*at == '/' || *at == '\\')
			path = at + 1;
	return path;
}

static void add_activity(struct catalogue *catalogue, const struct activity *activity)
{
	guint first = catalogue->items->len + 1;

	add(catalogue,
	    (struct catalogue_item){.settings = activity->settings, .activity = activity});
	if (!activity->kind->object_keys)
		return;
	for (int i = 0; i < activity->object_count; i++)
		add(catalogue, (struct catalogue_item){.settings = activity->objects[i].settings,
						       .activity = activity,
						       .is_object = true});
	for (const struct piece *piece = activity->pieces;
	     piece && piece < activity->pieces + activity->piece_count; piece++) {
		if (piece->frames->member || piece->frame_count > 1)
			continue;

		g_autofree char *file =
			g_strconcat(activity->name, "/", base_of(piece->frames->path), NULL);

		enter(catalogue, catalogue->by_file, file,
		      catalogue->items->pdata[first + piece->object->index]);
	}
}

static void add_submenu(struct catalogue *catalogue, const struct submenu *page)
{
	const char *suffix = exhibit_find(catalogue->exhibit, page->name) ? ".menu" : "";
	char *name = arena_keep_text(&catalogue->arena, g_strconcat(page->name, suffix, NULL));

	add(catalogue, (struct catalogue_item){.name = name, .settings = page->settings});
}

bool catalogue_has_language(const struct catalogue *catalogue, const char *code)
{
	return g_ptr_array_find_with_equal_func(catalogue->languages, code, g_str_equal, NULL);
}

static void add_section(struct catalogue *catalogue, const struct ini_section *section)
{
	if (!catalogue_find(catalogue, section->name))
		add(catalogue, (struct catalogue_item){.name = section->name});
	for (const struct ini_entry *entry = section->entries; entry; entry = entry->next) {
		g_autofree char *code =
			entry->language && *entry->value ? language_code(entry->language) : NULL;

		if (code && catalogue->languages->len < 2 * MAX_LANGUAGES &&
		    !catalogue_has_language(catalogue, code))
			g_ptr_array_add(catalogue->languages,
					arena_keep(&catalogue->arena, g_steal_pointer(&code)));
	}
}

static void add_all(struct catalogue *catalogue)
{
	const struct exhibit *exhibit = catalogue->exhibit;

	for (int i = 0; i < exhibit->language_count; i++)
		g_ptr_array_add(catalogue->languages, (char *)exhibit->languages[i]);
	add(catalogue, (struct catalogue_item){.settings = exhibit->settings});
	for (int i = 0; i < exhibit->submenu_count; i++)
		add_submenu(catalogue, exhibit->submenus[i]);
	for (int i = 0; i < exhibit->activity_count; i++)
		add_activity(catalogue, &exhibit->activities[i]);
	add(catalogue, (struct catalogue_item){.settings = exhibit->labels});
	for (const struct ini_section *section = ini_editor_sections(catalogue->editor); section;
	     section = section->next)
		add_section(catalogue, section);
}

static bool open_ini(struct catalogue *catalogue, struct error *error)
{
	const struct exhibit *exhibit = catalogue->exhibit;
	GPtrArray *keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	struct ini_dialect *dialect = arena_allocate(&catalogue->arena, 1, sizeof *dialect);

	for (const struct key_table *table = catalogue->tables; table->keys; table++)
		keys_list(table->keys, keys);
	*dialect = (struct ini_dialect){
		.first_section = "exhibit",
		.keys = arena_keep(&catalogue->arena, g_ptr_array_free(keys, FALSE)),
		.blank = "[exhibit]\nformat = 1\n"};
	catalogue->ini_path = exhibit->ini_path;
	if (!exhibit->ini_path) {
		catalogue->ini_path = arena_keep(&catalogue->arena,
						 g_build_filename(exhibit->folder, INI_NAME, NULL));
		if (g_file_test(catalogue->ini_path, G_FILE_TEST_IS_SYMLINK))
			return error_set(
				error,
				"%s: this link leads to no file within the exhibit: put the file in its place",
				catalogue->ini_path);
	}
	catalogue->editor = ini_editor_open(catalogue->ini_path, dialect, error);
	return catalogue->editor;
}

struct catalogue *catalogue_open(const char *folder, const struct exhibit_schema *schema,
				 struct error *error)
{
	struct catalogue *opened = g_new(struct catalogue, 1);

	*opened = (struct catalogue){.schema = schema,
				     .items = g_ptr_array_new(),
				     .languages = g_ptr_array_new(),
				     .by_name = g_hash_table_new(g_str_hash, g_str_equal),
				     .by_file = g_hash_table_new(g_str_hash, g_str_equal)};
	arena_init(&opened->arena);
	opened->tables = schema_key_tables(schema, &opened->arena);
	opened->exhibit = exhibit_open(folder, without_checks(schema, &opened->arena), error);
	if (!opened->exhibit || !open_ini(opened, error)) {
		catalogue_close(opened);
		return NULL;
	}
	add_all(opened);
	return opened;
}

void catalogue_close(struct catalogue *catalogue)
{
	if (!catalogue)
		return;

	ini_editor_destroy(catalogue->editor);
	exhibit_close(catalogue->exhibit);
	g_ptr_array_unref(catalogue->items);
	g_ptr_array_unref(catalogue->languages);
	g_hash_table_unref(catalogue->by_name);
	g_hash_table_unref(catalogue->by_file);
	arena_finish(&catalogue->arena);
	g_free(catalogue);
}

static bool names_file(const char *name)
{
	return picture_has_extension(name) || name_ends_in(name, FILM_ENDINGS);
}

static bool has_suffix(const struct catalogue *catalogue, const char *name)
{
	for (const struct activity_kind *const *kind = catalogue->schema->kinds; *kind; kind++)
		if (name_ends_in(name, (*kind)->name))
			return true;
	return names_file(name) || name_ends_in(name, "menu ora psd psb");
}

/* "02 album.gallery" is "album", but 1987.13.1 is not 1987.13. */
static const struct catalogue_item *find_activity(const struct catalogue *catalogue, char *name)
{
	for (;;) {
		const struct catalogue_item *item = look_up(catalogue->by_name, name, NULL);
		char *dot = strrchr(name, '.');

		item = item ? item : look_up(catalogue->by_name, name_without_number(name), NULL);
		if (item || !dot || !has_suffix(catalogue, name))
			return item;
		*dot = '\0';
	}
}

const struct catalogue_item *catalogue_find(const struct catalogue *catalogue, const char *heading)
{
	const struct catalogue_item *item = look_up(catalogue->by_name, heading, NULL);

	if (item || strlen(heading) > PATH_MAX)
		return item;

	g_auto(GStrv) names = g_strsplit(heading, "/", 2);

	item = names[0] ? find_activity(catalogue, g_strstrip(names[0])) : NULL;
	if (!item || !names[1] || !*g_strstrip(names[1]))
		return item;
	return item->activity ? catalogue_find_object(catalogue, item->activity, names[1]) : NULL;
}

/* Only a real extension is dropped, since 1987.13.1 is not 1987.13. A database may name the master
 * TIFF of a JPEG in the exhibit, so it need not be the same one. */
const struct catalogue_item *catalogue_find_object(const struct catalogue *catalogue,
						   const struct activity *activity,
						   const char *name)
{
	const struct catalogue_item *item = look_up(catalogue->by_name, activity->name, name);

	if (item || activity->kind->has_section_objects)
		return item;

	bool is_file = names_file(name);
	g_autofree char *stem = g_strdup(is_file ? base_of(name) : name);

	if (is_file && (item = look_up(catalogue->by_file, activity->name, stem)))
		return item;
	if (is_file && strrchr(stem, '.'))
		*strrchr(stem, '.') = '\0';
	item = look_up(catalogue->by_name, activity->name, stem);
	return item ? item : look_up(catalogue->by_name, activity->name, name_without_number(stem));
}

const struct catalogue_item *catalogue_add_object(struct catalogue *catalogue,
						  const struct activity *activity, const char *name)
{
	g_autofree char *path = g_strconcat(activity->name, "/", name, NULL);

	return add(catalogue, (struct catalogue_item){
				      .name = arena_keep(&catalogue->arena, name_of_file(path)),
				      .activity = activity,
				      .is_object = true});
}

const struct catalogue_item *catalogue_add_activity(struct catalogue *catalogue, const char *name,
						    const struct activity_kind *kind)
{
	struct activity *activity = arena_allocate(&catalogue->arena, 1, sizeof *activity);

	activity->name = activity->shown = arena_keep(&catalogue->arena, name_of_file(name));
	activity->kind = kind;
	ini_editor_set(catalogue->editor, (struct ini_address){activity->name, "type"}, kind->name);
	return add(catalogue,
		   (struct catalogue_item){.name = activity->name, .activity = activity});
}

/* Nothing is known of a section whose pictures are missing, so it may have any key but a label. */
static bool takes_table(const struct catalogue_item *item, const struct key_table *table)
{
	if (!item->activity)
		return table->section != SECTION_LABELS;
	return table->section == (item->is_object ? SECTION_OBJECT : SECTION_ACTIVITY) &&
	       (!table->kind || strcmp(table->kind->name, item->activity->kind->name) == 0);
}

const struct key *catalogue_key(const struct catalogue *catalogue,
				const struct catalogue_item *item, int index)
{
	if (item->settings)
		return settings_key(item->settings, index);
	for (const struct key_table *table = catalogue->tables; table->keys; table++)
		for (const struct key *key = table->keys; key->name && takes_table(item, table);
		     key++)
			if (index-- == 0)
				return key;
	return NULL;
}

const struct key *catalogue_find_key(const struct catalogue *catalogue,
				     const struct catalogue_item *item, const char *name)
{
	const struct key *key;

	for (int i = 0; (key = catalogue_key(catalogue, item, i)); i++)
		if (strcmp(key->name, name) == 0)
			break;
	return key;
}

static bool is_first(const struct catalogue *catalogue, const char *language)
{
	return !language || strcmp(language, catalogue->exhibit->languages[0]) == 0;
}

static const char *value_at(const struct catalogue *catalogue, struct ini_address address)
{
	const char *value = ini_editor_get(catalogue->editor, address);

	return value && *value ? value : NULL;
}

struct ini_address catalogue_address(const struct catalogue *catalogue,
				     const struct catalogue_item *item, const char *key,
				     const char *language)
{
	int line = item->settings ? settings_source(item->settings, key, language).line : 0;
	const char *written = ini_editor_heading_at(catalogue->editor, line);
	struct ini_address address = {written ? written : item->heading, key,
				      language ? language : catalogue->exhibit->languages[0]};

	/* The first language needs no brackets, but where it has them, that line wins. */
	if (is_first(catalogue, language) && !value_at(catalogue, address))
		address.language = NULL;
	return address;
}

const char *catalogue_value(const struct catalogue *catalogue, const struct catalogue_item *item,
			    const char *key, const char *language)
{
	return value_at(catalogue, catalogue_address(catalogue, item, key, language));
}

const char *catalogue_default(const struct catalogue *catalogue, const struct catalogue_item *item,
			      const char *key, const char *language)
{
	bool is_question = item->is_object && item->activity->kind->has_section_objects;

	if (item->settings == catalogue->exhibit->labels)
		return label_built_in(key, language ? language : catalogue->exhibit->languages[0]);
	if (!item->settings || is_question || strcmp(key, "title") != 0 ||
	    !is_first(catalogue, language))
		return NULL;
	return settings_text(item->settings, key, NULL);
}

bool catalogue_lacks_label(const struct catalogue *catalogue, const char *label,
			   const char *language)
{
	return (is_first(catalogue, language) || !label_is_for_staff(label)) &&
	       !label_built_in(label, language) &&
	       !catalogue_value(catalogue, catalogue_find(catalogue, "exhibit/labels"), label,
				language);
}
