#include "activities/puzzle/drag.h"

/* On a small tile, a tap may roll less than usual, and a slower finger flicks. */
enum { SLOPS_A_TILE = 5 };
static const double flick_tiles_a_second = 1.5;

/* A finger that has held a tile for longer may be a palm, and gives way to others. */
enum { DRAG_CLAIM_MS = 2000 };

static int tile_side(const struct drag *drag)
{
	return size_shorter(rect_size(tiles_cell_area(drag->tiles, 0)));
}

static void land(struct drag *drag, struct gesture *finger)
{
	finger->origin = tiles_pick(drag->tiles, finger->at);
	finger->slop = int_max(int_min(finger->slop, tile_side(drag) / SLOPS_A_TILE), 2);
	if (finger->origin != NO_CELL)
		finger->item = drag->match->board.tiles[finger->origin];
}

/* Not if its tile has been moved from under it, or another finger is well into a drag. */
static bool has_say(const struct drag *drag, const struct gesture *finger)
{
	const struct gesture *dragging = drag->finger;

	return finger->origin != NO_CELL &&
	       drag->match->board.tiles[finger->origin] == finger->item &&
	       (!dragging || dragging == finger || !dragging->has_dragged ||
		finger->time - dragging->began > millis(DRAG_CLAIM_MS));
}

/* How far a run has been pushed towards the gap, and how far it can go, in pixels. */
struct push {
	struct point heading;
	int distance, pitch;
};

static struct push push_of(const struct drag *drag, const struct gesture *finger)
{
	struct point heading = board_heading(&drag->match->board, finger->origin);
	struct point travel = gesture_travel(finger);
	struct size tile = rect_size(tiles_cell_area(drag->tiles, finger->origin));
	int pitch = heading.x ? tile.width : tile.height;

	return (struct push){
		.heading = heading,
		.distance = int_clamp(travel.x * heading.x + travel.y * heading.y, 0, pitch),
		.pitch = pitch};
}

static void hold_run(struct drag *drag, int cell, int distance)
{
	const struct board *board = &drag->match->board;
	struct point heading = board_heading(board, cell);

	for (; cell != board->gap; cell += heading.y * board->columns + heading.x)
		tiles_hold(drag->tiles, cell,
			   (struct point){heading.x * distance, heading.y * distance});
}

/* A loose tile follows the finger anywhere within the tray. */
static struct point carry_of(const struct drag *drag, const struct gesture *finger)
{
	struct rect first = tiles_cell_area(drag->tiles, 0);
	struct rect last = tiles_cell_area(drag->tiles, board_cells(&drag->match->board) - 1);
	struct rect own = tiles_cell_area(drag->tiles, finger->origin);
	struct point travel = gesture_travel(finger);

	return (struct point){int_clamp(travel.x, first.x0 - own.x0, last.x0 - own.x0),
			      int_clamp(travel.y, first.y0 - own.y0, last.y0 - own.y0)};
}

static void hold(struct drag *drag, const struct gesture *finger, bool held)
{
	if (drag->match->swapping)
		tiles_hold(drag->tiles, finger->origin,
			   held ? carry_of(drag, finger) : (struct point){0, 0});
	else
		hold_run(drag, finger->origin, held ? push_of(drag, finger).distance : 0);
}

static void follow(struct drag *drag, struct gesture *finger)
{
	const struct match *match = drag->match;

	if (!match->swapping && !board_can_slide(&match->board, finger->origin))
		return;
	if (drag->finger && drag->finger != finger) {
		if (!finger->has_dragged)
			return;
		hold(drag, drag->finger, false);
		drag_interrupt(drag);
	}
	drag->finger = finger;
	hold(drag, finger, true);
}

static struct board_action end_slide(const struct drag *drag, const struct gesture *finger)
{
	struct move move = {.from = finger->origin, .to = drag->match->board.gap};
	struct push push = push_of(drag, finger);
	double speed = finger->speed_x * push.heading.x + finger->speed_y * push.heading.y;
	double flick =
		fmin(drag->ui->gestures->flick_speed, flick_tiles_a_second * tile_side(drag));
	bool past_halfway = 2 * push.distance >= push.pitch;

	if (push.distance == 0)
		return (struct board_action){.kind = speed < 0 && finger == drag->finger
							     ? ACTION_LET_GO
							     : ACTION_BLOCKED,
					     .move = move};
	if (speed > flick || push.distance == push.pitch || (past_halfway && speed > -flick))
		return (struct board_action){.kind = ACTION_MOVE, .move = move};
	return (struct board_action){.kind = ACTION_LET_GO};
}

static struct board_action end_carry(const struct drag *drag, const struct gesture *finger)
{
	struct point centre = rect_centre(tiles_cell_area(drag->tiles, finger->origin));
	int cell = tiles_pick(drag->tiles, point_add(centre, carry_of(drag, finger)));

	if (cell == NO_CELL || cell == finger->origin)
		return (struct board_action){.kind = ACTION_LET_GO};
	return (struct board_action){.kind = ACTION_MOVE,
				     .move = {.from = finger->origin, .to = cell}};
}

static struct board_action lift(struct drag *drag, struct gesture *finger)
{
	struct board_action action = {.kind = finger == drag->finger ? ACTION_LET_GO : ACTION_NONE};

	if (finger->kind == GESTURE_TAP && has_say(drag, finger))
		action = (struct board_action){.kind = ACTION_TAP, .move.from = finger->origin};
	else if (finger->kind == GESTURE_DROP && has_say(drag, finger))
		action = drag->match->swapping ? end_carry(drag, finger) : end_slide(drag, finger);
	if (finger == drag->finger)
		drag->finger = NULL;
	return action;
}

struct board_action drag_touch(struct drag *drag, struct gesture *finger)
{
	bool lands = finger->kind == GESTURE_PRESS;

	if (lands)
		land(drag, finger);
	if (finger->item != NO_ITEM && (lands || !finger->is_down))
		tiles_press(drag->tiles, finger->item, lands);
	if (finger->item != NO_ITEM && !finger->is_down)
		return lift(drag, finger);
	if (finger->item != NO_ITEM && !lands && has_say(drag, finger))
		follow(drag, finger);
	return (struct board_action){.kind = ACTION_NONE};
}

void drag_interrupt(struct drag *drag)
{
	if (drag->finger && drag->finger->has_dragged)
		drag->finger->origin = NO_CELL;
	drag->finger = NULL;
}
