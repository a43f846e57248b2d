#include "activities/jigsaw/pieces.h"

#include "activities/jigsaw/piece_art.h"
#include "pick/pick.h"

enum { RISE_MS = 90, SETTLE_MS = 160, SNAP_MS = 110, TURN_MS = 170, FLASH_MS = 450 };

/* The sprites of a piece, from the bottom up. Most pieces need only the last. */
enum piece_part { PART_SHADOW, PART_GLOW, PART_BODY, PART_COUNT };

static const double raised_scale = 1.06;

/* A piece that grows has to be filtered, which is too slow for more than this at once. */
enum { MOST_GROWN_PIXELS = 200000 };

/* So is its long shadow, which lone pieces go without once this much has risen. */
enum { MOST_RISEN_PIXELS = 280000 };

/* Further pieces that are sent off at the same moment are simply there. */
enum { MOST_FLIGHTS = 3 };

/* So are lone pieces that would take the frame past this many pixels of animation, of which one
 * that turns counts as several. */
enum { MOST_ANIMATED_PIXELS = 200000, TURNING_WEIGHT = 3 };

/* Even a piece that is simply there has to be filtered once, so a crowd that is let go together
 * takes turns, at this many of those pixels a millisecond. */
enum { CHANGED_PIXELS_A_MS = 6000, AHEAD_MS = 8 };

/* What is left of a glide: the piece is drawn this far from its pose, turned about `pivot`. Pieces
 * that were joined when it began have the same one, and so stay together. */
struct piece_glide {
	struct vector shift, pivot;
	double degrees;
	struct tween part; /* from 1 to 0 */
};

struct piece_view {
	struct sprite *parts[PART_COUNT];
	struct piece_glide glide;
	struct tween lift, glow;
	bool grows;       /* as it rises */
	bool is_flashing; /* it has just snapped */
	bool is_at_rim;   /* of its group, or was so when it last moved */
	bool is_drawn;    /* as it will stay until the table changes */

	/* As the table last had it. */
	int group_number;
	struct piece_group group;
};

struct piece_views {
	const struct ui *ui;
	const struct jigsaw_table *table;
	const struct piece_set *set;
	struct layer *layer, *board_layer;
	struct pick_map *map;
	moment now;
	/* How many earlier changes at this moment sent pieces a long way, and whether the last did.
	 */
	int flights;
	bool has_flight;
	bool is_hurried;  /* the change that is being taken is not animated */
	moment next_turn; /* of the pieces that wait in a crowd */
	struct piece_view all[];
};

static struct group_pose shown_pose(const struct piece_view *view, moment now)
{
	const struct piece_glide *glide = &view->glide;
	struct group_pose pose = view->group.pose;
	double part = tween_value(&glide->part, now);

	if (part == 0)
		return pose;
	return group_pose_through(
		glide->pivot,
		vector_add(group_pose_apply(pose, glide->pivot), vector_scale(glide->shift, part)),
		pose.degrees + glide->degrees * part);
}

/* How to show one of a piece's images. */
struct part_look {
	const struct cutout *cutout; /* NULL for none */
	struct vector origin;        /* where the picture's corner goes */
	double scale, degrees;
	double opacity;
};

/* The sprite keeps to whole pixels, so that its pose stays the same while it is carried, and the
 * scene can keep what it has filtered. */
static void show_part(struct piece_views *views, struct piece_view *view, enum piece_part part,
		      struct part_look look, int height)
{
	struct sprite **sprite = &view->parts[part];

	if (!look.cutout || look.opacity <= 0) {
		g_clear_pointer(sprite, sprite_destroy);
		return;
	}

	struct point at = point_add(vector_round(look.origin), look.cutout->at);

	if (!*sprite)
		*sprite = layer_add_sprite(views->layer, look.cutout->image, at);
	if (sprite_image(*sprite) != look.cutout->image)
		sprite_set_image(*sprite, look.cutout->image);
	sprite_move(*sprite, at);
	sprite_set_pose(*sprite, (struct pose){.scale_x = look.scale,
					       .scale_y = look.scale,
					       .degrees = look.degrees,
					       .pivot_x = -look.cutout->at.x,
					       .pivot_y = -look.cutout->at.y});
	sprite_set_opacity(*sprite, (int)lround(255 * look.opacity));
	sprite_set_z(*sprite, height * PART_COUNT + (int)part);
}

/* A lone piece grows a little about its middle as it rises. A group only casts a longer shadow. */
static struct part_look face_look(const struct piece_views *views, int piece, double lift)
{
	const struct piece_view *view = &views->all[piece];
	struct group_pose pose = shown_pose(view, views->now);
	double scale = view->grows && view->group.size == 1 ? 1 + (raised_scale - 1) * lift : 1;
	struct vector centre = cut_centre(&views->table->cut, piece);

