/* Builds an activity's pieces from a picture, or from a folder of pictures. */
#include "exhibit/builder.h"

#include "exhibit/names.h"

#include <string.h>

/* Sorts bottom first. Photoshop numbers exported layers from the top, and numbers groups
 * separately, so the background is the highest-numbered layer outside any group. */
static int compare_layers(const void *first, const void *second)
{
	const char *stems[2] = {(*(struct entry *const *)first)->order,
				(*(struct entry *const *)second)->order};
	char prefixes[2][NAME_MAX + 1];
	char numbers[2][NAME_MAX + 1];
	int ranks[2];

	for (int i = 0; i < 2; i++) {
		struct export_name parts = {.prefix_length = (int)strlen(stems[i])};

		ranks[i] = name_split_export(stems[i], &parts) ? 1 + parts.grouped : 0;
		g_strlcpy(prefixes[i], stems[i], MIN(parts.prefix_length, NAME_MAX) + 1);
		g_strlcpy(numbers[i], stems[i] + parts.prefix_length,
			  MIN(parts.numbers_length, NAME_MAX) + 1);
	}

	int order = name_compare(prefixes[0], prefixes[1]);

	if (order)
		return order;
	return ranks[0] != ranks[1] ? ranks[0] - ranks[1] : strcmp(numbers[1], numbers[0]);
}

/* Bottom first. */
static GPtrArray *art_in(struct entry *folder)
{
	GPtrArray *children = entry_children(folder);
	GPtrArray *art = g_ptr_array_new();

	for (guint i = 0; i < children->len; i++)
		if (entry_is_art(children->pdata[i]))
			g_ptr_array_add(art, children->pdata[i]);
	g_ptr_array_sort(art, compare_layers);
	return art;
}

static void list_frames(struct entry *entry, GPtrArray *frames)
{
	if (entry->kind == ENTRY_PICTURE) {
		g_ptr_array_add(frames, entry);
		return;
	}

	g_autoptr(GPtrArray) art = art_in(entry);

	for (guint i = 0; i < art->len && frames->len <= MAX_PICTURES; i++)
		list_frames(art->pdata[i], frames);
}

static void add_piece(struct activity_builder *builder, struct entry *entry, const char *name,
		      const struct object *group)
{
	g_autoptr(GPtrArray) frames = g_ptr_array_new();

	list_frames(entry, frames);
	builder_add_pictures(builder, (struct entry **)frames->pdata, frames->len, name, group);
}

static void add_pieces(struct activity_builder *builder, GPtrArray *art, const struct object *group)
{
	for (guint i = 0; i < art->len && !builder->broken; i++) {
		struct entry *entry = art->pdata[i];
		const char *name = entry_layer_name(entry);

		if (builder->activity.loose && !group && entry->kind == ENTRY_FOLDER) {
			g_autoptr(GPtrArray) members = art_in(entry);

			add_pieces(builder, members, builder_object(builder, name));
		} else {
			add_piece(builder, entry, name, group);
		}
	}
}

/* An empty folder is an object, as it may be a bin; a folder of sounds is not. */
static void note_folders(struct activity_builder *builder)
{
	GPtrArray *children = entry_children(builder->entry);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];
		const char *name = entry_layer_name(entry);

		if (entry->kind != ENTRY_FOLDER || entry_is_set_aside(entry))
			continue;

		g_autofree char *folded = name_fold(name);
		bool is_empty = !entry_children(entry)->len;

		if (g_hash_table_contains(builder->by_name, folded) ||
		    (is_empty && builder->objects->len < MAX_LAYERS))
			builder_object(builder, name)->has_folder = entry->accounted_for = true;
	}
}

static void choose_layers_or_loose(struct activity_builder *builder, GPtrArray *art)
{
	g_autofree bool *is_folder = g_new(bool, art->len);

	for (guint i = 0; i < art->len; i++)
		is_folder[i] = ((struct entry *)art->pdata[i])->kind == ENTRY_FOLDER;
	builder_update_activity(builder);
	if (!builder->activity.kind->is_loose(&builder->activity, is_folder))
		return;
	builder_clear(builder);
	builder->activity.loose = true;
	add_pieces(builder, art, NULL);
	note_folders(builder);
}

