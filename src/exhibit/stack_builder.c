#include "exhibit/stack_builder.h"

#include "exhibit/names.h"
#include "media/cut_out.h"
#include "media/reader.h"

#include <math.h>

struct stack_survey {
	struct activity_builder *builder;
	GPtrArray *baked, *omitted;
};

struct layer_stack *stack_create(struct activity_builder *builder)
{
	struct layer_stack *stack = arena_allocate(builder->arena, 1, sizeof *stack);

	stack->root.stack = stack;
	stack->root.opacity = 1;
	return stack;
}

struct stack_node *stack_add_node(struct activity_builder *builder, struct stack_node *parent,
				  struct stack_node **place)
{
	struct stack_node *node = arena_allocate(builder->arena, 1, sizeof *node);

	node->name = "";
	node->opacity = 1;
	if (!parent)
		return node;
	node->stack = parent->stack;
	node->number = ++node->stack->node_count;
	node->parent = parent;
	node->above = *place;
	return *place = node;
}

void stack_name_node(struct activity_builder *builder, struct stack_node *node, const char *name)
{
	char *clean = g_strstrip(name_of_file(name));

	node->name = arena_keep_text(builder->arena, clean);
	if (!*node->name)
		node->name = "layer";
}

struct asset *stack_add_asset(struct activity_builder *builder, struct stack_node *node)
{
	struct asset *asset = arena_allocate(builder->arena, 1, sizeof *asset);

	*asset = (struct asset){
		.name = name_without_number(node->name),
		.shown = arena_keep_text(
			builder->arena,
			g_strdup_printf("%s: layer \"%s\"", builder->entry->shown, node->name)),
		.path = builder->entry->path,
		.node = node,
		.source = builder->activity.source,
	};
	node->asset = asset;
	return asset;
}

void stack_find_flattened(struct activity_builder *builder, struct layer_stack *stack,
			  struct archive *archive)
{
	struct asset *asset = arena_allocate(builder->arena, 1, sizeof *asset);
	struct stack_node *node = stack_add_node(builder, NULL, NULL);
	struct error ignored;

	*asset = entry_asset(builder->entry);
	asset->source = builder->activity.source;
	node->asset = asset;
	node->area = rect_of(stack->canvas);
	if (asset_probe(asset, archive, &ignored) && size_equal(asset->info.size, stack->canvas))
		stack->flattened = node;
}

static void doubt_spills(struct stack_node *node)
{
	for (; node; node = node->above) {
		if (node->mode != BLEND_NORMAL && blend_adds_paint(node->mode))
			node->spill = SPILL_IN_DOUBT;
		doubt_spills(node->bottom);
	}
}

void stack_doubt_spills(struct layer_stack *stack)
{
	if (stack->flattened)
		doubt_spills(stack->root.bottom);
}

/* So that a section about such a layer can be told why it has no effect. */
static void note_absent(struct activity_builder *builder, const struct stack_node *node,
			const char *state, const char *remedy)
{
	if (!node->bottom)
		g_hash_table_insert(
			builder->absent, name_fold(name_without_number(node->name)),
			arena_keep_text(builder->arena,
					g_strdup_printf("is %s in %s: %s, to play with it", state,
							builder->entry->shown, remedy)));
	for (node = node->bottom; node; node = node->above)
		note_absent(builder, node, state, remedy);
}

static void prune(struct stack_survey *survey, struct stack_node *group);

/* Returns whether it has anything to show. */
static bool survey_node(struct stack_survey *survey, struct stack_node *node, bool lacks_base)
{
	if (node->is_hidden || lacks_base) {
		note_absent(survey->builder, node,
			    lacks_base ? "clipped to a hidden or empty layer" : "hidden",
			    lacks_base ? "unclip it" : "show it");
		return false;
	}
	if (node->omission)
		g_ptr_array_add(survey->omitted, node);
	prune(survey, node);
	if (node->asset || node->bottom)
		return true;
	note_absent(survey->builder, node, "empty", "paint on it");
	return false;
}

