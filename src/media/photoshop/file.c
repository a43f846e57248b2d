/* The header, the image resources, and where the layers and the flattened picture lie. */
#include "media/photoshop.h"
#include "media/photoshop/fields.h"

#include <stdlib.h>

enum photoshop_mode {
	MODE_BITMAP,
	MODE_GREY,
	MODE_INDEXED,
	MODE_RGB,
	MODE_CMYK,
	MODE_DUOTONE = 8, /* its pixels are grey, and its inks are not documented */
	MODE_LAB,
};

static struct file_part part_of(struct fields section)
{
	return (struct file_part){.offset = section.at, .length = fields_left(&section)};
}

static bool take_mode(struct photoshop_file *file, int mode, struct error *error)
{
	if (mode > MODE_CMYK && mode != MODE_DUOTONE && mode != MODE_LAB)
		return error_set(
			error,
			"its colours are Multichannel, which cannot be shown: convert it to RGB (in Photoshop, Image > Mode > RGB Color), and save it again");
	file->is_bitmap = mode == MODE_BITMAP;
	file->is_lab = mode == MODE_LAB;
	file->colour_count = mode == MODE_CMYK ? 4 : mode == MODE_RGB || file->is_lab ? 3 : 1;
	file->model = mode == MODE_CMYK                                 ? COLOUR_CMYK
		      : file->colour_count == 3 || mode == MODE_INDEXED ? COLOUR_RGB
									: COLOUR_GREY;
	if (mode != MODE_INDEXED)
		file->palette.length = 0;

	bool has_right_depth = mode == MODE_BITMAP ? file->depth == 1
			       : mode == MODE_INDEXED
				       ? file->depth == 8 && file->palette.length
				       : file->depth == 8 || file->depth == 16 || file->depth == 32;

	return (has_right_depth && file->channel_count >= file->colour_count) ||
	       error_set(error, "its header is damaged: save it again from the paint program");
}

static void read_resources(struct photoshop_file *file, struct fields resources)
{
	enum { PROFILE = 1039, TRANSPARENT_INDEX = 1047, VERSION_INFO = 1057 };

	while (fields_left(&resources) > 0 && !resources.has_failed) {
		fields_key(&resources);

		uint64_t id = fields_number(&resources, 2);

		fields_skip(&resources, fields_number(&resources, 1) | 1);

		struct fields body = fields_section(&resources, 4);

		fields_skip(&resources, (uint64_t)fields_left(&body) % 2);
		file->has_version |= id == VERSION_INFO;
		if (id == PROFILE)
			file->profile = part_of(body);
		else if (id == TRANSPARENT_INDEX)
			file->transparent_index = (int)fields_number(&body, 2);
		else if (id == VERSION_INFO)
			file->has_flattened = fields_number(&body, 5) & 255;
	}
}

static void take_layer_info(struct photoshop_file *file, struct fields info)
{
	int count = (int16_t)fields_number(&info, 2);

	file->layer_count = abs(count);
	file->records_offset = info.at;
	file->flattened_has_alpha |= count < 0;
}

/* Layers of 16 or 32 bits lie in a tagged block, after an empty list. */
static void find_layers(struct photoshop_file *file, struct fields section)
{
	struct fields_key key;
	struct fields block;

	take_layer_info(file, fields_section(&section, file->is_large ? 8 : 4));
	fields_section(&section, 4);
	while (fields_block(&section, file->is_large, &key, &block)) {
		if (key_is(key, "Lr16Lr32Layr") && !file->layer_count)
			take_layer_info(file, block);
		file->flattened_has_alpha |= key_is(key, "MtrnMt16Mt32");
	}
	file->flattened_has_alpha &= file->channel_count > file->colour_count;
	file->has_flattened |= !file->layer_count;
}

bool photoshop_open(struct photoshop_file *file, const struct reader *reader, struct error *error)
{
	struct fields fields = {.reader = reader, .end = reader->length};
	bool is_signed = key_is(fields_key(&fields), "8BPS");
	uint64_t version = fields_number(&fields, 2);

	*file = (struct photoshop_file){.reader = reader,
					.is_large = version == 2,
					.transparent_index = -1,
					.has_flattened = true};
	if (!is_signed || version < 1 || version > 2)
		return error_set(
			error,
			"this is not a Photoshop file: save it again as a PSD from the paint program");
	fields_skip(&fields, 6);
	file->channel_count = (int)fields_number(&fields, 2);
	file->size.height = (int)(fields_number(&fields, 4) & INT32_MAX);
	file->size.width = (int)(fields_number(&fields, 4) & INT32_MAX);
	file->depth = (int)fields_number(&fields, 2);

	int mode = (int)fields_number(&fields, 2);

	file->palette = part_of(fields_section(&fields, 4));
	read_resources(file, fields_section(&fields, 4));
	find_layers(file, fields_section(&fields, file->is_large ? 8 : 4));
	file->flattened_offset = fields.at;
	if (fields.has_failed)
		return error_set(error, "the file is cut short: copy or save it again");
	if (file->channel_count > PHOTOSHOP_MAX_CHANNELS || !picture_within_limits(file->size))
		return error_set(
			error,
			"it is over the limit of %d megapixels, %d pixels a side and %d channels: save a smaller copy",
			PICTURE_MAX_PIXELS / 1000000, PICTURE_MAX_SIDE, PHOTOSHOP_MAX_CHANNELS);
	return take_mode(file, mode, error);
}
