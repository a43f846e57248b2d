#include "check/flattened.h"

#include "activities/layered/canvas.h"
#include "exhibit/flatten.h"
#include "media/shared_pictures.h"

enum {
	SIDE = 640,
	/* In levels. The first can be measured, and the second is seen without looking for it. */
	SLIGHT = 4,
	PLAIN = 24,
	/* A layer is named if it differs plainly over a part of the picture this small, or more. */
	SMALLEST_PART = 1000,
	MOST_NAMES = 20,
};

struct flattened_comparison {
	struct checker *checker;
	struct location location;
	const struct layer_stack *stack;
	struct rect canvas;   /* as it is compared */
	uint8_t *differences; /* by pixel; NULL if there is nothing to compare with */
};

static struct rect place(const struct flattened_comparison *comparison, struct rect area)
{
	return canvas_move(area, rect_of(comparison->stack->canvas), comparison->canvas);
}

/* A failure is for the trial to report. */
static bool load_layer(const struct flattened_comparison *comparison, const struct asset *asset,
		       struct rect area, struct picture *picture)
{
	struct rect whole = place(comparison, area);
	struct picture_request request = {
		.size = rect_size(whole), .trim = true, .is_passing = true};

	*picture = (struct picture){0};
	if (rect_overlaps(whole, comparison->canvas) &&
	    !asset_load_layer(asset, &request, rect_size(comparison->canvas), picture,
			      &(struct error){0}))
		return false;
	picture->offset = point_add(picture->offset, rect_origin(whole));
	return true;
}

static bool draw(const struct flattened_comparison *comparison, const struct stack_node *layer,
		 struct bitmap *onto)
{
	struct picture picture;

	if (!load_layer(comparison, layer->asset, layer->area, &picture))
		return false;
	bitmap_draw(onto, &picture.bitmap, picture.offset, opacity_level(stack_opacity(layer)));
	bitmap_finish(&picture.bitmap);
	return true;
}

static struct bitmap white_paper(struct rect area)
{
	struct bitmap paper = bitmap_create(rect_size(area));

	bitmap_fill(&paper, area, 0xffffffff);
	return paper;
}

/* How far a pixel lies outside the range of the other picture's around that place. Each layer is
 * scaled to whole pixels by itself, so edges do not agree more closely than that. */
static int excess(const struct bitmap *own, const struct bitmap *other, struct point at)
{
	struct rect near = rect_intersect(rect_inset(rect_at(at, (struct size){1, 1}), -1),
					  rect_of(other->size));
	uint32_t pixel = bitmap_row(own, at.y)[at.x];
	int worst = 0;

	for (int shift = 0; pixel != bitmap_row(other, at.y)[at.x] && shift < 24; shift += 8) {
		int level = (int)(pixel >> shift & 255);
		int low = 255, high = 0;

		for (int y = near.y0; y < near.y1; y++) {
			for (int x = near.x0; x < near.x1; x++) {
				low = int_min(low, (int)(bitmap_row(other, y)[x] >> shift & 255));
				high = int_max(high, (int)(bitmap_row(other, y)[x] >> shift & 255));
			}
		}
		worst = int_max(worst, int_max(low - level, level - high));
	}
	return worst;
}

static uint8_t *difference_at(const struct flattened_comparison *comparison, int x, int y)
{
	return comparison->differences + (ptrdiff_t)y * comparison->canvas.x1 + x;
}

static void compare(struct flattened_comparison *comparison)
{
	const struct activity *activity = comparison->location.activity;
	struct rect canvas = comparison->canvas;
	struct bitmap shown = white_paper(canvas), saved = white_paper(canvas);
	bool drawn = draw(comparison, comparison->stack->flattened, &saved);

	for (int i = 0; drawn && i < activity->piece_count; i++)
		drawn = draw(comparison, activity->pieces[i].frames->node, &shown);
	comparison->differences = drawn ? g_new(uint8_t, rect_area(canvas)) : NULL;
	for (struct point at = {0}; drawn && at.y < canvas.y1; at.y++)
		for (at.x = 0; at.x < canvas.x1; at.x++)
			*difference_at(comparison, at.x, at.y) = (uint8_t)int_max(
				excess(&shown, &saved, at), excess(&saved, &shown, at));
	bitmap_finish(&shown);
	bitmap_finish(&saved);
}

/* Shadows and glows reach beyond a layer, and an adjustment has no area of its own. */
static struct rect reach_of_omission(const struct flattened_comparison *comparison,
				     const struct stack_node *node)
{
	return rect_is_empty(node->area)
		       ? comparison->canvas
		       : rect_intersect(rect_inset(place(comparison, node->area), -SIDE / 16),
					comparison->canvas);
}

static bool is_missed(const struct flattened_comparison *comparison, const struct stack_node *node)
{
	struct rect area = reach_of_omission(comparison, node);

	for (int y = area.y0; comparison->differences && y < area.y1; y++)
		for (int x = area.x0; x < area.x1; x++)
			if (*difference_at(comparison, x, y) > SLIGHT)
				return true;
	return !comparison->differences;
}

