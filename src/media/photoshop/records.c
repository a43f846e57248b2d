/* The layer records: all about each layer but its pixels. */
#include "base/memory.h"
#include "media/photoshop.h"
#include "media/photoshop/fields.h"

#include <math.h>

#define ADJUSTMENTS "britlevlcurvexpAvibAhue hue2blncblwhphflmixrclrLnvrtpostthrsgrdmselc"

enum { ALPHA_CHANNEL = -1, MASK_CHANNEL = -2, PAINTED_MASK_CHANNEL = -3 };

/* A layer, and what is only needed while its record is read. */
struct layer_record {
	struct photoshop_layer layer;
	const struct photoshop_file *file;
	struct file_part mask_channels[2];
	struct photoshop_mask painted_mask; /* if it also has a vector mask */
	bool has_path, is_fill, has_colour, has_stroke;
	bool has_drawn_path; /* the first mask is a vector mask, and any painted one, as pixels */
};

static struct rect read_rect(struct fields *fields)
{
	enum { FARTHEST = 1 << 28 };
	int edges[4];

	for (int i = 0; i < 4; i++)
		edges[i] = int_clamp((int32_t)fields_number(fields, 4), -FARTHEST, FARTHEST);
	return (struct rect){edges[1], edges[0], edges[3], edges[2]};
}

static void take_mode(struct photoshop_layer *layer, struct fields_key key)
{
	static const char *const keys[] = {
		[BLEND_NORMAL] = "normpass",    [BLEND_MULTIPLY] = "mul ",
		[BLEND_SCREEN] = "scrn",        [BLEND_OVERLAY] = "over",
		[BLEND_DARKEN] = "dark",        [BLEND_LIGHTEN] = "lite",
		[BLEND_COLOUR_DODGE] = "div ",  [BLEND_COLOUR_BURN] = "idiv",
		[BLEND_LINEAR_DODGE] = "lddg",  [BLEND_LINEAR_BURN] = "lbrn",
		[BLEND_HARD_LIGHT] = "hLit",    [BLEND_PHOTOSHOP_SOFT_LIGHT] = "sLit",
		[BLEND_VIVID_LIGHT] = "vLit",   [BLEND_LINEAR_LIGHT] = "lLit",
		[BLEND_PIN_LIGHT] = "pLit",     [BLEND_HARD_MIX] = "hMix",
		[BLEND_DIFFERENCE] = "diff",    [BLEND_EXCLUSION] = "smud",
		[BLEND_SUBTRACT] = "fsub",      [BLEND_DIVIDE] = "fdiv",
		[BLEND_HUE] = "hue ",           [BLEND_SATURATION] = "sat ",
		[BLEND_COLOUR] = "colr",        [BLEND_LUMINOSITY] = "lum ",
		[BLEND_DARKER_COLOUR] = "dkCl", [BLEND_LIGHTER_COLOUR] = "lgCl",
	};
	int mode = 0;

	while (mode < COUNT_OF(keys) && !(keys[mode] && key_is(key, keys[mode])))
		mode++;
	layer->passes_through = key_is(key, "pass");
	layer->mode = mode < COUNT_OF(keys) ? (enum blend_mode)mode : BLEND_NORMAL;
	if (mode == COUNT_OF(keys))
		layer->features |= PHOTOSHOP_UNKNOWN_MODE;
}

/* `pixels_at` is where this layer's channels start, and is moved past them. */
static void read_channels(struct layer_record *record, struct fields *fields, int64_t *pixels_at)
{
	int count = (int)fields_number(fields, 2);

	for (int i = 0; i < count && !fields->has_failed; i++) {
		int id = (int16_t)fields_number(fields, 2);
		uint64_t length = fields_number(fields, record->file->is_large ? 8 : 4);
		struct file_part part = {.offset = *pixels_at, .length = (int64_t)length};

		fields->has_failed |= length > (uint64_t)(fields->end - *pixels_at);
		if (fields->has_failed)
			return;
		*pixels_at += part.length;
		if (id == ALPHA_CHANNEL)
			record->layer.alpha = part;
		else if (id == MASK_CHANNEL || id == PAINTED_MASK_CHANNEL)
			record->mask_channels[MASK_CHANNEL - id] = part;
		else if (id >= 0 && id < record->file->colour_count)
			record->layer.colours[id] = part;
	}
}

