/* Builds an activity's pieces from an OpenRaster file: a zip of pictures and an XML layer stack. */
#include "base/memory.h"
#include "exhibit/archive.h"
#include "exhibit/stack_builder.h"

#include <math.h>
#include <string.h>

enum { MAX_STACK_BYTES = 4 << 20, MAX_OFFSET = 1000000 };

#define MERGE "merge the layer with those beneath that it changes"

static const struct stack_omission unknown_mode = {.what = "a blend mode of one program's own",
						   .remedy = "choose another mode, or " MERGE};
static const struct stack_omission filter_layer = {.what = "a filter layer", .remedy = MERGE};

struct openraster_reader {
	struct activity_builder *builder;
	struct layer_stack *stack;
	struct stack_node *group;
	struct point offsets[MAX_GROUP_DEPTH + 1]; /* of the open groups, on the canvas */
	int depth;
	GPtrArray *layers; /* the visible ones */
};

struct xml_attributes {
	const char **names, **values;
};

static const char *text_of(struct xml_attributes attributes, const char *name, const char *fallback)
{
	for (int i = 0; attributes.names[i]; i++)
		if (strcmp(attributes.names[i], name) == 0 && *attributes.values[i])
			return attributes.values[i];
	return fallback;
}

static bool says(struct xml_attributes attributes, const char *name, const char *value)
{
	return strcmp(text_of(attributes, name, ""), value) == 0;
}

static double number_of(struct xml_attributes attributes, const char *name, const char *fallback,
			double low, double high)
{
	return fmin(fmax(g_ascii_strtod(text_of(attributes, name, fallback), NULL), low), high);
}

static int pixels_of(struct xml_attributes attributes, const char *name)
{
	return (int)lround(number_of(attributes, name, "0", -MAX_OFFSET, MAX_OFFSET));
}

/* MyPaint's usual mode, Pigment, differs from Normal only in how it mixes translucent colours. */
static const char *const mode_names[] = {
	[BLEND_NORMAL] = ",src-over,src-atop,normal,spectral-wgm,",
	[BLEND_BEHIND] = ",dst-over,behind,",
	[BLEND_MULTIPLY] = ",multiply,",
	[BLEND_SCREEN] = ",screen,",
	[BLEND_OVERLAY] = ",overlay,",
	[BLEND_DARKEN] = ",darken,",
	[BLEND_LIGHTEN] = ",lighten,",
	[BLEND_COLOUR_DODGE] = ",color-dodge,",
	[BLEND_COLOUR_BURN] = ",color-burn,",
	[BLEND_LINEAR_DODGE] = ",plus,add,linear-dodge,",
	[BLEND_LINEAR_BURN] = ",linear-burn,",
	[BLEND_HARD_LIGHT] = ",hard-light,",
	[BLEND_SOFT_LIGHT] = ",soft-light,soft-light-svg,",
	[BLEND_VIVID_LIGHT] = ",vivid-light,",
	[BLEND_LINEAR_LIGHT] = ",linear-light,",
	[BLEND_PIN_LIGHT] = ",pin-light,",
	[BLEND_HARD_MIX] = ",hard-mix-photoshop,",
	[BLEND_DIFFERENCE] = ",difference,",
	[BLEND_EXCLUSION] = ",exclusion,",
	[BLEND_SUBTRACT] = ",subtract,",
	[BLEND_DIVIDE] = ",divide,",
	[BLEND_GRAIN_MERGE] = ",grain-merge,",
	[BLEND_GRAIN_EXTRACT] = ",grain-extract,",
	[BLEND_HUE] = ",hue,",
	[BLEND_SATURATION] = ",saturation,",
	[BLEND_COLOUR] = ",color,",
	[BLEND_LUMINOSITY] = ",luminosity,",
	[BLEND_DARKER_COLOUR] = ",darker-color,",
	[BLEND_LIGHTER_COLOUR] = ",lighter-color,",
	[BLEND_ERASE] = ",dst-out,",
	[BLEND_MASK] = ",dst-in,",
	[BLEND_MASK_BEHIND] = ",dst-atop,",
};

/* A name has a prefix, such as "svg:" or "krita:", and Krita's have spaces and underscores. A mode
 * that is not known is drawn as Normal, but as shading. */
static void take_mode(struct stack_node *node, const char *operation)
{
	const char *colon = strchr(operation, ':');
	g_autofree char *name =
		g_strdelimit(g_strconcat(",", colon ? colon + 1 : operation, ",", NULL), " _", '-');
	int mode = 0;

	while (mode < COUNT_OF(mode_names) && !(mode_names[mode] && strstr(mode_names[mode], name)))
		mode++;
	if (strcmp(operation, "krita:soft_light") == 0)
		mode = BLEND_PHOTOSHOP_SOFT_LIGHT;
	if (mode < COUNT_OF(mode_names))
		node->mode = (enum blend_mode)mode;
	else
		node->omission = &unknown_mode;
	if (node->omission || strcmp(name, ",src-atop,") == 0)
		node->clip = CLIP_TO_BENEATH;
}

/* The file lists the top first. */
static struct stack_node *add_node(struct openraster_reader *reader,
				   struct xml_attributes attributes)
{
	struct stack_node *node =
		stack_add_node(reader->builder, reader->group, &reader->group->bottom);
	struct point offset = {pixels_of(attributes, "x"), pixels_of(attributes, "y")};

	stack_name_node(reader->builder, node, text_of(attributes, "name", ""));
	take_mode(node, text_of(attributes, "composite-op", "svg:src-over"));
	if (says(attributes, "alpha-preserve", "true"))
		node->clip = CLIP_TO_BENEATH;
	node->area = rect_at(point_add(reader->offsets[reader->depth], offset), (struct size){0});
	node->opacity = number_of(attributes, "opacity", "1", 0, 1);
	node->is_hidden = reader->group->is_hidden || says(attributes, "visibility", "hidden");
	return node;
}

