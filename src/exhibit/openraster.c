/* Builds an activity's pieces from an OpenRaster file: a zip of pictures and an XML layer stack. */
#include "exhibit/archive.h"
#include "exhibit/builder.h"
#include "exhibit/names.h"

#include <math.h>
#include <string.h>

enum { MAX_STACK_BYTES = 4 << 20, MAX_GROUP_DEPTH = 32, MAX_OFFSET = 1000000 };

/* The offset and opacity accumulated from the enclosing groups. */
struct ora_placement {
	struct point offset;
	double opacity;
	struct stack_node *node; /* NULL if hidden */
};

struct stack_reader {
	struct activity_builder *builder;
	struct ora_placement groups[MAX_GROUP_DEPTH + 1];
	int depth;
	GArray *layers; /* struct ora_layer, top first */
};

struct ora_layer {
	struct asset *asset;
	struct ora_placement placed;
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

static double number_of(struct xml_attributes attributes, const char *name, const char *fallback,
			double low, double high)
{
	return fmin(fmax(g_ascii_strtod(text_of(attributes, name, fallback), NULL), low), high);
}

static int pixels_of(struct xml_attributes attributes, const char *name)
{
	return (int)lround(number_of(attributes, name, "0", -MAX_OFFSET, MAX_OFFSET));
}

static struct ora_placement inherit(const struct stack_reader *reader,
				    struct xml_attributes attributes)
{
	const struct ora_placement *group = &reader->groups[reader->depth];
	struct point offset = {pixels_of(attributes, "x"), pixels_of(attributes, "y")};
	double opacity = number_of(attributes, "opacity", "1", 0, 1);
	struct ora_placement own = {
		.offset = point_add(group->offset, offset),
		.opacity = group->opacity * opacity,
	};

	if (!group->node || strcmp(text_of(attributes, "visibility", ""), "hidden") == 0)
		return own;
	own.node = arena_allocate(reader->builder->arena, 1, sizeof *own.node);
	*own.node = (struct stack_node){
		.offset = own.offset, .opacity = opacity, .parent = group->node};
	own.node->above = group->node->bottom;
	group->node->bottom = own.node;
	return own;
}

static void count_layer(struct activity_builder *builder, struct stack_node *layer)
{
	const struct stack_node *faded = stack_faded_group(layer);

	for (struct stack_node *group = layer->parent; group; group = group->parent)
		group->layer_count++;
	if (faded && faded->layer_count == MAX_FADED_LAYERS + 1)
		findings_add(
			builder->ini->findings, SEVERITY_ADVICE, builder->activity.source,
			"%s: its faded group has over %d layers, so they show through one another: merge some",
			layer->asset->shown, MAX_FADED_LAYERS);
}

static void check_blending(struct activity_builder *builder, const char *what,
			   struct xml_attributes attributes)
{
	const char *mode = text_of(attributes, "composite-op", "svg:src-over");
	g_autofree char *name = name_excerpt(text_of(attributes, "name", ""));
	g_autofree char *shown = name_excerpt(mode);

