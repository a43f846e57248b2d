#include "activities/jigsaw/pieces.h"

#include "activities/jigsaw/piece_view.h"
#include "pick/pick.h"

enum { RISE_MS = 90, SETTLE_MS = 160, SNAP_MS = 110, TURN_MS = 170, FLASH_MS = 450 };

/* A piece that grows has to be filtered, which is too slow for more than this at once. */
enum { MOST_GROWN_PIXELS = 200000 };

/* So is its long shadow, which lone pieces go without once this much has risen. */
enum { MOST_RISEN_PIXELS = 240000 };

/* Further pieces that are sent off at the same moment are simply there. */
enum { MOST_FLIGHTS = 3 };

/* Even a piece that is simply there has to be filtered once, so a crowd that is let go together
 * takes turns, at this many weighted pixels a millisecond. */
enum { CHANGED_PIXELS_A_MS = 6000, AHEAD_MS = 8 };

static bool pose_is_same(struct group_pose a, struct group_pose b)
{
	return a.origin.x == b.origin.x && a.origin.y == b.origin.y && a.degrees == b.degrees;
}

static bool looks_the_same(const struct piece_group *a, const struct piece_group *b)
{
	return pose_is_same(a->pose, b->pose) && a->size == b->size && a->order == b->order &&
	       a->fingers == b->fingers && a->is_home == b->is_home && a->is_chosen == b->is_chosen;
}

static void start(struct piece_views *views, struct tween *tween, double to, int milliseconds)
{
	if (views->is_hurried)
		milliseconds = 0;
	tween_to(tween, to, ui_timing(views->ui, views->now, milliseconds, EASE_OUT));
}

/* Returns how long it takes. */
static int start_glide(struct piece_views *views, struct piece_view *view,
		       const struct piece_group *group, int glide_ms)
{
	struct group_pose from = piece_view_pose(view, views->now);
	struct vector pivot = cut_centre(&views->table->cut, view->group.handled);
	struct vector was = group_pose_apply(from, pivot);
	struct vector is = group_pose_apply(group->pose, pivot);
	double degrees = remainder(from.degrees - group->pose.degrees, 360);
	int length = vector_distance(was, is) > 1.5 * views->table->snap ? glide_ms
		     : fabs(degrees) > 30                                ? TURN_MS
									 : SNAP_MS;

	view->glide = (struct piece_glide){.shift = vector_subtract(was, is),
					   .pivot = pivot,
					   .degrees = degrees,
					   .part = tween_at_rest(1)};
	start(views, &view->glide.part, 0, length);
	views->has_flight |= length == glide_ms;
	return length;
}

static bool may_grow(const struct piece_views *views)
{
	struct vector cell = cut_cell(&views->table->cut);
	int grown = 0;

	for (int i = 0; i < views->table->count; i++)
		grown += views->all[i].grows && views->all[i].lift.to > 0;
	return !views->ui->reduced_motion && grown * cell.x * cell.y < MOST_GROWN_PIXELS;
}

static bool may_rise(const struct piece_views *views)
{
	struct vector cell = cut_cell(&views->table->cut);
	int risen = 0;

	for (int i = 0; i < views->table->count; i++)
		risen += views->all[i].group.size == 1 && views->all[i].lift.to > 0 &&
			 views->all[i].group.fingers;
	return risen * cell.x * cell.y < MOST_RISEN_PIXELS;
}

static int weight_of_change(const struct piece_views *views, int piece)
{
	double degrees = table_read_group(views->table, piece)->pose.degrees;

	return degrees == views->all[piece].group.pose.degrees ? 1 : TURNING_WEIGHT;
}

static bool is_too_busy_for(const struct piece_views *views, int piece)
{
	struct vector cell = cut_cell(&views->table->cut);
	int own = weight_of_change(views, piece);
	int others = 0;

	for (int i = 0; i < views->table->count; i++) {
		const struct piece_view *view = &views->all[i];

		if (i != piece && !view->is_drawn && piece_view_is_moving(view, views->now))
			others += view->glide.degrees != 0 &&
						  tween_is_moving(&view->glide.part, views->now)
					  ? TURNING_WEIGHT
					  : 1;
	}
	return others && (own + others) * cell.x * cell.y > MOST_ANIMATED_PIXELS;
}

/* Only a lone piece that has just been chosen ever waits, so nothing lags behind a finger. */
static bool claim_turn(struct piece_views *views, int piece)
{
	const struct piece_group *group = table_read_group(views->table, piece);
	struct vector cell = cut_cell(&views->table->cut);
	double pixels = weight_of_change(views, piece) * cell.x * cell.y;

	if (group->fingers || !group->is_chosen || group->size > 1)
		return true;
	if (views->next_turn > views->now + millis(AHEAD_MS))
		return false;
	views->next_turn = moment_later(views->next_turn, views->now) +
			   (moment)(pixels * (double)millis(1) / CHANGED_PIXELS_A_MS);
	return true;
}

