/* Probes the headers of each activity's pictures, tells a scene from a gallery where nothing else
 * does, and reads the pieces. */
#include "exhibit/loader.h"

#include "base/jobs.h"
#include "exhibit/drawings.h"
#include "exhibit/layered_files.h"
#include "media/cut_out.h"

enum {
	MIN_PARALLEL_PROBES = 64, /* starting threads costs more than reading a few headers */
	MAX_SAMPLES = 8,          /* pictures of one folder that are decoded to tell what it is */
};

static void probe(void *data, int index)
{
	entry_probe(((struct entry **)data)[index]);
}

static void probe_all(struct exhibit_loader *loader)
{
	g_autoptr(GPtrArray) all = g_ptr_array_new();

	for (guint i = 0; i < loader->builders->len; i++)
		g_ptr_array_extend(all, loader_builder(loader, i)->pictures, NULL, NULL);
	if (all->len >= MIN_PARALLEL_PROBES)
		jobs_spread((int)all->len, probe, all->pdata);
	for (guint i = 0; i < all->len; i++) {
		if (all->len < MIN_PARALLEL_PROBES)
			probe(all->pdata, (int)i);
		arena_keep(loader->arena, (void *)((struct entry *)all->pdata[i])->failure);
	}
}

/* From the last picture back, as that is a scene's top layer. */
static bool holds_cut_out(const GPtrArray *with_alpha)
{
	guint samples = MIN(with_alpha->len, MAX_SAMPLES);

	for (guint i = 0; i < samples; i++) {
		const struct entry *entry =
			with_alpha->pdata[with_alpha->len - 1 - i * with_alpha->len / samples];

		if (picture_is_cut_out(&(struct picture_source){.path = entry->path}, &entry->info,
				       true))
			return true;
	}
	return false;
}

static bool holds_photographs(const struct activity_builder *builder)
{
	g_autoptr(GPtrArray) with_alpha = g_ptr_array_new();
	const struct entry *first = NULL;
	bool one_size = true, has_folders = false;
	guint count = 0;

	for (guint i = 0; i < builder->pictures->len; i++) {
		struct entry *entry = builder->pictures->pdata[i];

		if (entry->failure || entry->referenced)
			continue;
		first = first ? first : entry;
		count++;
		one_size &= size_equal(entry->info.size, first->info.size);
		has_folders |= entry->parent != builder->entry;
		if (entry->info.has_alpha)
			g_ptr_array_add(with_alpha, entry);
	}

	/* One picture with a film of its name is a scene with a moving background. */
	if (builder->films->len && count < 2)
		return !(count && builder_namesake_film(builder, first)) &&
		       !holds_cut_out(with_alpha);

	/* The usual scene, an opaque ground under cut-outs, is known without decoding. */
	bool is_ground_and_layers = count > 2 && with_alpha->len == count - 1;

	/* One picture alone is a scene, unless it has a story of its own for a gallery to tell. */
	if (count < (builder->tells_of_picture ? 1 : 2) ||
	    (one_size && (has_folders || is_ground_and_layers)))
		return false;
	return !holds_cut_out(with_alpha);
}

/* A folder whose kind nothing has chosen is no gallery if it has a key that only a scene takes. */
static void note_scene_keys(const struct heading *heading, const struct activity_kind *gallery)
{
	struct activity_builder *builder = heading->builder;
	const struct activity_kind *scene = builder->activity.kind;
	bool is_place =
		section_find(heading->section, "at") || section_find(heading->section, "outline");

	builder->tells_of_picture |= heading->object && (!is_place || strchr(heading->object, '/'));
	for (const struct ini_entry *line = heading->section->entries; line; line = line->next) {
		bool scene_takes =
			keys_find(heading->object ? scene->object_keys : scene->keys, line->key);
		bool gallery_takes = keys_find(
			heading->object ? gallery->object_keys : gallery->keys, line->key);

		if (*line->value &&
		    ((scene_takes && !gallery_takes) || g_str_equal(line->key, "role")))
			builder->may_be_gallery = false;
	}
}

static void choose_galleries(struct exhibit_loader *loader)
{
	const struct activity_kind *const *gallery = loader->schema->kinds;

	while (*gallery && !(*gallery)->is_collection)
		gallery++;
	for (guint i = 0; *gallery && i < loader->headings->len; i++)
		if (loader_heading(loader, i)->builder)
			note_scene_keys(loader_heading(loader, i), *gallery);
	for (guint i = 0; *gallery && i < loader->builders->len; i++) {
		struct activity_builder *builder = loader_builder(loader, i);

		if (builder->may_be_gallery && holds_photographs(builder))
			builder->activity.kind = *gallery;
	}
}

static void read_pieces(struct activity_builder *builder)
{
	const struct activity_kind *kind = builder->activity.kind;
	struct entry *entry = builder->entry;

	builder_size_drawings(builder);
	if (entry_is_playable(entry) || kind->films == FILMS_WHOLE) {
		builder_read_lone_film(builder);
	} else if (entry->kind == ENTRY_FOLDER && kind->needs_no_pictures && !kind->object_keys) {
		entry->plays_only_named = true;
	} else if (entry->kind == ENTRY_LAYERED && !kind->is_collection) {
		builder_read_layered_file(builder);
	} else if (kind->is_collection) {
		builder_collect_flattened(builder);
		builder_collect_films(builder);
		builder_read_collection(builder);
	} else if (!entry_is_art(entry)) {
		builder->has_art = false;
	} else {
		builder_read_layers(builder);
	}
}

void loader_read_pictures(struct exhibit_loader *loader)
{
	probe_all(loader);
	choose_galleries(loader);
	for (guint i = 0; i < loader->builders->len; i++)
		if (loader_builder(loader, i)->has_art)
			read_pieces(loader_builder(loader, i));
}
