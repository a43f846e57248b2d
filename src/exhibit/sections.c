/* Matches each section of exhibit.ini to the exhibit, an activity or an object, and fills in its
 * settings. */
#include "exhibit/loader.h"

#include "exhibit/drawings.h"
#include "exhibit/names.h"
#include "exhibit/values.h"
#include "media/sound.h"
#include "media/text.h"

struct file_search {
	struct exhibit_loader *loader;
	struct entry *near;
	const char *section;
};

static bool take_picture(struct source_location source, const struct entry *file,
			 struct value *value, struct error *error)
{
	struct asset *asset = arena_allocate(file->arena, 1, sizeof *asset);

	*asset = entry_asset(file);
	asset->source = source;
	value->picture = asset;
	if (!asset_probe_unnamed(asset, NULL, error))
		return false;
	drawing_enlarge(&asset->info);
	return true;
}

static bool take_sound(struct source_location source, const struct entry *file, struct value *value,
		       struct error *error)
{
	struct sound_file *recording = arena_allocate(file->arena, 1, sizeof *recording);

	*recording = (struct sound_file){.path = file->path, .source = source};
	value->recording = recording;
	return sound_probe(file->path, &recording->length, error);
}

static bool take_film(struct source_location source, const struct entry *file, struct value *value,
		      struct error *error)
{
	if (file->kind == ENTRY_RECORDING)
		return error_set(error, "this is a recording: name it with \"sound = \"");
	if (file->kind != ENTRY_FILM)
		return error_set(error, "expected a film, such as an MP4, MOV or WebM file");
	return take_picture(source, file, value, error);
}

static bool take_subtitles(struct source_location source, const struct entry *file,
			   struct value *value, struct error *error)
{
	struct subtitle_file subtitles = entry_subtitles(file);

	subtitles.source = source;
	value->subtitles = arena_keep(file->arena, g_memdup2(&subtitles, sizeof subtitles));
	return file->kind == ENTRY_SUBTITLES ||
	       error_set(error, "expected subtitles, in a file that ends with .srt or .vtt");
}

static bool can_draw(struct exhibit_loader *loader, const struct entry *font, struct error *error)
{
	bool can = font_probe(font->path, error);

	loader->exhibit->harmless_count += !can;
	return can;
}

/* A bad bold or italic file is reported, but the font is still used: that style is synthesised. */
static bool take_font(struct exhibit_loader *loader, const struct entry *file, struct value *value,
		      struct error *error)
{
	g_autoptr(GPtrArray) styles = entry_font_styles(file);
	struct error failure;

	for (guint i = 0; i < styles->len; i++) {
		const struct entry *style = styles->pdata[i];

		if (!can_draw(loader, style, &failure))
			entry_report(style, SEVERITY_ERROR, "%s", failure.message);
	}
	value->string = file->path;
	return can_draw(loader, file, error);
}

static bool find_file(void *data, struct value *value, struct error *error)
{
	const struct file_search *search = data;
	g_autofree char *name = value_unquote(value->text);
	struct entry *file = entry_find(search->loader->root, search->near, name, error);

	if (!file)
		return false;
	if (value->key->kind == VALUE_FONT)
		return take_font(search->loader, file, value, error);

	struct source_location source = {.file = file->relative,
					 .section = search->section,
					 .key = value->key->name,
					 .language = value->language};

	if (value->key->kind == VALUE_SOUND)
		return take_sound(source, file, value, error);
	if (value->key->kind == VALUE_FILM)
		return take_film(source, file, value, error);
	if (value->key->kind == VALUE_SUBTITLES || value->key->may_name_subtitles)
		return take_subtitles(source, file, value, error);
	return take_picture(source, file, value, error);
}

static void fill(struct exhibit_loader *loader, const struct settings *settings,
		 const struct heading *heading)
{
	struct entry *own = heading->builder ? heading->builder->entry : NULL;
	struct file_search search = {.loader = loader,
				     .near = own && own->kind == ENTRY_FOLDER
						     ? own
						     : loader_folder_near(loader, heading),
				     .section = settings_subject(settings)};

	((struct heading *)heading)->filled = settings;
	settings_fill((struct settings *)settings, heading->section,
		      &(struct file_finder){.find = find_file, .data = &search});
}

static struct source_location source_of(const struct heading *heading)
{
	return (struct source_location){.line = heading->section->line,
					.section = heading->section->name};
}

static void refuse(struct exhibit_loader *loader, const struct heading *heading, const char *reason,
		   const struct nearest *nearest)
{
	g_autofree char *name = name_excerpt(heading->section->name);
	g_autofree char *hint = nearest_hint(nearest);

	ini_report(loader->ini, SEVERITY_ERROR, source_of(heading), "[%s]: %s%s", name, reason,
		   hint);
}

/* A section that stands alone has only its `type` to make it an activity. Returns whether that is
 * the mistake. */
