#include "update/folder_kind.h"

#include "exhibit/names.h"
#include "exhibit/sources.h"
#include "media/cut_out.h"
#include "media/picture.h"
#include "update/filenames.h"

enum {
	SAMPLED_AT_EACH_END = 2, /* Photoshop numbers the background last, and people first */
	SAMPLED_FOLDERS = 3,
	SAMPLE_BYTES = 16 << 20, /* of one picture; a cut-out is far smaller */
};

struct picture_counts {
	int opaque, cut_out;
	bool differs; /* in size, or one cannot be read */
	struct size size;
};

/* An SVG or the like among ordinary pictures is usually what they were exported from. */
static bool seems_to_be_source(const struct level *level, const struct source_item *item)
{
	for (guint i = 0; name_may_be_source(item->name) && i < level->pictures->len; i++)
		if (!name_may_be_source(
			    ((const struct source_item *)level->pictures->pdata[i])->name))
			return true;
	return false;
}

static void sample_picture(struct picture_counts *sample, const struct level *level, guint index)
{
	const struct source_item *item = level->pictures->pdata[index];

	if (filename_kind(item->name) != FILENAME_PICTURE || seems_to_be_source(level, item))
		return;

	g_autofree char *path = level_path(level, item);
	g_autoptr(GString) bytes = source_peek(level->source, path, SAMPLE_BYTES);
	const struct picture_source file = {.bytes = bytes->str, .length = bytes->len};
	struct picture_info info;

	if (!picture_probe(&file, &info, &(struct error){0})) {
		sample->differs = true;
		return;
	}
	sample->differs |= sample->size.width && !size_equal(sample->size, info.size);
	sample->size = info.size;
	if (picture_is_cut_out(&file, &info, file.length < SAMPLE_BYTES))
		sample->cut_out++;
	else
		sample->opaque++;
}

static struct picture_counts sample_pictures(const struct level *level)
{
	struct picture_counts sample = {0};

	for (guint i = 0; i < level->pictures->len; i++)
		if (i < SAMPLED_AT_EACH_END || i + SAMPLED_AT_EACH_END >= level->pictures->len)
			sample_picture(&sample, level, i);
	sample.opaque += level->has_background && sample.cut_out && !sample.opaque;
	return sample;
}

static bool is_layers(struct picture_counts sample)
{
	return !sample.differs && sample.opaque && sample.cut_out >= sample.opaque;
}

/* A folder among layers holds frames, so its first picture joins the sample. */
static bool holds_scene(const struct level *level, struct picture_counts *sample)
{
	bool found = false;

	for (guint i = 0; !found && i < MIN(level->folders->len, SAMPLED_FOLDERS); i++) {
		const struct source_item *folder = level->folders->pdata[i];
		struct level inner;

		level_enter(&inner, level, folder);
		found = inner.ini || inner.folders->len || filename_has_game(folder->name) ||
			is_layers(sample_pictures(&inner));
		if (inner.pictures->len)
			sample_picture(sample, &inner, 0);
		level_finish(&inner);
	}
	return found;
}

/* A Photoshop file among pictures is more often their source, or one of an album. */
static bool holds_game_file(const struct level *level, bool has_pictures)
{
	for (guint i = 0; i < level->pictures->len; i++) {
		const char *name = ((const struct source_item *)level->pictures->pdata[i])->name;

		if (filename_has_game(name) || (filename_kind(name) == FILENAME_LAYERED &&
						(!has_pictures || name_ends_in(name, "ora"))))
			return true;
	}
	return false;
}

enum folder_kind folder_kind_of_level(const struct level *level)
{
	if (!level->pictures->len && level->folders->len <= 1)
		return FOLDER_EXHIBIT;

	struct picture_counts sample = sample_pictures(level);
	bool has_opaque_picture = sample.opaque > 0;

	if (holds_scene(level, &sample))
		return FOLDER_EXHIBIT;
	if (is_layers(sample))
		return FOLDER_ACTIVITY;
	if (holds_game_file(level, sample.opaque || sample.cut_out))
		return FOLDER_EXHIBIT;
	/* Opaque frames may still be a layer, as in a film of the scene. */
	if (level->folders->len && !sample.differs)
		return FOLDER_UNSURE;
	return has_opaque_picture && sample.opaque > sample.cut_out ? FOLDER_ALBUM : FOLDER_UNSURE;
}

enum folder_kind folder_kind_of_item(const struct level *level, const struct source_item *folder)
{
	if (filename_has_game(folder->name))
		return FOLDER_ACTIVITY;

	struct level inner;
	enum folder_kind kind =
		level_enter(&inner, level, folder) ? folder_kind_of_level(&inner) : FOLDER_UNSURE;

	level_finish(&inner);
	return kind;
}
