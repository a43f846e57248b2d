#include "exhibit/stack.h"

#include "base/budget.h"
#include "exhibit/asset.h"

#include <math.h>

/* How the canvas maps on to the bitmap that is being thinned. */
struct canvas_mapping {
	struct point origin; /* the layer's own offset */
	double across, down; /* scale */
	struct rect area;    /* the bitmap, within the scaled layer */
};

/* For one pixel, within the groups seen so far. */
struct share {
	float uncovered; /* how much of the layer those above leave, before any fading */
	float above;     /* their alpha, after fading */
};

const struct stack_node *stack_faded_group(const struct stack_node *node)
{
	const struct stack_node *faded = NULL;

	for (node = node->parent; node; node = node->parent)
		if (node->opacity < 1)
			faded = node;
	return faded;
}

static int scaled(int length, double scale)
{
	return (int)lround(fmin(fmax(length * scale, -1e9), 1e9));
}

static int byte_of(double fraction)
{
	return (int)lround(fraction * 255);
}

static bool draw_layer(const struct stack_node *layer, const struct canvas_mapping *view,
		       struct bitmap *bitmap, struct error *error)
{
	struct rect own =
		rect_at(point_subtract(layer->offset, view->origin), layer->asset->info.size);
	struct rect area = {scaled(own.x0, view->across), scaled(own.y0, view->down),
			    scaled(own.x1, view->across), scaled(own.y1, view->down)};
	struct picture picture;

	if (!rect_overlaps(area, view->area))
		return true;
	if (rect_area(area) > PICTURE_MAX_MEGAPIXELS * INT64_C(1000000))
		return error_set(error,
				 "a layer in its group is far larger than the canvas: crop it");
	if (!asset_decode(layer->asset, &(struct picture_request){rect_size(area), .trim = true},
			  &picture, error))
		return false;
	area = rect_shift(area, point_subtract(picture.offset, rect_origin(view->area)));
	bitmap_draw(bitmap, &picture.bitmap, rect_origin(area), byte_of(layer->opacity));
	bitmap_finish(&picture.bitmap);
	return true;
}

/* Draws `node` and all above it in its group, into a new bitmap. */
static bool flatten(const struct stack_node *node, const struct canvas_mapping *view,
		    struct bitmap *bitmap, struct error *error)
{
	bool drawn = budget_allows(bitmap_bytes(rect_size(view->area)), error);

	*bitmap = bitmap_create(drawn ? rect_size(view->area) : (struct size){0});
	for (; node && drawn; node = node->above) {
		struct bitmap group;

		if (node->asset) {
			drawn = draw_layer(node, view, bitmap, error);
			continue;
		}
		drawn = flatten(node->bottom, view, &group, error);
		bitmap_draw(bitmap, &group, (struct point){0, 0}, byte_of(node->opacity));
		bitmap_finish(&group);
	}
	return drawn;
}

static bool add_group(const struct stack_node *node, const struct canvas_mapping *view,
		      struct share *shares, struct error *error)
{
	struct bitmap above;
	bool drawn = flatten(node->above, view, &above, error);

	for (int64_t i = 0; drawn && i < rect_area(view->area); i++) {
		float alpha = (float)pixel_alpha(above.pixels[i]) / 255;

		shares[i].uncovered *= 1 - alpha;
		shares[i].above =
			(float)node->parent->opacity * (alpha + (1 - alpha) * shares[i].above);
	}
	bitmap_finish(&above);
	return drawn;
}

bool stack_knock_out(const struct stack_node *layer, struct size size, struct picture *picture,
		     struct error *error)
{
	const struct stack_node *faded = stack_faded_group(layer);
	struct canvas_mapping view = {layer->offset,
				      (double)size.width / layer->asset->info.size.width,
				      (double)size.height / layer->asset->info.size.height,
				      rect_at(picture->offset, picture->bitmap.size)};
	int64_t count = rect_area(view.area);

	if (!faded || faded->layer_count == 1 || faded->layer_count > MAX_FADED_LAYERS || !count)
		return true;
	if (!budget_allows(count * (int64_t)sizeof(struct share), error))
		return false;

	struct share *shares = g_new(struct share, count);
	bool drawn = true;
	uint32_t *pixels = picture->bitmap.pixels;

	for (int64_t i = 0; i < count; i++)
		shares[i] = (struct share){.uncovered = 1};
	for (const struct stack_node *node = layer; node != faded && drawn; node = node->parent)
		drawn = add_group(node, &view, shares, error);
	for (int64_t i = 0; i < count; i++)
		if (shares[i].uncovered < 1)
			pixels[i] = pixel_scale(
				pixels[i],
				(uint32_t)byte_of(
					fmin(shares[i].uncovered / (1 - shares[i].above), 1)));
	g_free(shares);
	return drawn;
}