static bool refuse_type(struct exhibit_loader *loader, const struct heading *heading)
{
	const struct ini_entry *type = section_find(heading->section, "type");
	g_autofree char *name = type && !heading->object ? value_unquote(type->value) : NULL;
	g_autoptr(GString) alone = g_string_new(NULL);

	if (!name || !*name)
		return false;
	for (const struct activity_kind *const *kind = loader->schema->kinds; *kind; kind++) {
		if (g_ascii_strcasecmp((*kind)->name, name) == 0)
			return false;
		if ((*kind)->needs_no_pictures)
			g_string_append_printf(alone, "%s%s", alone->len ? " or " : "",
					       (*kind)->name);
	}
	if (!alone->len)
		return false;

	g_autofree char *quoted = quote_setting("type", NULL, type->value);
	struct source_location at = {
		.line = type->line, .section = heading->section->name, .key = "type"};

	ini_report(loader->ini, SEVERITY_ERROR, at,
		   "%s: expected %s and nothing else, as no picture has this section's name",
		   quoted, alone->str);
	return true;
}

static void refuse_activity(struct exhibit_loader *loader, const struct heading *heading)
{
	struct nearest nearest = {.wanted = heading->activity};

	if (refuse_type(loader, heading))
		return;
	for (guint i = 0; i < loader->builders->len && !findings_are_full(loader->findings); i++)
		nearest_offer(
			&nearest,
			((struct activity_builder *)loader->builders->pdata[i])->activity.name);

	struct nearest or_exhibit = nearest;

	nearest_offer(&or_exhibit, "exhibit");
	refuse(loader, heading, "no picture or folder of pictures has this name",
	       nearest_is_close(&or_exhibit) ? &or_exhibit : &nearest);
}

static bool sets_key_of_kind(const struct heading *heading, enum value_kind kind)
{
	for (const struct ini_entry *entry = heading->section->entries; entry;
	     entry = entry->next) {
		const struct key *key =
			keys_find(heading->builder->activity.kind->object_keys, entry->key);

		if (key && key->kind == kind)
			return true;
	}
	return false;
}

static bool has_room_for_object(struct exhibit_loader *loader, const struct heading *heading)
{
	const struct activity_builder *builder = heading->builder;
	guint pictures = builder->activity.kind->is_collection ? builder->pieces->len : 0;

	if (builder->objects->len < MAX_OBJECTS + pictures)
		return true;
	ini_report(loader->ini, SEVERITY_ERROR, source_of(heading),
		   "this is past the limit of %d objects in one activity: remove some",
		   MAX_OBJECTS);
	return false;
}

static void refuse_object(struct exhibit_loader *loader, const struct heading *heading,
			  const char *name)
{
	GPtrArray *objects = heading->builder->objects;
	struct nearest nearest = {.wanted = name};
	const struct activity *activity = &heading->builder->activity;
	g_autofree char *reason = g_strdup_printf(
		"no %s of %s has this name", activity->kind->is_collection ? "picture" : "layer",
		activity->shown);

	if (heading->builder->may_lack_objects)
		return;
	for (guint i = 0; i < objects->len && !findings_are_full(loader->findings); i++)
		nearest_offer(&nearest, ((struct object *)objects->pdata[i])->name);
	refuse(loader, heading, reason, &nearest);
}

static const struct object *find_place(struct exhibit_loader *loader, const struct heading *heading,
				       const struct object *picture, const char *name)
{
	struct activity_builder *builder = heading->builder;
	const struct object *known = builder_find_place(builder, picture, name);

	if (known)
		return known;
	if (picture->is_film) {
		refuse(loader, heading, "a film has no places: remove this section",
		       &(struct nearest){0});
		return NULL;
	}
	if (sets_key_of_kind(heading, VALUE_POINTS))
		return has_room_for_object(loader, heading) ? builder_place(builder, picture, name)
							    : NULL;
	if (strchr(heading->object, '/') && keys_find(builder->activity.kind->object_keys, "at"))
		refuse(loader, heading, "say where this place is, with \"at\" or \"outline\"",
		       &(struct nearest){0});
	else
		refuse_object(loader, heading, heading->object);
	return NULL;
}

/* [album/quay] is a picture, and [album/quay/crane] a place on it. Where there is only one picture,
 * [album/crane] will do. */
static const struct object *find_in_collection(struct exhibit_loader *loader,
					       const struct heading *heading)
{
	struct activity_builder *builder = heading->builder;
	g_auto(GStrv) names = g_strsplit(heading->object, "/", 2);
	const char *name = g_strstrip(names[0]);
	const char *place = names[1] && *g_strstrip(names[1]) ? names[1] : NULL;
	const struct object *found = names_lookup(builder->by_name, name);

	if (found && place)
		return find_place(loader, heading, found, place);
	if (!found && !place && builder->pieces->len == 1)
		return find_place(loader, heading, builder->objects->pdata[0], name);
	if (!place && !(found && found->picture) && !builder->may_lack_objects &&
	    sets_key_of_kind(heading, VALUE_POINTS)) {
		g_autofree char *reason = g_strdup_printf(
			"a place needs a section of its own, after its picture's name: write [%s/PICTURE/PLACE]",
			builder->activity.name);

		refuse(loader, heading, reason, &(struct nearest){0});
		return NULL;
	}
	if (!found)
		refuse_object(loader, heading, name);
	return found;
}

