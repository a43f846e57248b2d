#include "exhibit/layered_files.h"

#include "exhibit/names.h"
#include "media/photoshop.h"

static bool lacks_layers(const struct entry *entry)
{
	struct reader reader;
	struct photoshop_file file;
	struct error ignored;

	if (!reader_open(&reader, &(struct picture_source){.path = entry->path}, &ignored))
		return false;

	bool lacks = photoshop_open(&file, &reader, &ignored) && !file.layer_count;

	reader_close(&reader);
	return lacks;
}

static bool has_exported_namesake(const struct entry *entry)
{
	GPtrArray *beside = entry->parent->children;

	for (guint i = 0; !entry->parent->is_menu && i < beside->len; i++) {
		const struct entry *other = beside->pdata[i];

		if (other->kind == ENTRY_PICTURE && g_str_equal(other->order, entry->order))
			return true;
	}
	return false;
}

static void flatten_all(struct entry *entry, GPtrArray *changed)
{
	if (entry->kind == ENTRY_LAYERED && entry->file[0] != '_' &&
	    !has_exported_namesake(entry)) {
		entry->kind = ENTRY_PICTURE;
		g_ptr_array_add(changed, entry);
	}
	if (entry->kind != ENTRY_FOLDER || entry->file[0] == '_' || entry_is_too_deep(entry))
		return;
	for (guint i = 0; i < entry_children(entry)->len; i++)
		flatten_all(entry->children->pdata[i], changed);
}

void entry_choose_flattened(struct entry *entry, const struct activity_kind *kind)
{
	g_autoptr(GPtrArray) changed = g_ptr_array_new();

	if ((kind && kind->is_collection) || (entry->kind == ENTRY_LAYERED && lacks_layers(entry)))
		flatten_all(entry, changed);
}

void builder_collect_flattened(struct activity_builder *builder)
{
	g_autoptr(GPtrArray) changed = g_ptr_array_new();

	flatten_all(builder->entry, changed);
	if (!changed->len)
		return;
	for (guint i = 0; i < changed->len; i++) {
		struct entry *entry = changed->pdata[i];

		entry_probe(entry);
		arena_keep(builder->arena, (void *)entry->failure);
	}
	g_ptr_array_set_size(builder->pictures, 0);
	entry_collect(builder->entry, builder->pictures);
}

void builder_read_layered_file(struct activity_builder *builder)
{
	struct error error;

	if (!(name_ends_in(builder->entry->file, "ora")
		      ? builder_read_openraster
		      : builder_read_photoshop)(builder, &error)) {
		error_locate(&error, "%s", builder->entry->shown);
		builder_fail(builder, &error);
	}
	builder->may_lack_objects = builder->broken;
}