static void prune(struct stack_survey *survey, struct stack_node *group)
{
	bool has_base = true;

	if (group->bottom && group->bottom->clip == CLIP_TO_BASE)
		group->bottom->clip = CLIP_NONE;
	for (struct stack_node **place = &group->bottom; *place;) {
		struct stack_node *node = *place;
		bool is_clipped = node->clip == CLIP_TO_BASE;
		bool is_kept = survey_node(survey, node, is_clipped && !has_base);

		has_base = is_clipped ? has_base : is_kept;
		if (is_kept)
			place = &node->above;
		else
			*place = node->above;
	}
}

/* The lowest layer has nothing to blend with, so its mode means nothing. */
static void make_ground_plain(struct stack_node *root)
{
	for (struct stack_node *node = root->bottom; node; node = node->bottom)
		if (blend_adds_paint(node->mode))
			node->mode = BLEND_NORMAL;
}

/* Sums up each group from its nodes, and lists what is baked. */
static void measure(struct stack_survey *survey, struct stack_node *node)
{
	bool is_base = node->above && node->above->clip == CLIP_TO_BASE;

	node->passes_through &= !stack_is_shading(node) && !is_base;
	node->layer_count = node->asset != NULL;
	if (node->mask)
		g_ptr_array_add(survey->baked, (void *)node->mask);
	if (node->asset && stack_is_in_shading(node)) {
		g_ptr_array_add(survey->baked, node);
		note_absent(survey->builder, node, "shading, and so a part of the layers beneath,",
			    "unclip it and set its blend mode to Normal");
	}
	for (struct stack_node *inner = node->bottom; inner; inner = inner->above) {
		measure(survey, inner);
		node->area = rect_union(node->area, inner->area);
		node->layer_count += inner->layer_count;
		node->lets_shading_out |=
			node->passes_through &&
			(inner->lets_shading_out ||
			 (stack_is_shading(inner) && inner->clip != CLIP_TO_BASE));
	}
	if (node->layer_count > MAX_FADED_LAYERS && node->opacity < 1 && !stack_faded_group(node))
		findings_add(
			survey->builder->ini->findings, SEVERITY_ADVICE,
			survey->builder->activity.source,
			"%s: the faded group \"%s\" has over %d layers, so they show through one another: merge some",
			survey->builder->entry->shown, node->name, MAX_FADED_LAYERS);
}

static void list_layers(struct stack_node *node, GPtrArray *layers);

/* A spill goes beneath all that its shading falls on, which starts at `first` in the list. */
static void list_nodes(struct stack_node *node, GPtrArray *layers, guint first)
{
	for (; node; node = node->above) {
		if (node->clip != CLIP_NONE || !blend_adds_paint(node->mode))
			continue;
		if (node->passes_through) {
			list_nodes(node->bottom, layers, first);
			continue;
		}

		g_autoptr(GPtrArray) own = g_ptr_array_new();

		list_layers(node, own);
		for (guint i = 0; i < own->len; i++)
			g_ptr_array_insert(layers, stack_is_shading(node) ? (int)(first + i) : -1,
					   own->pdata[i]);
	}
}

/* In the order in which they are drawn. */
static void list_layers(struct stack_node *node, GPtrArray *layers)
{
	if (node->asset)
		g_ptr_array_add(layers, node);
	list_nodes(node->bottom, layers, layers->len);
}

static bool has_eraser(const struct layer_stack *stack)
{
	for (const struct stack_node *const *baked = stack->baked; *baked; baked++)
		for (const struct stack_node *node = *baked; node->parent; node = node->parent)
			if (blend_erases(node->mode))
				return true;
	return false;
}

static bool hides_all_beneath(const struct stack_node *layer)
{
	struct picture_member member;
	struct picture_source source = asset_source(layer->asset, &member);

	for (const struct stack_node *group = layer->parent; group; group = group->parent)
		if (group->mask)
			return false;
	return stack_opacity(layer) >= 1 &&
	       rect_encloses(layer->area, rect_of(layer->stack->canvas)) &&
	       !has_eraser(layer->stack) && picture_is_opaque(&source, &layer->asset->info);
}

/* The index of the first layer from `first` that is no spill, or else the length of the list. */
static guint skip_spills(const GPtrArray *layers, guint first)
{
	while (first < layers->len && stack_is_in_shading(layers->pdata[first]))
		first++;
	return first;
}

