#include "activities/places/markers.h"

#include "activities/places/lit_outline.h"
#include "activities/places/marker_look.h"
#include "activities/places/spacing.h"
#include "base/memory.h"

enum { REVEAL_MS = 1100, REVEAL_IN_MS = 160, REVEAL_OUT_MS = 400 };

/* A frame of a zoom has no time for more markers than this, so they are left out until it pauses.
 */
enum { CROWD = 40, PAUSE_MS = 100 };

struct marker {
	struct picture_place place;
	struct point at; /* on the screen */
	enum marker_size size;
	bool is_in_view, is_lit;
	struct sprite *face, *ring;  /* NULL until they are first seen */
	struct lit_outline *outline; /* while it shows */
};

struct markers {
	const struct stage *stage;
	int z; /* of outlines, which lie under the two layers */
	struct marker_look look;
	struct layer *faces, *rings;
	struct rect picture, window;

	struct marker *all;
	int count;
	struct marker_spacing *spacings; /* NULL until the picture's shape is known */
	GPtrArray *outlined;             /* the markers whose outlines show */

	int count_in_view;
	bool is_thinned; /* only those that are lit show */
	moment thinning_ends;

	moment reveal_ends;
	struct tween reveal;
	struct lit_outline *hinted; /* every outline, after a miss */
};

static void remove_markers(void *data)
{
	struct markers *markers = data;

	for (int i = 0; i < markers->count; i++)
		lit_outline_destroy(markers->all[i].outline);
	g_clear_pointer(&markers->hinted, lit_outline_destroy);
	g_clear_pointer(&markers->outlined, g_ptr_array_unref);
	g_clear_pointer(&markers->spacings, free);
	free(markers->all);
	layer_clear(markers->faces);
	layer_clear(markers->rings);
}

void markers_replace(struct markers *markers, const struct place_list *places)
{
	remove_markers(markers);
	markers->all = memory_create((size_t)places->count, sizeof *markers->all);
	markers->count = places->count;
	markers->outlined = g_ptr_array_new();
	markers->picture = (struct rect){0};
	markers->count_in_view = 0;
	markers->is_thinned = false;
	markers->reveal_ends = 0;
	markers->reveal = tween_at_rest(0);
	for (int i = 0; i < places->count; i++)
		markers->all[i].place = places->all[i];
}

struct markers *markers_create(struct stage *stage, const struct place_list *places, int z)
{
	struct markers *markers = stage_allocate(stage, 1, sizeof *markers);

	*markers = (struct markers){.stage = stage,
				    .z = z,
				    .look = marker_look_create(stage),
				    .rings = stage_add_layer(stage, z + 1),
				    .faces = stage_add_layer(stage, z + 2)};
	markers_replace(markers, places);
	return stage_own(stage, markers, remove_markers);
}

static void show_sprite(struct sprite **sprite, struct layer *layer, struct image *image,
			struct point at)
{
	if (image && !*sprite)
		*sprite = layer_add_sprite(layer, image, at);
	if (*sprite)
		sprite_set_visible(*sprite, image != NULL);
	if (!image)
		return;
	sprite_set_image(*sprite, image);
	sprite_centre(*sprite, at);
}

static void show_face(const struct markers *markers, struct marker *marker)
{
	const struct marker_look *look = &markers->look;
	bool shows = marker->is_in_view && !marker->place.is_unmarked &&
		     (marker->is_lit || !markers->is_thinned);
	struct image *face = marker->is_lit ? look->lit : look->faces[marker->size];

	show_sprite(&marker->face, markers->faces, shows ? face : NULL, marker->at);
	if (shows)
		sprite_set_z(marker->face, marker->is_lit);
}

static void show_rings(const struct markers *markers)
{
	for (struct marker *one = markers->all; one < markers->all + markers->count; one++) {
		struct image *ring = one->place.is_unmarked ? markers->look.hint
							    : markers->look.rings[one->size];

		show_sprite(&one->ring, markers->rings,
			    one->is_in_view && !one->is_lit ? ring : NULL, one->at);
	}
}

static void place_marker(const struct markers *markers, struct marker *marker,
			 const struct marker_spacing *spacing)
{
	const int *sides = markers->look.sides;
	double room = spacing->room * rect_width(markers->picture);

	marker->size = room >= sides[MARKER_FULL]    ? MARKER_FULL
		       : room >= sides[MARKER_SMALL] ? MARKER_SMALL
						     : MARKER_DOT;
	marker->at = picture_point_on(marker->place.at, markers->picture);
	marker->is_in_view = rect_contains(markers->window, marker->at);

	int side = sides[marker->size];
	struct point aside = {(int)(spacing->aside_x * side), (int)(spacing->aside_y * side)};

	marker->at = point_add(marker->at, aside);
	/* At the window's edge, one that steps aside does so inwards. */
	if (marker->at.x < markers->window.x0 || marker->at.x >= markers->window.x1)
		marker->at.x -= 2 * aside.x;
	if (marker->at.y < markers->window.y0 || marker->at.y >= markers->window.y1)
		marker->at.y -= 2 * aside.y;
	show_face(markers, marker);
}