static void add_mask(struct photoshop_layer *layer, struct photoshop_mask mask)
{
	if (rect_is_empty(mask.area))
		mask.pixels.length = 0;
	if (mask.density && (mask.pixels.length || mask.outside < 255))
		layer->masks[layer->mask_count++] = mask;
}

static void read_softness(struct photoshop_mask *mask, struct fields *fields, uint64_t present)
{
	enum { HAS_DENSITY = 1, HAS_FEATHER = 2, MOST_FEATHER = 1000 };

	mask->density = present & HAS_DENSITY ? (uint8_t)fields_number(fields, 1) : 255;
	if (present & HAS_FEATHER)
		mask->feather = fmin(fmax(fields_double(fields), 0), MOST_FEATHER);
}

/* A layer has one mask, or else a vector mask as pixels and perhaps a painted one too. The first is
 * then the two together. */
static void read_masks(struct layer_record *record, struct fields fields)
{
	enum { IS_DISABLED = 2, IS_DRAWN_PATH = 8, HAS_PARAMETERS = 16 };
	struct photoshop_mask first = {.pixels = record->mask_channels[0]};
	struct photoshop_mask *second = &record->painted_mask;
	uint64_t second_flags = IS_DISABLED;

	first.area = read_rect(&fields);
	first.outside = (uint8_t)fields_number(&fields, 1);

	uint64_t flags = fields_number(&fields, 1);

	if (fields.has_failed || !first.pixels.length)
		return;
	if (record->mask_channels[1].length) {
		second->pixels = record->mask_channels[1];
		second_flags = fields_number(&fields, 1);
		second->outside = (uint8_t)fields_number(&fields, 1);
		second->area = read_rect(&fields);
	}

	uint64_t present = flags & HAS_PARAMETERS ? fields_number(&fields, 1) : 0;

	record->has_drawn_path = flags & IS_DRAWN_PATH;
	read_softness(record->has_drawn_path ? second : &first, &fields, present);
	if (record->has_drawn_path)
		read_softness(&first, &fields, present >> 2);
	if (second_flags & IS_DISABLED)
		*second = (struct photoshop_mask){0};
	if (!(flags & IS_DISABLED))
		add_mask(&record->layer, first);
}

/* Photoshop calls them "Blend If". Each lets every level through, unless a slider was moved. */
static void read_blending_ranges(struct photoshop_layer *layer, struct fields fields)
{
	while (fields_left(&fields) >= 4 && !fields.has_failed)
		if (fields_number(&fields, 4) != 0x0000ffff)
			layer->features |= PHOTOSHOP_ADVANCED_BLENDING;
}

static void read_unicode_name(struct photoshop_layer *layer, struct fields block)
{
	gunichar2 units[255];
	uint64_t stated = fields_number(&block, 4);
	int count = (int)MIN(stated, G_N_ELEMENTS(units));
	glong used;

	for (int i = 0; i < count; i++)
		units[i] = (gunichar2)fields_number(&block, 2);

	g_autofree char *name = g_utf16_to_utf8(units, count, &used, NULL, NULL);

	if (name && *name)
		g_strlcpy(layer->name, name, sizeof layer->name);
}

/* A descriptor is a tree of typed values. The few that are needed lie near its start, under keys
 * that occur once, so they are searched for. Leaves `block` at the value. */
static bool find_value(struct fields *block, const char *key_and_type)
{
	char start[512];
	size_t length = (size_t)MIN(fields_left(block), (int64_t)sizeof start);
	struct fields copy = *block;

	fields_read(&copy, start, length);

	const char *found = memmem(start, length, key_and_type, strlen(key_and_type));

	if (found)
		fields_skip(block, (size_t)(found - start) + strlen(key_and_type));
	return found;
}

static bool read_level(struct fields block, const char *key_and_type, double of_none, double of_255,
		       uint8_t *level)
{
	if (!find_value(&block, key_and_type))
		return false;
	*level = (uint8_t)lround(
		255 * fmin(fmax((fields_double(&block) - of_none) / (of_255 - of_none), 0), 1));
	return true;
}