/* 'layers "a" and "b"'. The caller's, to g_free. */
static char *list_names(const GPtrArray *nodes)
{
	GString *names = g_string_new(nodes->len > 1 ? "layers" : "layer");

	for (guint i = 0; i < MIN(nodes->len, MOST_NAMES); i++)
		g_string_append_printf(names, "%s\"%s\"",
				       !i                   ? " "
				       : i + 1 < nodes->len ? ", "
							    : " and ",
				       ((const struct stack_node *)nodes->pdata[i])->name);
	if (nodes->len > MOST_NAMES)
		g_string_append_printf(names, " and %u more", nodes->len - MOST_NAMES);
	return g_string_free(names, FALSE);
}

static void report_omission(const struct flattened_comparison *comparison,
			    const struct stack_omission *omission)
{
	g_autoptr(GPtrArray) missed = g_ptr_array_new();

	for (const struct stack_node *const *node = comparison->stack->omitted; *node; node++)
		if ((*node)->omission == omission && is_missed(comparison, *node))
			g_ptr_array_add(missed, (void *)*node);

	g_autofree char *names = list_names(missed);

	if (missed->len)
		checker_report(comparison->checker, SEVERITY_ADVICE, comparison->location,
			       "%s: %s: %s is not drawn: %s", comparison->location.activity->shown,
			       names, omission->what, omission->remedy);
}

/* Reports them, and takes the differences that they explain out of the comparison. */
static void explain_by_omissions(const struct flattened_comparison *comparison)
{
	g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
	const struct stack_node *const *omitted = comparison->stack->omitted;

	for (int i = 0; omitted[i]; i++)
		if (g_hash_table_add(reported, (void *)omitted[i]->omission))
			report_omission(comparison, omitted[i]->omission);
	for (int i = 0; comparison->differences && omitted[i]; i++) {
		struct rect area = reach_of_omission(comparison, omitted[i]);

		for (int y = area.y0; y < area.y1 && area.x0 < area.x1; y++)
			memset(difference_at(comparison, area.x0, y), 0, (size_t)rect_width(area));
	}
}

static bool is_enough(const struct flattened_comparison *comparison, int64_t pixels)
{
	return pixels * SMALLEST_PART >= rect_area(comparison->canvas);
}

/* Counts the plain differences where a layer has paint, and takes them out of the comparison. */
static int64_t take_differences(const struct flattened_comparison *comparison,
				const struct picture *layer)
{
	enum { FAINT = 16 };
	struct rect area = rect_intersect(picture_area(layer), comparison->canvas);
	int64_t count = 0;

	for (int y = area.y0; y < area.y1; y++) {
		const uint32_t *row = bitmap_row(&layer->bitmap, y - layer->offset.y);

		for (int x = area.x0; x < area.x1; x++) {
			if (pixel_alpha(row[x - layer->offset.x]) < FAINT)
				continue;
			count += *difference_at(comparison, x, y) > PLAIN;
			*difference_at(comparison, x, y) = 0;
		}
	}
	return count;
}

/* Each difference is put down to the highest layer that paints there. */
static void explain_by_layers(const struct flattened_comparison *comparison)
{
	const struct activity *activity = comparison->location.activity;
	g_autoptr(GPtrArray) blamed = g_ptr_array_new();
	int64_t left = 0;

	for (int64_t i = 0; i < rect_area(comparison->canvas); i++)
		left += comparison->differences[i] > PLAIN;
	for (int i = activity->piece_count - 1; i >= 0 && is_enough(comparison, left); i--) {
		const struct stack_node *layer = activity->pieces[i].frames->node;
		struct picture picture;

		if (!load_layer(comparison, layer->asset, layer->area, &picture))
			return;

		int64_t count = take_differences(comparison, &picture);

		left -= count;
		if (is_enough(comparison, count))
			g_ptr_array_add(blamed, (void *)layer);
		bitmap_finish(&picture.bitmap);
	}

	g_autofree char *names = list_names(blamed);

	if (blamed->len)
		checker_report(
			comparison->checker, SEVERITY_ADVICE, comparison->location,
			"%s: at %s, the scene differs from the file's own flattened picture: %s",
			activity->shown, names, comparison->stack->remedy);
}

void check_flattened(struct checker *checker, struct location location)
{
	const struct activity *activity = location.activity;
	const struct stack_node *ground =
		activity->piece_count ? activity->pieces->frames->node : NULL;

	if (!ground)
		return;

	struct size room = {int_min(activity->canvas.width, SIDE),
			    int_min(activity->canvas.height, SIDE)};
	struct flattened_comparison comparison = {
		.checker = checker,
		.location = location,
		.stack = ground->stack,
		.canvas = rect_of(size_fit(activity->canvas, room))};

	shared_pictures_hold();
	if (ground->stack->flattened)
		compare(&comparison);
	explain_by_omissions(&comparison);
	if (comparison.differences)
		explain_by_layers(&comparison);
	shared_pictures_release();
	g_free(comparison.differences);
}
