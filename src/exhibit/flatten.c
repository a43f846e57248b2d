#include "exhibit/flatten.h"

#include "base/budget.h"

#include <math.h>

static int scaled(int length, double scale)
{
	return (int)floor(fmin(fmax(length * scale + 0.5, -1e9), 1e9));
}

struct rect stack_view_place(const struct stack_view *view, struct rect on_canvas)
{
	struct rect area = {
		scaled(on_canvas.x0, view->scale_x), scaled(on_canvas.y0, view->scale_y),
		scaled(on_canvas.x1, view->scale_x), scaled(on_canvas.y1, view->scale_y)};

	if (rect_is_empty(on_canvas))
		return (struct rect){0};
	if (view->rounds_sizes_up)
		return rect_at(rect_origin(area),
			       (struct size){(int)ceil(rect_width(on_canvas) * view->scale_x),
					     (int)ceil(rect_height(on_canvas) * view->scale_y)});
	area.x1 = int_max(area.x1, area.x0 + 1);
	area.y1 = int_max(area.y1, area.y0 + 1);
	return area;
}

bool flatten_start(struct picture *picture, struct rect area, struct error *error)
{
	*picture = (struct picture){.offset = rect_origin(area)};
	if (rect_is_empty(area))
		return true;
	if (!budget_allows(bitmap_bytes(rect_size(area)), error))
		return false;
	picture->bitmap = bitmap_create(rect_size(area));
	return true;
}

static bool paint(const struct stack_view *view, const struct stack_node *node,
		  enum flatten_choice choice, struct rect part, struct picture *picture,
		  struct error *error)
{
	struct rect whole = stack_view_place(view, node->area);

	*picture = (struct picture){0};
	if (!rect_overlaps(whole, part))
		return true;
	part = rect_intersect(whole, part);

	bool painted = node->asset ? view->read(view->data, node, whole, part, picture, error)
				   : flatten_start(picture, part, error) &&
					     flatten_nodes(view, node->bottom, NULL,
							   choice == FLATTEN_NO_SPILL ? choice
										      : FLATTEN_ALL,
							   picture, error);

	return painted && flatten_attachments(view, node, picture, error);
}

bool flatten_node(const struct stack_view *view, const struct stack_node *node, struct rect part,
		  struct picture *picture, struct error *error)
{
	return paint(view, node, FLATTEN_ALL, part, picture, error);
}

static bool blend_node(const struct stack_view *view, const struct stack_node *node,
		       enum flatten_choice choice, struct picture *onto, struct error *error)
{
	struct blending blending = {
		.mode = node->mode,
		.opacity = opacity_level(node->opacity),
		.is_atop = node->clip != CLIP_NONE || choice == FLATTEN_SHADING ||
			   (choice == FLATTEN_NO_SPILL && node->spill != SPILL_SHOWN)};
	struct picture top;
	bool painted = paint(view, node, choice, picture_area(onto), &top, error);

	blend_draw(&onto->bitmap, &top.bitmap, point_subtract(top.offset, onto->offset), blending);
	bitmap_finish(&top.bitmap);
	return painted;
}

bool flatten_attachments(const struct stack_view *view, const struct stack_node *node,
			 struct picture *picture, struct error *error)
{
	bool drawn = !node->mask || blend_node(view, node->mask, FLATTEN_ALL, picture, error);

	if (node->clip == CLIP_TO_BASE)
		return drawn;
	for (node = node->above; drawn && node && node->clip == CLIP_TO_BASE; node = node->above)
		drawn = blend_node(view, node, FLATTEN_ALL, picture, error);
	return drawn;
}

/* Moves `picture` towards `changed`, as far as the group's opacity and mask say. */
static void fade_between(struct picture *picture, const struct picture *changed,
			 const struct picture *shares)
{
	uint32_t *pixels = picture->bitmap.pixels;

	for (int64_t i = 0; i < rect_area(picture_area(picture)); i++)
		pixels[i] = pixel_mix(pixels[i], changed->bitmap.pixels[i],
				      pixel_alpha(shares->bitmap.pixels[i]));
}

static bool pass_through(const struct stack_view *view, const struct stack_node *group,
			 enum flatten_choice choice, struct picture *onto, struct error *error)
{
	if (group->opacity >= 1 && !group->mask)
		return flatten_nodes(view, group->bottom, NULL, choice, onto, error);

	struct picture changed, shares = {0};
	bool drawn = flatten_start(&changed, picture_area(onto), error) &&
		     flatten_start(&shares, picture_area(onto), error);

	bitmap_draw(&changed.bitmap, &onto->bitmap, (struct point){0, 0}, 255);
	bitmap_fill(&shares.bitmap, rect_of(shares.bitmap.size),
		    (uint32_t)opacity_level(group->opacity) << 24);
	drawn = drawn && flatten_nodes(view, group->bottom, NULL, choice, &changed, error) &&
		flatten_attachments(view, group, &shares, error);
	if (drawn)
		fade_between(onto, &changed, &shares);
	bitmap_finish(&changed.bitmap);
	bitmap_finish(&shares.bitmap);
	return drawn;
}

bool flatten_nodes(const struct stack_view *view, const struct stack_node *first,
		   const struct stack_node *end, enum flatten_choice choice, struct picture *onto,
		   struct error *error)
{
	bool drawn = true;

	for (const struct stack_node *node = first; drawn && node != end; node = node->above) {
		enum flatten_choice skipped_by =
			stack_is_shading(node) ? FLATTEN_OBJECTS : FLATTEN_SHADING;

		if (node->lets_shading_out)
			drawn = pass_through(view, node, choice, onto, error);
		else if (node->clip != CLIP_TO_BASE && choice != skipped_by)
			drawn = blend_node(view, node, choice, onto, error);
	}
	return drawn;
}

bool flatten_backdrop(const struct stack_view *view, const struct stack_node *node,
		      struct picture *onto, struct error *error)
{
	return (!node->parent->passes_through ||
		flatten_backdrop(view, node->parent, onto, error)) &&
	       flatten_nodes(view, node->parent->bottom, node, FLATTEN_ALL, onto, error);
}