/* A section that gives a colour makes a region of the colour map, and one with points a place. */
static const struct object *find_in_scene(struct exhibit_loader *loader,
					  const struct heading *heading)
{
	struct activity_builder *builder = heading->builder;
	const struct object *object = names_lookup(builder->by_name, heading->object);
	g_autofree char *folded = name_fold(heading->object);
	bool any_name = builder->activity.kind->has_section_objects;
	bool needs_no_layer =
		sets_key_of_kind(heading, VALUE_COLOUR) || sets_key_of_kind(heading, VALUE_POINTS);

	/* Only a layer's number is dropped: [quiz/2 tides] is not [quiz/tides]. */
	if (object && (object->source.file || object->has_folder || !any_name ||
		       g_hash_table_contains(builder->by_name, folded)))
		return object;

	const char *absence = names_lookup(builder->absent, heading->object);

	if (!needs_no_layer && absence)
		ini_report(loader->ini, SEVERITY_ADVICE, source_of(heading), "[%s]: this layer %s",
			   heading->section->name, absence);
	else if (!needs_no_layer && !any_name)
		refuse_object(loader, heading, heading->object);
	else if (has_room_for_object(loader, heading))
		return builder_object(builder, heading->object);
	return NULL;
}

static void fill_object(struct exhibit_loader *loader, const struct heading *heading)
{
	const struct activity *activity = &heading->builder->activity;

	if (!activity->kind->object_keys) {
		g_autofree char *reason = g_strdup_printf(
			"a %s has no objects: remove this section, or give [%s] another type",
			activity->kind->name, activity->name);

		refuse(loader, heading, reason, &(struct nearest){0});
		return;
	}

	/* NULL, with a finding, if the section describes nothing. */
	const struct object *object =
		activity->kind->is_collection && !activity->kind->has_section_objects
			? find_in_collection(loader, heading)
			: find_in_scene(loader, heading);

	if (object)
		fill(loader, object->settings, heading);
}

/* With an unknown `type`, keys that some game takes are skipped, so that one mistake gives one
 * error. */
static void fill_with_unknown_type(struct exhibit_loader *loader, const struct heading *heading)
{
	const struct ini_entry *type =
		heading->object ? NULL : section_find(heading->section, "type");
	struct ini_section section = *heading->section;

	for (const struct ini_entry *entry = section.entries; type && entry; entry = entry->next) {
		struct ini_entry alone = *entry;
		struct heading part = *heading;

		if (loader_find_key(loader, entry->key) &&
		    !keys_find(loader->tables[SECTION_ACTIVITY].keys, entry->key))
			continue;
		alone.next = NULL;
		section.entries = &alone;
		part.section = &section;
		fill(loader, heading->builder->activity.settings, &part);
	}
}

static void fill_exhibit(struct exhibit_loader *loader, const struct heading *heading)
{
	if (!heading->object)
		fill(loader, loader->exhibit->settings, heading);
	else if (g_ascii_strcasecmp(heading->object, "labels") == 0)
		fill(loader, loader->exhibit->labels, heading);
	else
		refuse(loader, heading, "unknown section",
		       &(struct nearest){.wanted = heading->object, .found = "exhibit/labels"});
}

/* A heading that names no activity may name a page of the menu. */
static void fill_submenu(struct exhibit_loader *loader, const struct heading *heading)
{
	const struct entry *folder = loader_find_menu(loader, heading->activity);

	if (!folder) {
		refuse_activity(loader, heading);
	} else if (heading->object) {
		g_autofree char *name = name_excerpt(heading->object);
		g_autofree char *reason = g_strdup_printf(
			"a heading leaves out the menu: write [%s], and if it has no file, add \"menu = %s\"",
			name, folder->submenu->name);

		refuse(loader, heading, reason, &(struct nearest){0});
	} else {
		fill(loader, folder->submenu->settings, heading);
	}
}

void loader_fill_settings(struct exhibit_loader *loader)
{
	struct exhibit *exhibit = loader->exhibit;

	exhibit->settings = settings_create(loader->ini, loader->tables[SECTION_EXHIBIT].keys, NULL,
					    "exhibit", loader->root->stem);
	exhibit->labels = settings_create(loader->ini, loader->tables[SECTION_LABELS].keys, NULL,
					  "exhibit/labels", NULL);
	for (guint i = 0; i < loader->builders->len; i++) {
		struct activity *activity =
			&((struct activity_builder *)loader->builders->pdata[i])->activity;

		activity->settings =
			settings_create(loader->ini, loader->tables[SECTION_ACTIVITY].keys,
					activity->kind->keys, activity->name, activity->name);
	}
	for (guint i = 0; i < loader->headings->len; i++) {
		const struct heading *heading = loader_heading(loader, i);

		if (heading->is_exhibit)
			fill_exhibit(loader, heading);
		else if (!heading->builder)
			fill_submenu(loader, heading);
		else if (heading->builder->has_unknown_type)
			fill_with_unknown_type(loader, heading);
		else if (heading->object)
			fill_object(loader, heading);
		else
			fill(loader, heading->builder->activity.settings, heading);
	}
}