static bool read_colour(struct layer_record *record, struct fields block)
{
	static const char *const lights[] = {"Rd  doub", "Grn doub", "Bl  doub"};
	static const char *const fractions[] = {"redFloatdoub", "greenFloatdoub", "blueFloatdoub"};
	static const char *const inks[] = {"Cyn doub", "Mgntdoub", "Ylw doub", "Blckdoub"};
	uint8_t *colour = record->layer.colour;
	bool is_read = true;

	if (record->file->model == COLOUR_GREY)
		return read_level(block, "Gry doub", 100, 0, colour);
	for (int i = 0; record->file->model == COLOUR_CMYK && i < COUNT_OF(inks); i++)
		is_read &= read_level(block, inks[i], 100, 0, &colour[i]);
	for (int i = 0; record->file->model == COLOUR_RGB && i < COUNT_OF(lights); i++)
		is_read &= read_level(block, lights[i], 0, 255, &colour[i]) ||
			   read_level(block, fractions[i], 0, 1, &colour[i]);
	return is_read;
}

static bool shows_effects(struct fields block)
{
	return !find_value(&block, "masterFXSwitchbool") || fields_number(&block, 1);
}

static void read_section(struct photoshop_layer *layer, struct fields block)
{
	enum { OPEN_GROUP = 1, CLOSED_GROUP, DIVIDER };
	uint64_t type = fields_number(&block, 4);

	if (type == OPEN_GROUP || type == CLOSED_GROUP)
		layer->kind = PHOTOSHOP_GROUP;
	else if (type == DIVIDER)
		layer->kind = PHOTOSHOP_DIVIDER;
	if (layer->kind == PHOTOSHOP_GROUP && key_is(fields_key(&block), "8BIM"))
		take_mode(layer, fields_key(&block));
}

static void read_block(struct layer_record *record, struct fields_key key, struct fields block)
{
	enum { PATH_IS_DISABLED = 4 };
	struct photoshop_layer *layer = &record->layer;

	record->is_fill |= key_is(key, "SoCoGdFlPtFlvscg");
	record->has_stroke |= key_is(key, "vstk");
	if (key_is(key, "luni"))
		read_unicode_name(layer, block);
	else if (key_is(key, "lsctlsdk"))
		read_section(layer, block);
	else if (key_is(key, "iOpa"))
		layer->opacity *= (double)fields_number(&block, 1) / 255;
	else if (key_is(key, "SoCo"))
		record->has_colour = read_colour(record, block);
	else if (key_is(key, "vmskvsms"))
		record->has_path = !(fields_number(&block, 8) & PATH_IS_DISABLED);
	else if (key_is(key, "lfx2lmfxlfxs") && shows_effects(block))
		layer->features |= PHOTOSHOP_EFFECTS;
	else if (key_is(key, ADJUSTMENTS))
		layer->features |= PHOTOSHOP_ADJUSTMENT;
	else if ((key_is(key, "knko") && fields_number(&block, 1)) ||
		 (key_is(key, "clbl") && !fields_number(&block, 1)) ||
		 (key_is(key, "brst") && fields_left(&block)))
		layer->features |= PHOTOSHOP_ADVANCED_BLENDING;
}

/* A shape's own pixels are already cut to its path, and have its stroke. */
static void settle_kind(struct layer_record *record)
{
	struct photoshop_layer *layer = &record->layer;
	bool has_pixels = !rect_is_empty(layer->stored);
	bool lacks_path = record->has_path && !record->has_drawn_path;

	if (layer->kind == PHOTOSHOP_PIXELS && record->has_colour && !record->has_stroke &&
	    !lacks_path && (!has_pixels || record->has_drawn_path))
		layer->kind = PHOTOSHOP_SOLID;
	else if (layer->kind == PHOTOSHOP_PIXELS &&
		 (!has_pixels || layer->features & PHOTOSHOP_ADJUSTMENT))
		layer->kind = PHOTOSHOP_NO_PIXELS;
	if (layer->kind == PHOTOSHOP_PIXELS && record->is_fill && record->has_drawn_path &&
	    !record->mask_channels[1].length && layer->masks->feather <= 0)
		layer->mask_count = 0;
	if (layer->kind == PHOTOSHOP_NO_PIXELS && record->is_fill)
		layer->features |= PHOTOSHOP_UNDRAWN_FILL;
	else if (lacks_path && !record->is_fill)
		layer->features |= PHOTOSHOP_VECTOR_MASK;
}

