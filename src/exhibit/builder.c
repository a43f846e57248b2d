#include "exhibit/builder.h"

#include "exhibit/names.h"
#include "media/animation.h"

struct activity_builder *builder_create(const struct ini_file *ini, const struct key *object_keys,
					const char *name)
{
	struct activity_builder *builder = g_new(struct activity_builder, 1);

	*builder = (struct activity_builder){
		.activity = {.name = name},
		.ini = ini,
		.arena = ini->arena,
		.object_keys = object_keys,
		.pictures = g_ptr_array_new(),
		.films = g_ptr_array_new(),
		.pieces = g_array_new(FALSE, FALSE, sizeof(struct piece)),
		.objects = g_ptr_array_new(),
		.by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.absent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
	return builder;
}

void builder_destroy(struct activity_builder *builder)
{
	g_ptr_array_unref(builder->pictures);
	g_ptr_array_unref(builder->films);
	g_array_unref(builder->pieces);
	g_ptr_array_unref(builder->objects);
	g_hash_table_unref(builder->by_name);
	g_hash_table_unref(builder->absent);
	g_free(builder);
}

void builder_fail(struct activity_builder *builder, const struct error *error)
{
	findings_add(builder->ini->findings, SEVERITY_ERROR,
		     source_or(error->source, builder->activity.source), "%s", error->message);
	builder->broken = true;
}

/* `path` is what follows the activity's name in its heading. */
static struct object *find_or_add(struct activity_builder *builder, const char *path,
				  const char *name)
{
	g_autofree char *folded = name_fold(path);
	struct object *object = g_hash_table_lookup(builder->by_name, folded);

	if (object)
		return object;

	char *subject = arena_keep_text(builder->arena,
					g_strconcat(builder->activity.name, "/", path, NULL));

	object = arena_allocate(builder->arena, 1, sizeof *object);
	object->name = arena_keep_text(builder->arena, g_strdup(name));
	object->index = (int)builder->objects->len;
	object->settings = settings_create(builder->ini, builder->object_keys,
					   builder->activity.kind->object_keys, subject, name);
	g_ptr_array_add(builder->objects, object);
	g_hash_table_insert(builder->by_name, g_steal_pointer(&folded), object);
	return object;
}

struct object *builder_object(struct activity_builder *builder, const char *name)
{
	return find_or_add(builder, name, name);
}

/* A lone picture has its activity's name, which a heading need not repeat. */
static char *path_of_place(const struct activity_builder *builder, const struct object *picture,
			   const char *name)
{
	return builder->entry->kind == ENTRY_PICTURE ? g_strdup(name)
						     : g_strconcat(picture->name, "/", name, NULL);
}

const struct object *builder_find_place(const struct activity_builder *builder,
					const struct object *picture, const char *name)
{
	g_autofree char *path = path_of_place(builder, picture, name);
	g_autofree char *folded = name_fold(path);

	return g_hash_table_lookup(builder->by_name, folded);
}

struct object *builder_place(struct activity_builder *builder, const struct object *picture,
			     const char *name)
{
	g_autofree char *path = path_of_place(builder, picture, name);
	struct object *place = find_or_add(builder, path, name);

	place->picture = picture;
	return place;
}

const char *builder_section_of(const struct activity_builder *builder, const char *name)
{
	if (builder->entry->kind == ENTRY_PICTURE || builder->entry->kind == ENTRY_FILM ||
	    !builder->activity.kind->object_keys)
		return builder->activity.name;
	return arena_keep_text(builder->arena,
			       g_strconcat(builder->activity.name, "/", name, NULL));
}

void builder_report_unread(struct activity_builder *builder, const struct entry *picture,
			   const char *name)
{
	findings_add(builder->ini->findings, SEVERITY_ERROR,
		     (struct source_location){.file = picture->relative,
					      .section = builder_section_of(builder, name)},
		     "%s", picture->failure->message);
	builder->has_unread = true;
}

/* The builder made both the object and the frames, so it may still change them. */
static void set_sources(const struct activity_builder *builder, const struct piece *piece)
{
	struct object *object = (struct object *)piece->object;
	const char *section = builder_section_of(builder, object->name);

	for (int i = 0; i < piece->frame_count; i++)
		((struct asset *)piece->frames)[i].source.section = section;
	object->is_film |= builder->activity.kind->is_collection && asset_is_film(piece->frames);
	if (!object->source.file)
		object->source = piece->frames->source;
}

bool builder_add_piece(struct activity_builder *builder, const struct piece *piece)
{
	struct error error;

	builder->picture_count += piece->frame_count;
	if ((builder->pieces->len < MAX_LAYERS || builder->activity.kind->is_collection) &&
	    builder->picture_count <= MAX_PICTURES) {
		set_sources(builder, piece);
		g_array_append_val(builder->pieces, *piece);
		return true;
	}
	if (builder->picture_count > MAX_PICTURES)
		error_describe(&error, "%s: over %d pictures in one activity: %s",
			       builder->entry->shown, MAX_PICTURES,
			       builder->activity.kind->is_collection ? "move some to another folder"
								     : "use fewer frames");
	else
		error_describe(&error, "%s: over %d layers: merge those that nobody touches",
			       builder->entry->shown, MAX_LAYERS);
	if (!builder->broken)
		builder_fail(builder, &error);
	return false;
}

/* An animated file in a layer's place stands for its frames. */
static void unfold_animation(struct activity_builder *builder, struct piece *piece)
{
	const struct asset *file = piece->frames;
	struct error error;
	g_autoptr(GArray) durations =
		animation_durations(&(struct picture_source){.path = file->path}, &error);

	if (!durations) {
		error_locate(&error, "%s", file->shown);
		error.source = file->source;
		builder_fail(builder, &error);
	}
	if (!durations || !durations->len)
		return;

	struct asset *frames = arena_allocate(builder->arena, durations->len, sizeof *frames);

	for (guint i = 0; i < durations->len; i++) {
		frames[i] = *file;
		frames[i].frame = (int)i + 1;
		frames[i].duration = g_array_index(durations, moment, i);
		frames[i].info.has_alpha = true;
	}
	piece->frames = frames;
	piece->frame_count = (int)durations->len;
}

void builder_add_pictures(struct activity_builder *builder, struct entry **pictures, guint count,
			  const char *name, const struct object *group)
{
	struct asset *frames = arena_allocate(builder->arena, count, sizeof *frames);
	struct piece piece = {.object = builder_object(builder, name),
			      .group = group,
			      .frames = frames,
			      .frame_count = (int)count,
			      .opacity = 255};

	for (guint i = 0; i < count; i++)
		frames[i] = entry_asset(pictures[i]);
	if (count == 1 && !builder->activity.kind->is_collection && !pictures[0]->failure)
		unfold_animation(builder, &piece);
	if (!builder_add_piece(builder, &piece))
		return;
	for (guint i = 0; i < count; i++)
		if (pictures[i]->failure)
			builder_report_unread(builder, pictures[i], name);
}

void builder_clear(struct activity_builder *builder)
{
	g_array_set_size(builder->pieces, 0);
	g_ptr_array_set_size(builder->objects, 0);
	g_hash_table_remove_all(builder->by_name);
	builder->picture_count = 0;
}

void builder_update_activity(struct activity_builder *builder)
{
	struct activity *activity = &builder->activity;
	struct object *objects =
		arena_allocate(builder->arena, builder->objects->len, sizeof *objects);
	struct piece *pieces = arena_allocate(builder->arena, builder->pieces->len, sizeof *pieces);

	for (guint i = 0; i < builder->pieces->len; i++) {
		pieces[i] = g_array_index(builder->pieces, struct piece, i);
		pieces[i].object = &objects[pieces[i].object->index];
		pieces[i].group = pieces[i].group ? &objects[pieces[i].group->index] : NULL;
	}
	for (guint i = 0; i < builder->objects->len; i++) {
		bool is_backdrop =
			!activity->loose && builder->pieces->len && pieces[0].object == &objects[i];

		objects[i] = *(struct object *)builder->objects->pdata[i];
		if (objects[i].picture)
			objects[i].picture = &objects[objects[i].picture->index];
		if (!objects[i].source.file)
			objects[i].source = settings_source(objects[i].settings, NULL, NULL);
		objects[i].role = (enum role)settings_choice(objects[i].settings, "role");
		if (!settings_has(objects[i].settings, "role") &&
		    (is_backdrop || objects[i].is_spill))
			objects[i].role = is_backdrop ? ROLE_SCENERY : ROLE_OVERLAY;
	}
	activity->pieces = pieces;
	activity->piece_count = (int)builder->pieces->len;
	activity->objects = objects;
	activity->object_count = (int)builder->objects->len;
}