	return (struct part_look){.cutout = &views->set->pieces[piece].face,
				  .origin = group_pose_apply(pose, vector_scale(centre, 1 - scale)),
				  .scale = scale,
				  .degrees = pose.degrees,
				  .opacity = 1};
}

static struct part_look blurred_look(const struct piece_views *views, struct part_look face,
				     const struct cutout *cutout, double opacity)
{
	face.cutout = cutout;
	face.scale *= piece_blur_scale(&views->table->cut);
	face.opacity = opacity;
	return face;
}

/* The images that are nearest to how it lies. `body` keeps the angle that is left to filter. */
static const struct piece_look *nearest_look(const struct piece_views *views, int piece,
					     struct part_look *body)
{
	const struct piece_look *turns = views->set->pieces[piece].turns;

	for (int turn = ROTATE_90; turn <= ROTATE_270 && views->all[piece].group.size == 1; turn++)
		if (turns[turn].resting.image && body->degrees == 90 * turn) {
			body->cutout = &turns[turn].resting;
			body->degrees = 0;
			return &turns[turn];
		}
	return &turns[ROTATE_0];
}

/* Whether so many pieces are moving at odd angles that there is no time for their long shadows. */
static bool are_many_askew(const struct piece_views *views)
{
	struct vector cell = cut_cell(&views->table->cut);
	int askew = 0;

	for (int i = 0; i < views->table->count; i++) {
		const struct piece_view *view = &views->all[i];

		askew += (view->group.fingers || !view->is_drawn) &&
			 (int)view->group.pose.degrees % 90 != 0;
	}
	return askew > 1 && TURNING_WEIGHT * askew * cell.x * cell.y > MOST_ANIMATED_PIXELS;
}

/* Puts in `body` the image that has its own shadow, where that will do, and returns any further
 * shadow to put under it. */
static struct part_look shadow_look(const struct piece_views *views, int piece,
				    const struct piece_look *images, struct part_look *body,
				    double lift)
{
	const struct piece_view *view = &views->all[piece];
	struct part_look shadow = blurred_look(views, *body, &images->shadow, 1);
	double drop = cut_shorter(&views->table->cut) * (0.02 + 0.075 * lift);
	bool is_askew = body->degrees != 0;

	shadow.origin = vector_add(shadow.origin, (struct vector){drop * 0.55, drop});
	if (!view->is_at_rim)
		return (struct part_look){0};
	if (view->group.size == 1) {
		if (lift == 0 || is_askew)
			body->cutout = &images->resting;
		return lift == 0 || (is_askew && are_many_askew(views)) ? (struct part_look){0}
									: shadow;
	}
	if (lift > 0 || is_askew)
		return shadow;
	shadow = *body;
	shadow.cutout = &images->resting;
	return shadow;
}

static bool is_moving(const struct piece_view *view, moment now)
{
	return tween_is_moving(&view->glide.part, now) || tween_is_moving(&view->lift, now) ||
	       tween_is_moving(&view->glow, now);
}

static void draw_piece(struct piece_views *views, int piece)
{
	struct piece_view *view = &views->all[piece];
	moment now = views->now;
	double lift = tween_value(&view->lift, now);
	double glow = tween_value(&view->glow, now);

	view->is_drawn = !is_moving(view, now);
	view->is_flashing &= !view->is_drawn;
	view->is_at_rim =
		table_is_at_rim(views->table, piece) || (view->is_at_rim && !view->is_drawn);

	bool is_above =
		view->group.fingers || view->is_flashing || tween_is_moving(&view->glide.part, now);
	int height = group_height(&view->group) + (is_above ? GROUP_HEIGHT_LIMIT : 0);
	struct part_look body = face_look(views, piece, lift);
	const struct piece_look *images = nearest_look(views, piece, &body);

	show_part(views, view, PART_GLOW,
		  blurred_look(views, body, &images->glow, view->is_at_rim ? glow : 0), height);
	show_part(views, view, PART_SHADOW, shadow_look(views, piece, images, &body, lift), height);
	show_part(views, view, PART_BODY, body, height);
	sprite_set_owner(view->parts[PART_BODY], view);
	sprite_set_threshold(view->parts[PART_BODY], MAX_SHADOW_ALPHA + 30);
	sprite_set_touch(view->parts[PART_BODY],
			 view->group.is_home ? TOUCH_THROUGH : TOUCH_TARGET);
}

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
	struct group_pose from = shown_pose(view, views->now);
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

		if (i != piece && !view->is_drawn && is_moving(view, views->now))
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
			draw_piece(views, piece);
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
		draw_piece(views, piece);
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
	return shown_pose(&views->all[piece], views->now);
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