static void take_change(struct piece_views *views, int piece, int glide_ms)
{
	struct piece_view *view = &views->all[piece];
	const struct piece_group *group = table_read_group(views->table, piece);
	int number = views->table->group_of[piece];
	bool has_snapped = number != view->group_number || group->is_home != view->group.is_home;
	double lift = group->fingers ? 1 : group->is_chosen ? 0.7 : 0;
	bool glows = group->is_chosen && !group->fingers;
	int settle_ms = SETTLE_MS;

	views->is_hurried = views->flights >= MOST_FLIGHTS ||
			    (view->group.size == 1 && is_too_busy_for(views, piece));
	/* In a crowd, its glow is enough to show that it is chosen. */
	if ((views->is_hurried && glows) ||
	    (lift > 0 && view->lift.to == 0 && group->size == 1 && !may_rise(views)))
		lift = 0;
	if (has_snapped || (!group->is_carried && !pose_is_same(group->pose, view->group.pose)))
		settle_ms = int_max(start_glide(views, view, group, glide_ms), SETTLE_MS);
	if (lift > 0 && view->lift.to == 0)
		view->grows = group->size == 1 && !views->is_hurried && may_grow(views);
	if (lift != view->lift.to)
		start(views, &view->lift, lift, lift > view->lift.to ? RISE_MS : settle_ms);
	if (has_snapped)
		view->glow = tween_at_rest(1);
	if (view->glow.to != glows)
		start(views, &view->glow, glows, has_snapped ? settle_ms + FLASH_MS : RISE_MS);
	view->is_flashing |= has_snapped;
	view->is_drawn = false;
	view->group_number = number;
	view->group = *group;
}

void pieces_follow(struct piece_views *views, int glide_ms, moment now)
{
	views->flights = now > views->now ? 0 : views->flights + views->has_flight;
	views->has_flight = false;
	views->now = moment_later(views->now, now);
	for (int piece = 0; piece < views->table->count; piece++) {
		struct piece_view *view = &views->all[piece];

		if (!looks_the_same(table_read_group(views->table, piece), &view->group)) {
			if (claim_turn(views, piece))
				take_change(views, piece, glide_ms);
			else
				ui_wake_at(views->ui, views->now);
		}
		view->group.handled = table_read_group(views->table, piece)->handled;
		if (!view->is_drawn)
			piece_view_draw(views, piece);
		if (!view->is_drawn)
			ui_wake_at(views->ui, views->now);
	}
}

static void destroy_map(void *map)
{
	pick_map_destroy(map);
}

struct piece_views *pieces_create(struct stage *stage, const struct jigsaw_table *table,
				  const struct piece_set *set)
{
	struct piece_views *views =
		stage_allocate(stage, 1, sizeof *views + (size_t)table->count * sizeof *views->all);

	*views = (struct piece_views){
		.ui = stage->ui,
		.table = table,
		.set = set,
		.board_layer = stage_add_layer(stage, Z_JIGSAW_BOARD),
		.layer = stage_add_layer(stage, Z_JIGSAW_PIECES),
		.map = stage_own(stage, pick_map_create(stage->scene), destroy_map)};
	layer_add_sprite(views->board_layer, set->board.image,
			 point_add(rect_origin(table->layout.board), set->board.at));
	for (int piece = 0; piece < table->count; piece++) {
		const struct piece_group *group = table_read_group(table, piece);

		views->all[piece] = (struct piece_view){.group_number = table->group_of[piece],
							.group = *group,
							.glow = tween_at_rest(group->is_chosen)};
		piece_view_draw(views, piece);
	}
	return views;
}

void pieces_hide(struct piece_views *views)
{
	layer_set_visible(views->layer, false);
	layer_set_visible(views->board_layer, false);
}

static bool is_piece(const struct sprite *sprite, void *views)
{
	return sprite_layer(sprite) == ((const struct piece_views *)views)->layer;
}

int pieces_pick(struct piece_views *views, struct point at, int reach)
{
	struct sprite *sprite = reach ? pick_near(views->map, at, reach, is_piece, views)
				      : pick_at(views->ui->scene, at);

	if (!sprite || !is_piece(sprite, views))
		return NO_PIECE;
	return (int)((const struct piece_view *)sprite_owner(sprite) - views->all);
}

struct group_pose pieces_shown_pose(const struct piece_views *views, int piece)
{
	return piece_view_pose(&views->all[piece], views->now);
}

struct vector pieces_catch(struct piece_views *views, int piece)
{
	const struct piece_glide *glide = &views->all[piece].glide;
	struct vector shift = vector_scale(glide->shift, tween_value(&glide->part, views->now));

	for (int i = 0; i < views->table->count; i++)
		if (views->table->group_of[i] == views->table->group_of[piece])
			views->all[i].glide.shift = (struct vector){0};
	return shift;
}