static struct marker_spacing *measure_spacings(const struct markers *markers)
{
	struct place_list places = {
		.all = memory_create((size_t)markers->count, sizeof *places.all),
		.count = markers->count};

	for (int i = 0; i < markers->count; i++)
		places.all[i] = markers->all[i].place;

	struct marker_spacing *spacings = marker_spacing_of(&places, rect_size(markers->picture));

	place_list_finish(&places);
	return spacings;
}

static void place_markers(struct markers *markers)
{
	if (!markers->spacings)
		markers->spacings = measure_spacings(markers);
	layer_set_clip(markers->faces, markers->window);
	layer_set_clip(markers->rings, markers->window);
	markers->count_in_view = 0;
	for (int i = 0; i < markers->count; i++) {
		place_marker(markers, &markers->all[i], &markers->spacings[i]);
		markers->count_in_view += markers->all[i].is_in_view;
	}
}

static void follow_outlines(struct markers *markers, moment now)
{
	for (guint i = markers->outlined->len; i-- > 0;) {
		struct marker *marker = markers->outlined->pdata[i];

		if (lit_outline_follow(marker->outline, marker->is_lit, markers->picture,
				       markers->window, now))
			continue;
		g_clear_pointer(&marker->outline, lit_outline_destroy);
		g_ptr_array_remove_index_fast(markers->outlined, i);
	}
}

static void follow_reveal(struct markers *markers, moment now)
{
	const struct ui *ui = markers->stage->ui;
	bool is_over = ui_is_due(ui, markers->reveal_ends, now);

	if (is_over && markers->reveal.to > 0)
		tween_to(&markers->reveal, 0, ui_timing(ui, now, REVEAL_OUT_MS, EASE_LINEAR));
	layer_set_opacity(markers->rings, (int)ui_follow(ui, &markers->reveal, now));
	layer_set_visible(markers->rings, layer_opacity(markers->rings) > 0);
	if (markers->hinted &&
	    !lit_outline_follow(markers->hinted, !is_over, markers->picture, markers->window, now))
		g_clear_pointer(&markers->hinted, lit_outline_destroy);
}

/* With the picture on the move, a frame has no time for hundreds of hints as well. */
static void end_reveal(struct markers *markers)
{
	markers->reveal_ends = 0;
	markers->reveal = tween_at_rest(0);
	g_clear_pointer(&markers->hinted, lit_outline_destroy);
}

void markers_follow(struct markers *markers, struct rect picture, struct rect window, moment now)
{
	if (rect_is_empty(picture))
		return;

	bool was_thinned = markers->is_thinned;

	if (!size_equal(rect_size(picture), rect_size(markers->picture)) &&
	    (was_thinned || markers->count_in_view > CROWD)) {
		markers->is_thinned = true;
		markers->thinning_ends = now + millis(PAUSE_MS);
	}
	if (markers->is_thinned && ui_is_due(markers->stage->ui, markers->thinning_ends, now))
		markers->is_thinned = false;
	if (!rect_equal(picture, markers->picture) || !rect_equal(window, markers->window) ||
	    markers->is_thinned != was_thinned) {
		markers->picture = picture;
		markers->window = window;
		end_reveal(markers);
		place_markers(markers);
	}
	follow_outlines(markers, now);
	follow_reveal(markers, now);
}

static int extent_of(const struct markers *markers, const struct marker *marker)
{
	struct rect bounds = place_bounds(&marker->place, markers->picture);

	return int_max(rect_width(bounds), rect_height(bounds));
}

static bool has_shape(const struct marker *marker)
{
	return marker->place.outline.count || marker->place.is_painted;
}

/* Whether its shape, if it has one, is too small to be a touch target by itself. */
static bool is_small(const struct markers *markers, const struct marker *marker)
{
	return !has_shape(marker) ||
	       extent_of(markers, marker) < markers->stage->ui->metrics.control;
}

/* How far from its middle a marker takes a touch, or -1. Paint that shows around its marker is
 * left to take its own. */
static int reach_of_marker(const struct markers *markers, const struct marker *marker, bool exactly)
{
	int side = markers->look.sides[marker->size];

	if (!marker->is_in_view || (marker->place.is_unmarked && has_shape(marker)))
		return -1;
	if (!exactly && is_small(markers, marker))
		return divide_up(markers->stage->ui->metrics.control, 2);
	return marker->place.is_painted && extent_of(markers, marker) > side ? -1 : side / 2;
}

