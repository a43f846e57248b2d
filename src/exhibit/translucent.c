#include "exhibit/translucent.h"

/* Every such layer draws all those beneath it, so the work is quadratic. */
enum { MOST_LAYERS = 100 };

static bool has_curved_mode(const struct stack_node *node)
{
	while (node && (blend_is_linear(node->mode) || node->clip == CLIP_TO_BASE))
		node = node->parent;
	return node;
}

static bool erases(const struct stack_node *node)
{
	while (node && !blend_erases(node->mode))
		node = node->parent;
	return node;
}

/* With an eraser, the layer's alpha would have to be solved for too. */
static bool meets_curved_shading(const struct stack_node *layer)
{
	bool meets = false;

	for (const struct stack_node *const *other = layer->stack->baked; *other; other++) {
		if ((*other)->parent && erases(*other))
			return false;
		meets |= rect_overlaps((*other)->area, layer->area) && has_curved_mode(*other);
	}
	return meets;
}

/* A soft edge alone is not enough. */
static bool is_translucent(const struct picture *picture)
{
	int64_t painted = 0, opaque = 0;

	for (int64_t i = 0; i < rect_area(picture_area(picture)); i++) {
		painted += pixel_alpha(picture->bitmap.pixels[i]) > 0;
		opaque += pixel_alpha(picture->bitmap.pixels[i]) == 255;
	}
	return 8 * opaque < 7 * painted;
}

bool translucent_needs_backdrop(const struct stack_node *layer, const struct picture *picture)
{
	for (const struct stack_node *group = layer->parent; group; group = group->parent)
		if (group->mask || group->opacity < 1)
			return false;
	return !stack_is_in_shading(layer) && layer->stack->root.layer_count <= MOST_LAYERS &&
	       meets_curved_shading(layer) && (layer->opacity < 1 || is_translucent(picture));
}

/* Puts a picture of `node` over its backdrop. */
static bool add_backdrop(const struct stack_view *view, const struct stack_node *node,
			 struct picture *picture, struct error *error)
{
	struct picture whole;
	bool drawn = flatten_start(&whole, picture_area(picture), error) &&
		     flatten_backdrop(view, node, &whole, error);

	bitmap_draw(&whole.bitmap, &picture->bitmap, (struct point){0, 0},
		    opacity_level(node->opacity));
	bitmap_finish(&picture->bitmap);
	*picture = whole;
	return drawn;
}

/* Makes a picture of the layer into one of the stack, without the objects above the layer. */
static bool complete(const struct stack_view *view, const struct stack_node *layer,
		     struct picture *picture, struct error *error)
{
	bool drawn = true;

	for (const struct stack_node *node = layer; drawn && node->parent; node = node->parent)
		drawn = (node->passes_through || (flatten_attachments(view, node, picture, error) &&
						  add_backdrop(view, node, picture, error))) &&
			flatten_nodes(view, node->above, NULL, FLATTEN_SHADING, picture, error);
	return drawn;
}

/* Solves: with = result * opacity + without * (1 - alpha * opacity). */
static uint32_t solve(uint32_t with, uint32_t without, int alpha, int opacity)
{
	uint32_t result = (uint32_t)alpha << 24;

	without = pixel_scale(without, (uint32_t)(255 - (alpha * opacity + 127) / 255));
	for (int shift = 0; alpha && shift < 24; shift += 8) {
		int own = (int)(with >> shift & 255) - (int)(without >> shift & 255);

		result |= (uint32_t)int_clamp((own * 255 + opacity / 2) / opacity, 0, alpha)
			  << shift;
	}
	return result;
}

bool translucent_bake(const struct stack_view *view, const struct stack_node *layer,
		      struct picture *picture, struct error *error)
{
	int opacity = int_max(opacity_level(layer->opacity), 1);
	uint32_t *pixels = picture->bitmap.pixels;
	struct picture with, without = {0};
	bool drawn = flatten_start(&with, picture_area(picture), error) &&
		     flatten_start(&without, picture_area(picture), error);

	bitmap_draw(&with.bitmap, &picture->bitmap, (struct point){0, 0}, 255);
	drawn = drawn && complete(view, layer, &with, error) &&
		complete(view, layer, &without, error);
	for (int64_t i = 0; drawn && i < rect_area(picture_area(picture)); i++)
		pixels[i] = solve(with.bitmap.pixels[i], without.bitmap.pixels[i],
				  (int)pixel_alpha(pixels[i]), opacity);
	bitmap_finish(&with.bitmap);
	bitmap_finish(&without.bitmap);
	return drawn;
}