/* Paint programs start a picture with a white layer, and people paint the background over it. */
static void drop_paper(struct activity_builder *builder, GPtrArray *layers)
{
	for (;;) {
		guint paper = skip_spills(layers, 0), cover = skip_spills(layers, paper + 1);

		if (cover >= layers->len || !hides_all_beneath(layers->pdata[cover]))
			return;
		note_absent(builder, layers->pdata[paper], "wholly covered by the next",
			    "move it up");
		g_ptr_array_remove_range(layers, 0, cover);
	}
}

/* Every game takes the first piece for the background, so no spill may come before it. */
static void put_ground_first(struct layer_stack *stack, GPtrArray *layers)
{
	guint spills = skip_spills(layers, 0);

	if (spills == layers->len)
		return;
	stack->ground = g_ptr_array_remove_index(layers, spills);
	for (guint i = 0; i < spills; i++) {
		((struct stack_node *)layers->pdata[i])->spills_under_ground = true;
		((struct stack_node *)layers->pdata[i])->spill = SPILL_SHOWN;
	}
	if (spills && hides_all_beneath(stack->ground))
		g_ptr_array_remove_range(layers, 0, spills);
	g_ptr_array_insert(layers, 0, (void *)stack->ground);
}

static void add_pieces(struct activity_builder *builder, const GPtrArray *layers)
{
	for (guint i = 0; i < layers->len; i++) {
		const struct stack_node *layer = layers->pdata[i];
		const struct stack_node *named =
			layer->spills_under_ground ? layer->stack->ground : layer;
		guint known = builder->objects->len;
		struct object *object = builder_object(builder, named->asset->name);
		struct piece piece = {.object = object,
				      .frames = layer->asset,
				      .frame_count = 1,
				      .offset = rect_origin(layer->area),
				      .opacity = (int)lround(stack_opacity(layer) * 255)};

		object->is_spill = stack_is_in_shading(named) &&
				   (object->is_spill || builder->objects->len > known);
		if (!builder_add_piece(builder, &piece))
			return;
	}
}

static const struct stack_node *const *keep_list(struct arena *arena, GPtrArray *list)
{
	g_ptr_array_add(list, NULL);
	return arena_keep(arena, g_ptr_array_free(list, FALSE));
}

static void add_flattened(struct activity_builder *builder, const struct asset *flattened)
{
	builder_add_piece(builder,
			  &(struct piece){.object = builder_object(builder, builder->activity.name),
					  .frames = flattened,
					  .frame_count = 1,
					  .opacity = 255});
}

bool builder_add_stack(struct activity_builder *builder, struct layer_stack *stack,
		       struct error *error)
{
	struct stack_survey survey = {
		.builder = builder, .baked = g_ptr_array_new(), .omitted = g_ptr_array_new()};
	g_autoptr(GPtrArray) layers = g_ptr_array_new();

	builder->activity.canvas = stack->canvas;
	prune(&survey, &stack->root);
	make_ground_plain(&stack->root);
	measure(&survey, &stack->root);
	stack->baked = keep_list(builder->arena, survey.baked);
	stack->omitted = keep_list(builder->arena, survey.omitted);
	if (rect_is_empty(rect_of(stack->canvas)))
		return error_set(error, "its canvas has no size: save it again");
	if (!picture_can_be_held(stack->canvas))
		return error_set(error, "its canvas is over %d megapixels: scale it down",
				 PICTURE_MAX_MEGAPIXELS);
	/* A game with no objects needs no layers, and so need lose nothing. */
	if (stack->flattened && !builder->activity.kind->object_keys &&
	    (*stack->omitted || !stack->root.bottom || stack->root.layer_count > MAX_LAYERS)) {
		add_flattened(builder, stack->flattened->asset);
		return true;
	}
	if (stack->root.layer_count > MAX_LAYERS)
		return error_set(error, "over %d layers: merge those that nobody touches",
				 MAX_LAYERS);
	list_layers(&stack->root, layers);
	drop_paper(builder, layers);
	put_ground_first(stack, layers);
	if (!stack->ground)
		return error_set(error,
				 "it has no visible layer: show the layers, and save it again");
	add_pieces(builder, layers);
	return true;
}
