#include "exhibit/drawings.h"

#include "exhibit/names.h"
#include "media/formats/sandboxed.h"

#include <math.h>

/* Longest sides. Each layer of a scene has a pyramid to be made, so scenes zoom less far. */
enum { LONE_SIDE = 5760, LAYER_SIDE = 3840, MOST_SIDE = 8000 };

static int longest_side(struct size size)
{
	return int_max(size.width, size.height);
}

static double scale_to_reach(int longest, int least)
{
	return (double)CLAMP(longest, least, MOST_SIDE) / longest;
}

static void scale(struct picture_info *info, double factor)
{
	info->size = (struct size){int_max((int)lround(info->size.width * factor), 1),
				   int_max((int)lround(info->size.height * factor), 1)};
}

void drawing_enlarge(struct picture_info *info)
{
	if (info->is_drawing)
		scale(info, scale_to_reach(longest_side(info->size), LONE_SIDE));
}

/* Each may have been rounded to whole pixels. */
static bool have_one_shape(struct size a, struct size b)
{
	return llabs((int64_t)a.width * b.height - (int64_t)b.width * a.height) <=
	       longest_side(a) + longest_side(b);
}

/* Beside painted layers, drawn ones take the canvas that those have, whatever their units. */
static void match_canvas(const GPtrArray *layers, struct size canvas)
{
	for (guint i = 0; i < layers->len; i++) {
		const struct picture_info *info = layers->pdata[i];

		if (!(info->is_drawing ? have_one_shape : size_equal)(info->size, canvas))
			return;
	}
	for (guint i = 0; i < layers->len; i++)
		((struct picture_info *)layers->pdata[i])->size = canvas;
}

/* Loose pieces keep their sizes relative to one another. */
static void size_layers(const GPtrArray *layers)
{
	int longest = 0;

	for (guint i = 0; i < layers->len; i++) {
		const struct picture_info *info = layers->pdata[i];

		if (!info->is_drawing) {
			match_canvas(layers, info->size);
			return;
		}
		longest = int_max(longest, longest_side(info->size));
	}
	for (guint i = 0; i < layers->len; i++)
		scale(layers->pdata[i],
		      scale_to_reach(longest, layers->len == 1 ? LONE_SIDE : LAYER_SIDE));
}

void builder_size_drawings(struct activity_builder *builder)
{
	g_autoptr(GPtrArray) layers = g_ptr_array_new();

	for (guint i = 0; i < builder->pictures->len; i++) {
		struct entry *entry = builder->pictures->pdata[i];

		if (entry->failure)
			continue;
		if (builder->activity.kind->is_collection || entry->referenced)
			drawing_enlarge(&entry->info);
		else
			g_ptr_array_add(layers, &entry->info);
	}
	size_layers(layers);
}

static void add_links(GHashTable *paths, const struct entry *drawing)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = drawing->path},
			 &(struct error){0}))
		return;

	g_autofree char *lines = sandboxed_links(&reader);
	g_auto(GStrv) links = g_strsplit(lines ? lines : "", "\n", -1);

	reader_close(&reader);
	for (char **link = links; *link; link++)
		g_hash_table_add(paths, g_canonicalize_filename(*link, drawing->parent->path));
}

void drawings_add_links(GHashTable *paths, const struct entry *entry)
{
	if (entry->info.is_drawing || (entry->referenced && name_ends_in(entry->file, "svg svgz")))
		add_links(paths, entry);
	for (guint i = 0; entry->children && i < entry->children->len; i++)
		drawings_add_links(paths, entry->children->pdata[i]);
}