static void refuse_size(struct activity_builder *builder, const struct asset *odd,
			const struct asset *model)
{
	struct error error;

	error_describe(
		&error, "%s: %dx%d pixels, but %s is %dx%d: %s", odd->shown, odd->info.size.width,
		odd->info.size.height, model->shown, model->info.size.width,
		model->info.size.height,
		builder->activity.loose
			? "export every frame at the same size"
			: "export every layer at the full size of the canvas, without trimming or cropping (for a gallery, end the folder's name with .gallery)");
	error.source = odd->source;
	builder_fail(builder, &error);
}

/* The size that most layers have, so that an odd background is blamed, and not all the rest. */
static const struct asset *usual_layer(const struct activity_builder *builder)
{
	const struct piece *pieces = (const struct piece *)(void *)builder->pieces->data;
	const struct asset *usual = pieces[0].frames;
	int best = 0;

	for (guint i = 0; i < builder->pieces->len && 2 * best <= (int)builder->pieces->len; i++) {
		int alike = 0;

		for (guint j = 0; j < builder->pieces->len; j++)
			alike += size_equal(pieces[i].frames->info.size,
					    pieces[j].frames->info.size);
		if (alike > best) {
			best = alike;
			usual = pieces[i].frames;
		}
	}
	return usual;
}

static void compare_sizes(struct activity_builder *builder)
{
	enum { MAX_REPORTED = 5 };
	const struct asset *usual = usual_layer(builder);
	int named = 0;

	for (guint i = 0; i < builder->pieces->len && named < MAX_REPORTED; i++) {
		const struct piece *piece = &g_array_index(builder->pieces, struct piece, i);
		const struct asset *model = builder->activity.loose ? piece->frames : usual;
		int frame = 0;

		while (frame < piece->frame_count &&
		       size_equal(piece->frames[frame].info.size, model->info.size))
			frame++;
		if (frame < piece->frame_count) {
			refuse_size(builder, &piece->frames[frame], model);
			named++;
		}
	}
}

static void set_canvas(struct activity_builder *builder)
{
	builder->activity.canvas =
		g_array_index(builder->pieces, struct piece, 0).frames->info.size;
}

void builder_read_layers(struct activity_builder *builder)
{
	g_autoptr(GPtrArray) art = art_in(builder->entry);
	bool may_be_loose =
		builder->entry->kind == ENTRY_FOLDER && builder->activity.kind->is_loose;

	if (builder->entry->kind == ENTRY_PICTURE)
		add_piece(builder, builder->entry, builder->activity.name, NULL);
	add_pieces(builder, art, NULL);
	builder->may_lack_objects = builder->broken || (builder->has_unread && may_be_loose);
	builder->broken |= builder->has_unread;
	if (builder->broken)
		return;
	set_canvas(builder);
	if (may_be_loose)
		choose_layers_or_loose(builder, art);
	if (builder->broken)
		return;
	set_canvas(builder);
	compare_sizes(builder);
	if (builder->activity.kind->films == FILMS_BENEATH && builder->films->len &&
	    !builder->activity.loose && !builder->broken)
		builder_add_background(builder, art->pdata[0]);
}

void builder_read_collection(struct activity_builder *builder)
{
	builder->activity.loose = true;
	for (guint i = 0; i < builder->pictures->len && !builder->broken; i++) {
		struct entry *picture = builder->pictures->pdata[i];
		const char *name = picture == builder->entry ? builder->activity.name
							     : name_without_number(picture->stem);

		if (picture->failure)
			builder_report_unread(builder, picture, name);
		else
			builder_add_pictures(builder, &picture, 1, name, NULL);
	}
	builder->broken |= !builder->pieces->len && !builder->activity.kind->needs_no_pictures;
	builder->may_lack_objects = builder->broken || builder->has_unread;
	if (builder->pieces->len)
		set_canvas(builder);
}