	if (strcmp(mode, "svg:src-over") != 0)
		findings_add(
			builder->ini->findings, SEVERITY_ERROR, builder->activity.source,
			"%s: %s \"%s\" has the blend mode %s, which is shown as Normal: set it to Normal, or merge it with the layer beneath",
			builder->entry->shown, what, name, shown);
}

static void read_layer(struct stack_reader *reader, struct xml_attributes attributes)
{
	struct activity_builder *builder = reader->builder;
	struct arena *arena = builder->arena;
	struct ora_layer layer = {.placed = inherit(reader, attributes)};
	char *label = arena_keep(arena, name_of_file(text_of(attributes, "name", "layer")));
	const char *name = name_without_number(g_strstrip(label));

	if (!layer.placed.node) {
		g_hash_table_add(builder->hidden, name_fold(name));
		return;
	}
	check_blending(builder, "layer", attributes);
	layer.asset = arena_allocate(arena, 1, sizeof *layer.asset);
	*layer.asset = (struct asset){
		.name = name,
		.shown = arena_keep(
			arena, g_strdup_printf("%s: layer \"%s\"", builder->entry->shown, label)),
		.path = builder->entry->path,
		.member = arena_keep(arena, g_strdup(text_of(attributes, "src", ""))),
		.node = layer.placed.node,
		.source = builder->activity.source,
	};
	layer.placed.node->asset = layer.asset;
	count_layer(builder, layer.placed.node);
	g_array_append_val(reader->layers, layer);
}

static void open_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
			 const char **names, const char **values, void *data, GError **failure)
{
	struct stack_reader *reader = data;
	struct xml_attributes attributes = {.names = names, .values = values};

	if (strcmp(element, "image") == 0) {
		reader->builder->activity.canvas =
			(struct size){pixels_of(attributes, "w"), pixels_of(attributes, "h")};
	} else if (strcmp(element, "layer") == 0 && reader->layers->len <= MAX_LAYERS) {
		read_layer(reader, attributes);
	} else if (strcmp(element, "stack") == 0 && reader->depth == MAX_GROUP_DEPTH) {
		g_set_error(failure, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
			    "groups are over %d deep", MAX_GROUP_DEPTH);
	} else if (strcmp(element, "stack") == 0) {
		struct ora_placement group = inherit(reader, attributes);

		reader->groups[++reader->depth] = group;
		if (group.node && reader->depth > 1)
			check_blending(reader->builder, "group", attributes);
	}
}

static void close_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
			  void *data, GError **failure G_GNUC_UNUSED)
{
	struct stack_reader *reader = data;

	if (strcmp(element, "stack") == 0)
		reader->depth--;
}

static bool parse_stack(struct stack_reader *reader, GBytes *stack, struct error *error)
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

static bool read_stack(struct stack_reader *reader, struct archive *archive, struct error *error)
{
	g_autoptr(GBytes) stack = archive_read(archive, "stack.xml", MAX_STACK_BYTES + 1, error);

	if (!stack || !parse_stack(reader, stack, error))
		return false;

	int64_t area = rect_area(rect_of(reader->builder->activity.canvas));

	if (!area)
		return error_set(error, "its canvas has no size: save it again");
	if (area > PICTURE_MAX_MEGAPIXELS * INT64_C(1000000))
		return error_set(error, "its canvas is over %d megapixels: scale it down",
				 PICTURE_MAX_MEGAPIXELS);
	return reader->layers->len ||
	       error_set(error, "it has no visible layer: show the layers, and save it again");
}

static void add_layers(struct activity_builder *builder, GArray *layers, struct archive *archive)
{
	struct error error;

	for (guint i = layers->len; i-- > 0;) {
		const struct ora_layer *layer = &g_array_index(layers, struct ora_layer, i);
		struct piece piece = {
			.object = builder_object(builder, layer->asset->name),
			.frames = layer->asset,
			.frame_count = 1,
			.offset = layer->placed.offset,
			.opacity = (int)lround(layer->placed.opacity * 255),
		};

		if (!builder_add_piece(builder, &piece))
			return;
	}
	for (guint i = 0; i < layers->len; i++)
		if (!asset_probe(g_array_index(layers, struct ora_layer, i).asset, archive, &error))
			builder_fail(builder, &error);
}

void builder_read_openraster(struct activity_builder *builder)
{
	g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(struct ora_layer));
	struct stack_node *image = arena_allocate(builder->arena, 1, sizeof *image);
	struct stack_reader reader = {
		.builder = builder, .groups = {{.opacity = 1, .node = image}}, .layers = layers};
	struct error error;
	struct archive *archive = archive_open(builder->entry->path, &error);

	image->opacity = 1;
	if (archive && read_stack(&reader, archive, &error)) {
		add_layers(builder, layers, archive);
	} else {
		error_locate(&error, "%s", builder->entry->shown);
		builder_fail(builder, &error);
	}
	archive_close(archive);
}
