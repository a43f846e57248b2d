#include "exhibit/bake.h"

#include "base/budget.h"
#include "exhibit/translucent.h"

#include <glib.h>
#include <math.h>

/* How far one pixel of a layer is covered by the layers above, in the groups processed so far. */
struct pixel_cover {
	float uncovered; /* how much of the layer those above leave, before any fading */
	float above;     /* their alpha, after fading */
};

static bool needs_knock_out(const struct stack_node *layer)
{
	const struct stack_node *faded = stack_faded_group(layer);

	return faded && faded->layer_count > 1 && faded->layer_count <= MAX_FADED_LAYERS;
}

static bool is_shaded(const struct stack_node *node, struct rect area)
{
	bool is_base = true;

	for (node = node->above; node; node = node->above) {
		is_base &= node->clip == CLIP_TO_BASE;
		if (node->lets_shading_out || node->mode > BLEND_ERASE ||
		    (stack_is_shading(node) && (is_base || node->clip != CLIP_TO_BASE) &&
		     rect_overlaps(node->area, area)))
			return true;
	}
	return false;
}

bool bake_is_needed(const struct stack_node *layer)
{
	for (const struct stack_node *node = layer; node->parent; node = node->parent)
		if (node->mask || stack_is_shading(node) || is_shaded(node, layer->area))
			return true;
	return needs_knock_out(layer);
}

static bool add_covers(const struct stack_view *view, const struct stack_node *node,
		       struct rect area, struct pixel_cover *covers, struct error *error)
{
	struct picture above;
	bool drawn = flatten_start(&above, area, error) &&
		     flatten_nodes(view, node->above, NULL, FLATTEN_OBJECTS, &above, error);

	for (int64_t i = 0; drawn && i < rect_area(area); i++) {
		float alpha = (float)pixel_alpha(above.bitmap.pixels[i]) / 255;

		covers[i].uncovered *= 1 - alpha;
		covers[i].above =
			(float)node->parent->opacity * (alpha + (1 - alpha) * covers[i].above);
	}
	bitmap_finish(&above.bitmap);
	return drawn;
}

/* Group opacity applies to the flattened group, so its layers must not show through one another.
 * But each layer must stay a separate sprite, to be touchable. So each is drawn with the group's
 * opacity, and this first removes the alpha that would otherwise show through the layers above. */
static bool knock_out(const struct stack_view *view, const struct stack_node *layer,
		      struct picture *picture, struct error *error)
{
	const struct stack_node *faded = stack_faded_group(layer);
	int64_t count = rect_area(picture_area(picture));

	if (!budget_allows(count * (int64_t)sizeof(struct pixel_cover), error))
		return false;

	struct pixel_cover *covers = g_new0(struct pixel_cover, count);
	bool drawn = true;
	uint32_t *pixels = picture->bitmap.pixels;

	for (int64_t i = 0; i < count; i++)
		covers[i].uncovered = 1;
	for (const struct stack_node *node = layer; node != faded && node->parent && drawn;
	     node = node->parent)
		drawn = add_covers(view, node, picture_area(picture), covers, error);
	for (int64_t i = 0; i < count; i++)
		if (covers[i].uncovered < 1)
			pixels[i] = pixel_scale(
				pixels[i],
				(uint32_t)opacity_level(
					fmin(covers[i].uncovered / (1 - covers[i].above), 1)));
	g_free(covers);
	return drawn;
}

/* Shading that has been baked into a layer, over that same shading as plain paint, is exactly the
 * blend. So a spill lies beneath the layers that it shades. What they hide of it is removed, or it
 * would show once they moved. */
static bool keep_spill(const struct stack_view *view, const struct stack_node *shading,
		       struct picture *picture, struct error *error)
{
	struct picture backdrop;
	bool drawn = flatten_start(&backdrop, picture_area(picture), error) &&
		     flatten_backdrop(view, shading, &backdrop, error);

	for (int64_t i = 0; drawn && i < rect_area(picture_area(picture)); i++)
		if (pixel_alpha(backdrop.bitmap.pixels[i]) == 255)
			picture->bitmap.pixels[i] = 0;
	bitmap_finish(&backdrop.bitmap);
	return drawn;
}

static bool hide_behind_ground(const struct stack_view *view, const struct stack_node *ground,
			       struct picture *picture, struct error *error)
{
	struct picture cover;
	bool drawn = flatten_node(view, ground, picture_area(picture), &cover, error);

	blend_draw(&picture->bitmap, &cover.bitmap, point_subtract(cover.offset, picture->offset),
		   (struct blending){.mode = BLEND_ERASE,
				     .opacity = opacity_level(stack_opacity(ground))});
	bitmap_finish(&cover.bitmap);
	return drawn;
}

static bool has_paint(const struct picture *picture)
{
	return !rect_is_empty(bitmap_painted_area(&picture->bitmap, 0));
}

bool bake_layer(const struct stack_view *view, const struct stack_node *layer,
		struct picture *picture, struct error *error)
{
	bool drawn = !layer->spills_under_ground ||
		     hide_behind_ground(view, layer->stack->ground, picture, error);

	if (!drawn || !has_paint(picture))
		return drawn;
	if (translucent_needs_backdrop(layer, picture))
		return translucent_bake(view, layer, picture, error);
	for (const struct stack_node *node = layer; drawn && node->parent; node = node->parent) {
		if (node->spill == SPILL_CLIPPED)
			bitmap_fill(&picture->bitmap, rect_of(picture->bitmap.size), 0);
		drawn = (!stack_is_shading(node) || keep_spill(view, node, picture, error)) &&
			flatten_attachments(view, node, picture, error) &&
			flatten_nodes(view, node->above, NULL, FLATTEN_SHADING, picture, error);
	}
	return drawn && (!needs_knock_out(layer) || knock_out(view, layer, picture, error));
}