static const struct marker *nearest_marker(const struct markers *markers, struct point at,
					   bool exactly)
{
	const struct marker *nearest = NULL;
	int64_t least =
		(int64_t)markers->stage->ui->metrics.control * markers->stage->ui->metrics.control;

	for (const struct marker *one = markers->all; one < markers->all + markers->count; one++) {
		int64_t distance = point_distance_squared(one->at, at);
		int reach = distance < least ? reach_of_marker(markers, one, exactly) : -1;

		if (reach >= 0 && distance <= reach * reach) {
			least = distance;
			nearest = one;
		}
	}
	return nearest;
}

static const struct marker *smallest_around(const struct markers *markers, struct point at)
{
	const struct marker *smallest = NULL;
	int64_t least = INT64_MAX;

	for (const struct marker *one = markers->all; one < markers->all + markers->count; one++) {
		if (!one->place.outline.count)
			continue;

		int64_t area = rect_area(place_bounds(&one->place, markers->picture));

		if (area < least && place_contains(&one->place, markers->picture, at)) {
			least = area;
			smallest = one;
		}
	}
	return smallest;
}

static int id_of(const struct marker *marker)
{
	return marker ? marker->place.object->index : NO_ITEM;
}

int markers_pick_exactly(const struct markers *markers, struct point at)
{
	return id_of(nearest_marker(markers, at, true));
}

int markers_pick(const struct markers *markers, struct point at)
{
	if (rect_is_empty(markers->picture) || !rect_contains(markers->window, at))
		return NO_ITEM;

	const struct marker *under = nearest_marker(markers, at, true);
	const struct marker *near = under ? under : nearest_marker(markers, at, false);
	const struct marker *around = smallest_around(markers, at);

	/* Small outlines that lie side by side keep their own shapes. */
	if (!under && around && is_small(markers, around))
		return id_of(around);
	return id_of(near ? near : around);
}

static struct rect area_of(const struct markers *markers, const struct marker *marker)
{
	struct rect spot = rect_at(marker->at, size_square(1));
	struct rect target = rect_centred(size_square(markers->stage->ui->metrics.control), spot);

	return rect_union(target, place_bounds(&marker->place, markers->picture));
}

/* An outline may reach into view though its marker does not. */
void markers_list(const struct markers *markers, struct target_list *targets)
{
	for (const struct marker *one = markers->all; one < markers->all + markers->count; one++) {
		struct rect area = rect_intersect(area_of(markers, one), markers->window);
		struct point at = one->is_in_view ? one->at : rect_centre(area);

		if (one->place.is_painted || rect_is_empty(area) ||
		    !(one->is_in_view || place_contains(&one->place, markers->picture, at)))
			continue;
		target_list_add(targets, (struct touch_target){.id = id_of(one),
							       .object = one->place.object,
							       .area = area,
							       .at = at,
							       .is_next = true});
	}
}

static struct marker *find_marker(const struct markers *markers, int id)
{
	for (struct marker *one = markers->all; one < markers->all + markers->count; one++)
		if (id_of(one) == id)
			return one;
	return NULL;
}

void markers_set_lit(struct markers *markers, int id, bool lit, moment now)
{
	struct marker *marker = find_marker(markers, id);

	if (!marker || marker->is_lit == lit)
		return;
	marker->is_lit = lit;
	show_face(markers, marker);
	if (marker->ring)
		sprite_set_visible(marker->ring, false);
	if (lit && marker->place.outline.count && !marker->outline &&
	    !markers->stage->ui->is_offscreen) {
		marker->outline =
			lit_outline_create(markers->stage, markers->z, &marker->place.outline, 1,
					   &markers->look.lit_outline);
		g_ptr_array_add(markers->outlined, marker);
	}
	ui_wake_at(markers->stage->ui, now);
}

static struct lit_outline *hint_outlines(const struct markers *markers)
{
	g_autofree struct picture_points *outlines =
		memory_create((size_t)markers->count, sizeof(struct picture_points));
	int count = 0;

	for (const struct marker *one = markers->all; one < markers->all + markers->count; one++)
		if (one->place.outline.count &&
		    rect_overlaps(place_bounds(&one->place, markers->picture), markers->window))
			outlines[count++] = one->place.outline;
	return count ? lit_outline_create(markers->stage, markers->z, outlines, count,
					  &markers->look.hinted_outline)
		     : NULL;
}

void markers_reveal(struct markers *markers, moment now)
{
	if (!markers->count || rect_is_empty(markers->picture))
		return;
	markers->reveal_ends = now + millis(REVEAL_MS);
	tween_to(&markers->reveal, 255, ui_timing(markers->stage->ui, now, REVEAL_IN_MS, EASE_OUT));
	show_rings(markers);
	if (!markers->hinted)
		markers->hinted = hint_outlines(markers);
}

struct rect markers_area(const struct markers *markers, int id)
{
	const struct marker *marker = find_marker(markers, id);

	return marker ? area_of(markers, marker) : (struct rect){0};
}