/* Each of two masks has its own density and feather, so the two together will not do. But only a
 * shape has its vector mask by itself, as its alpha. */
static void separate_masks(struct layer_record *record)
{
	struct photoshop_layer *layer = &record->layer;
	struct photoshop_mask painted = record->painted_mask;

	if (!painted.pixels.length || rect_is_empty(painted.area) || !layer->mask_count)
		return;
	if (layer->kind == PHOTOSHOP_SOLID && layer->alpha.length &&
	    !rect_is_empty(layer->stored)) {
		layer->masks[0].pixels = layer->alpha;
		layer->masks[0].area = layer->stored;
		layer->masks[0].outside = 0;
		add_mask(layer, painted);
	} else if (painted.density < 255 || painted.feather > 0) {
		layer->features |= PHOTOSHOP_SOFTENED_MASKS;
	}
}

static void settle_area(struct photoshop_layer *layer, struct size canvas)
{
	layer->area = rect_of(canvas);
	if (layer->kind == PHOTOSHOP_PIXELS)
		layer->area = rect_intersect(layer->area, layer->stored);
	for (int i = 0; layer->kind != PHOTOSHOP_PIXELS && i < layer->mask_count; i++)
		if (!layer->masks[i].outside && layer->masks[i].density == 255)
			layer->area =
				rect_intersect(layer->area, photoshop_mask_reach(&layer->masks[i]));
}

static void read_extras(struct layer_record *record, struct fields extras)
{
	struct photoshop_layer *layer = &record->layer;
	struct fields masks = fields_section(&extras, 4);
	struct fields_key key;
	struct fields block;

	read_blending_ranges(layer, fields_section(&extras, 4));
	read_masks(record, masks);

	size_t name_length = (size_t)fields_number(&extras, 1);

	fields_read(&extras, layer->name, name_length);
	fields_skip(&extras, 3 - name_length % 4);
	while (fields_block(&extras, record->file->is_large, &key, &block))
		read_block(record, key, block);
	settle_kind(record);
	separate_masks(record);
	settle_area(layer, record->file->size);
}

/* Returns the rest of the record, which is slower to read. */
static struct fields read_record(struct layer_record *record, struct fields *fields,
				 int64_t *pixels_at)
{
	enum { IS_HIDDEN = 2 };
	struct photoshop_layer *layer = &record->layer;

	layer->stored = read_rect(fields);
	read_channels(record, fields, pixels_at);
	fields->has_failed |= !key_is(fields_key(fields), "8BIM");
	take_mode(layer, fields_key(fields));
	layer->opacity = (double)fields_number(fields, 1) / 255;
	layer->is_clipped = fields_number(fields, 1);
	layer->is_hidden = fields_number(fields, 1) & IS_HIDDEN;
	fields_skip(fields, 1);
	return fields_section(fields, 4);
}

bool photoshop_each_layer(const struct photoshop_file *file, int first,
			  bool (*visit)(void *data, int number,
					const struct photoshop_layer *layer),
			  void *data, struct error *error)
{
	const struct fields records = {
		.reader = file->reader, .at = file->records_offset, .end = file->flattened_offset};
	struct fields fields = records;
	int64_t pixels_at = 0;

	/* The pixels of all layers follow the last record. */
	for (int i = 0; i < file->layer_count && !fields.has_failed; i++)
		read_record(&(struct layer_record){.file = file}, &fields, &pixels_at);
	if (fields.has_failed || pixels_at > fields_left(&fields))
		return error_set(error, "its list of layers is damaged: copy or save it again");
	pixels_at = fields.at;
	fields = records;
	for (int number = 1; number <= file->layer_count; number++) {
		struct layer_record record = {.file = file};
		struct fields extras = read_record(&record, &fields, &pixels_at);

		if (number < first)
			continue;
		read_extras(&record, extras);
		if (!visit(data, number, &record.layer))
			break;
	}
	return true;
}
