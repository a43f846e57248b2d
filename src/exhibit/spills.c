#include "exhibit/spills.h"

#include <glib.h>
#include <stdlib.h>

/* The whole canvas, small. */
struct spill_evidence {
	struct stack_view view;
	struct picture flattened, spilled, clipped;
};

static bool is_in_doubt(const struct stack_node *node)
{
	while (node && node->spill != SPILL_IN_DOUBT)
		node = node->parent;
	return node;
}

static uint32_t pixel_at(const struct picture *picture, struct point at)
{
	return rect_contains(picture_area(picture), at)
		       ? bitmap_row(&picture->bitmap,
				    at.y - picture->offset.y)[at.x - picture->offset.x]
		       : 0;
}

static int distance(uint32_t a, uint32_t b)
{
	int sum = 0;

	for (int shift = 0; shift < 32; shift += 8)
		sum += abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
	return sum;
}

static enum spill_verdict judge(const struct spill_evidence *evidence,
				const struct picture *shading)
{
	struct rect area = picture_area(shading);
	int64_t against = 0;

	for (struct point at = {.y = area.y0}; at.y < area.y1; at.y++) {
		for (at.x = area.x0; at.x < area.x1; at.x++) {
			uint32_t truth = pixel_at(&evidence->flattened, at);

			against += (int64_t)pixel_alpha(pixel_at(shading, at)) *
				   (distance(truth, pixel_at(&evidence->spilled, at)) -
				    distance(truth, pixel_at(&evidence->clipped, at)));
		}
	}
	return against < 0 ? SPILL_SHOWN : SPILL_CLIPPED;
}

static bool judge_all(const struct spill_evidence *evidence, struct stack_node *node,
		      struct error *error)
{
	bool judged = true;

	for (; node && judged; node = node->above) {
		struct picture shading = {0};

		judged = judge_all(evidence, node->bottom, error) &&
			 (node->spill != SPILL_IN_DOUBT ||
			  flatten_node(&evidence->view, node, picture_area(&evidence->spilled),
				       &shading, error));
		if (judged && node->spill == SPILL_IN_DOUBT)
			node->spill = judge(evidence, &shading);
		bitmap_finish(&shading.bitmap);
	}
	return judged;
}

static bool settle(struct stack_view view, const struct layer_stack *stack, struct error *error)
{
	enum { SIDE = 320 };
	const struct stack_node *bottom = stack->root.bottom;

	view.scale_x = view.scale_y =
		MIN(1, (double)SIDE / int_max(stack->canvas.width, stack->canvas.height));

	struct spill_evidence evidence = {.view = view};
	struct rect canvas = stack_view_place(&view, rect_of(stack->canvas));
	bool settled =
		flatten_node(&view, stack->flattened, canvas, &evidence.flattened, error) &&
		flatten_start(&evidence.spilled, canvas, error) &&
		flatten_nodes(&view, bottom, NULL, FLATTEN_ALL, &evidence.spilled, error) &&
		flatten_start(&evidence.clipped, canvas, error) &&
		flatten_nodes(&view, bottom, NULL, FLATTEN_NO_SPILL, &evidence.clipped, error) &&
		judge_all(&evidence, stack->root.bottom, error);

	bitmap_finish(&evidence.flattened.bitmap);
	bitmap_finish(&evidence.spilled.bitmap);
	bitmap_finish(&evidence.clipped.bitmap);
	return settled;
}

bool spills_settle(struct stack_view view, const struct stack_node *layer, struct error *error)
{
	static GMutex lock;

	if (!is_in_doubt(layer))
		return true;

	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);

	return !is_in_doubt(layer) || settle(view, layer->stack, error);
}