static void read_layer(struct openraster_reader *reader, struct xml_attributes attributes)
{
	struct stack_node *node = add_node(reader, attributes);

	if (node->is_hidden)
		return;
	stack_add_asset(reader->builder, node)->member =
		arena_keep_text(reader->builder->arena, g_strdup(text_of(attributes, "src", "")));
	g_ptr_array_add(reader->layers, node);
}

static void open_group(struct openraster_reader *reader, struct xml_attributes attributes)
{
	struct stack_node *group = add_node(reader, attributes);

	/* The outermost is the whole picture, and has nothing beneath it. */
	if (!reader->depth) {
		group->clip = CLIP_NONE;
		group->omission = NULL;
	}
	group->passes_through = says(attributes, "isolation", "auto");
	reader->offsets[++reader->depth] = rect_origin(group->area);
	reader->group = group;
}

/* No program signs its files, but each has its habits. */
static const char *remedy_for(struct xml_attributes image)
{
	if (text_of(image, "xmlns:mypaint", NULL))
		return "set the layer's mode to Normal in place of Pigment, or " MERGE;
	if (says(image, "version", "0.0.1") && text_of(image, "xres", NULL))
		return "Krita leaves layer styles, filter layers and a group's masks out of OpenRaster: use Flatten Layer on the layer or group, or Merge with Layer Below on the filter. If the picture is CMYK, Lab or linear, convert it to 8-bit sRGB";
	if (!text_of(image, "version", NULL))
		return "GIMP leaves masks and some modes out of OpenRaster, and mixes translucent paint in its own way: use Apply Layer Mask, choose a Legacy mode, or Merge Down";
	return MERGE;
}

static void open_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
			 const char **names, const char **values, void *data, GError **failure)
{
	struct openraster_reader *reader = data;
	struct xml_attributes attributes = {.names = names, .values = values};

	if (strcmp(element, "image") == 0) {
		reader->stack->canvas =
			(struct size){pixels_of(attributes, "w"), pixels_of(attributes, "h")};
		reader->stack->remedy = remedy_for(attributes);
	} else if (strcmp(element, "layer") == 0 && reader->layers->len <= MAX_LAYERS) {
		read_layer(reader, attributes);
	} else if (strcmp(element, "filter") == 0) {
		add_node(reader, attributes)->omission = &filter_layer;
	} else if (strcmp(element, "stack") == 0 && reader->depth == MAX_GROUP_DEPTH) {
		g_set_error(failure, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
			    "groups are over %d deep", MAX_GROUP_DEPTH);
	} else if (strcmp(element, "stack") == 0) {
		open_group(reader, attributes);
	}
}

static void close_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
			  void *data, GError **failure G_GNUC_UNUSED)
{
	struct openraster_reader *reader = data;

	if (strcmp(element, "stack") != 0)
		return;
	reader->depth--;
	reader->group = reader->group->parent;
}

static bool parse_stack(struct openraster_reader *reader, GBytes *stack, struct error *error)
{
	static const GMarkupParser parser = {.start_element = open_element,
					     .end_element = close_element};
	g_autoptr(GMarkupParseContext) context =
		g_markup_parse_context_new(&parser, 0, reader, NULL);
	g_autoptr(GError) failure = NULL;
	gsize length = 0;
	const char *xml = g_bytes_get_data(stack, &length);
	const char *start = length ? memchr(xml, '<', length) : NULL;

	if (length > MAX_STACK_BYTES)
		return error_set(error, "its list of layers is over %d MB: merge some layers",
				 MAX_STACK_BYTES >> 20);
	if ((start &&
	     !g_markup_parse_context_parse(context, start, xml + length - start, &failure)) ||
	    !g_markup_parse_context_end_parse(context, &failure))
		return error_set(error, "cannot read its list of layers (%s): save it again",
				 failure->message);
	return true;
}

/* A layer that cannot be read is reported by itself. */
static void probe_layers(const struct openraster_reader *reader, struct archive *archive)
{
	struct error error;

	for (guint i = 0; i < reader->layers->len; i++) {
		struct stack_node *layer = reader->layers->pdata[i];
		struct asset *asset = (struct asset *)layer->asset;

		asset->source.section = builder_section_of(reader->builder, asset->name);
		if (!asset_probe(asset, archive, &error))
			builder_fail(reader->builder, &error);
		layer->area = rect_at(rect_origin(layer->area), asset->info.size);
	}
}

static bool read_stack(struct openraster_reader *reader, struct archive *archive,
		       struct error *error)
{
	g_autoptr(GBytes) xml = archive_read(archive, "stack.xml", MAX_STACK_BYTES + 1, error);

	if (!xml || !parse_stack(reader, xml, error))
		return false;
	probe_layers(reader, archive);
	stack_find_flattened(reader->builder, reader->stack, archive);
	stack_doubt_spills(reader->stack);
	return builder_add_stack(reader->builder, reader->stack, error);
}

bool builder_read_openraster(struct activity_builder *builder, struct error *error)
{
	g_autoptr(GPtrArray) layers = g_ptr_array_new();
	struct layer_stack *stack = stack_create(builder);
	struct openraster_reader reader = {
		.builder = builder, .stack = stack, .group = &stack->root, .layers = layers};
	struct archive *archive = archive_open(builder->entry->path, error);
	bool is_read = archive && read_stack(&reader, archive, error);

	archive_close(archive);
	return is_read;
}
