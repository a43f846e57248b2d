/* Builds an activity's pieces from the layers of a PSD or PSB file. */
#include "media/photoshop.h"

#include "base/memory.h"
#include "exhibit/stack_builder.h"

#define MERGE "merge the layer with those beneath that it changes"

/* The first that a layer has is the one that is reported. */
static const struct {
	enum photoshop_feature feature;
	struct stack_omission omission;
} omissions[] = {
	{PHOTOSHOP_ADJUSTMENT,
	 {.what = "an adjustment layer",
	  .remedy = "merge a copy of it into each layer that it changes, and delete it"}},
	{PHOTOSHOP_UNDRAWN_FILL,
	 {.what = "a fill with no pixels of its own",
	  .remedy = "rasterise the layer (in Photoshop, Layer > Rasterize > Layer)"}},
	{PHOTOSHOP_EFFECTS,
	 {.what = "a layer effect",
	  .remedy =
		  "make it a part of the layer (in Photoshop, Layer > Rasterize > Layer Style, or Merge Group for a group; "
		  "in Krita, Flatten Layer; in Affinity, Rasterise, without Preserve Layer FX)"}},
	{PHOTOSHOP_VECTOR_MASK,
	 {.what = "a vector mask",
	  .remedy = "rasterise it (in Photoshop, Layer > Rasterize > Vector Mask)"}},
	{PHOTOSHOP_SOFTENED_MASKS,
	 {.what = "the feather or density of a mask beside a vector mask",
	  .remedy = "merge the layer with a new, empty layer beneath it, and keep its name"}},
	{PHOTOSHOP_UNKNOWN_MODE,
	 {.what = "Dissolve, or a blend mode of one program's own,",
	  .remedy = "choose another mode, or " MERGE}},
	{PHOTOSHOP_ADVANCED_BLENDING,
	 {.what = "advanced blending, such as Blend If or Knockout,", .remedy = MERGE}},
};

/* The file lists its layers from the bottom, with a divider where each group begins. */
struct photoshop_reader {
	struct activity_builder *builder;
	struct stack_node *group;
	struct stack_node **place; /* for the next node */
	int depth;
};

static void add_picture(struct activity_builder *builder, struct stack_node *node, int number,
			const struct photoshop_layer *layer)
{
	struct asset *asset = stack_add_asset(builder, node);

	asset->frame = number;
	asset->info = (struct picture_info){.size = rect_size(layer->area),
					    .has_alpha = photoshop_layer_has_alpha(layer)};
	node->area = layer->area;
}

static void add_group_mask(struct activity_builder *builder, struct stack_node *group, int number,
			   const struct photoshop_layer *layer)
{
	struct stack_node *mask = stack_add_node(builder, NULL, NULL);

	group->is_hidden |= rect_is_empty(layer->area);
	group->mask = mask;
	mask->name = group->name;
	mask->mode = BLEND_MASK;
	add_picture(builder, mask, number, layer);
}

static void describe(struct activity_builder *builder, struct stack_node *node, int number,
		     const struct photoshop_layer *layer)
{
	stack_name_node(builder, node, layer->name);
	node->opacity = layer->opacity;
	node->mode = layer->mode;
	node->clip = layer->is_clipped ? CLIP_TO_BASE : CLIP_NONE;
	node->is_hidden = layer->is_hidden;
	node->passes_through = layer->passes_through && node->bottom;
	for (int i = 0; i < COUNT_OF(omissions) && !node->omission; i++)
		if (layer->features & omissions[i].feature)
			node->omission = &omissions[i].omission;
	if (layer->kind == PHOTOSHOP_GROUP && layer->mask_count)
		add_group_mask(builder, node, number, layer);
	else if (layer->kind <= PHOTOSHOP_SOLID && !rect_is_empty(layer->area))
		add_picture(builder, node, number, layer);
}

static bool add_layer(void *data, int number, const struct photoshop_layer *layer)
{
	struct photoshop_reader *reader = data;
	bool ends_group = layer->kind == PHOTOSHOP_GROUP && reader->depth;
	struct stack_node *node =
		ends_group ? reader->group
			   : stack_add_node(reader->builder, reader->group, reader->place);

	if (layer->kind == PHOTOSHOP_DIVIDER) {
		reader->group = node;
		reader->place = &node->bottom;
		return ++reader->depth <= MAX_GROUP_DEPTH;
	}
	describe(reader->builder, node, number, layer);
	reader->depth -= ends_group;
	reader->group = node->parent;
	reader->place = &node->above;
	return true;
}

static const char *remedy_for(const struct photoshop_file *file)
{
	if (file->is_lab || file->model == COLOUR_CMYK || file->depth == 32)
		return "layers are blended as in RGB of 8 bits: convert the file to that without merging it (in Photoshop, under Image > Mode), and adjust the shading there; or " MERGE;
	if (file->has_version)
		return MERGE;
	return MERGE
		"; or, from Krita, whose PSDs lose Inherit Alpha and some modes, export OpenRaster";
}

static bool read_stack(struct activity_builder *builder, const struct reader *file_reader,
		       struct error *error)
{
	struct layer_stack *stack = stack_create(builder);
	struct photoshop_reader reader = {
		.builder = builder, .group = &stack->root, .place = &stack->root.bottom};
	struct photoshop_file file;

	if (!photoshop_open(&file, file_reader, error) ||
	    !photoshop_each_layer(&file, 1, add_layer, &reader, error))
		return false;
	if (reader.depth > MAX_GROUP_DEPTH)
		return error_set(error, "its groups are over %d deep: ungroup some",
				 MAX_GROUP_DEPTH);
	stack->canvas = file.size;
	stack->remedy = remedy_for(&file);
	stack_find_flattened(builder, stack, NULL);
	if (!file.has_version)
		stack_doubt_spills(stack);
	return builder_add_stack(builder, stack, error);
}

bool builder_read_photoshop(struct activity_builder *builder, struct error *error)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = builder->entry->path}, error))
		return false;

	bool is_read = read_stack(builder, &reader, error);

	reader_close(&reader);
	return is_read;
}
