#include "activities/puzzle/fingers.h"

#include <stdlib.h>

/* Each limit is the smaller of a length on the glass and a share of a tile. */
static const double ROLL_TILES = 1.0 / 5;
static const double FLICK_MM_A_SECOND = 150, FLICK_TILES_A_SECOND = 1.5;
static const double SPEED_MEMORY_SECONDS = 0.08;

/* A contact that has held a tile for longer may be a palm, and gives way to others. */
enum { DRAG_CLAIM_MS = 2000 };

static double limit(const struct board_fingers *fingers, double millimetres, double tiles)
{
	struct size tile = rect_size(tiles_cell_area(fingers->tiles, 0));

	return fmin(millimetres * fingers->screen->pixels_per_mm,
		    tiles * int_min(tile.width, tile.height));
}

static void land(struct board_fingers *fingers, const struct contact *contact)
{
	int cell = tiles_pick(fingers->tiles, contact->at);
	struct board_finger *finger = &fingers->by_id[contact->id];

	if (cell == NO_CELL)
		return;
	*finger = (struct board_finger){.down = true,

					.tile = fingers->match->board.tiles[cell],
					.cell = cell,
					.start = contact->at,
					.at = contact->at,
					.landed = contact->time,
					.time = contact->time};
	tiles_press(fingers->tiles, finger->tile, true);
}

/* The speed fades with time, so a finger that stops before it lifts has not flicked. */
static void track(const struct board_fingers *fingers, struct board_finger *finger,
		  const struct contact *contact)
{
	double elapsed = fmax(moment_seconds(contact->time - finger->time), 0);
	double kept = exp(-elapsed / SPEED_MEMORY_SECONDS);
	double weight = elapsed > 0 ? (1 - kept) / elapsed : 1 / SPEED_MEMORY_SECONDS;
	double reach = fmax(limit(fingers, ROLL_MM, ROLL_TILES), 2);

	finger->speed_x = finger->speed_x * kept + (contact->at.x - finger->at.x) * weight;
	finger->speed_y = finger->speed_y * kept + (contact->at.y - finger->at.y) * weight;
	finger->at = contact->at;
	finger->time = contact->time;
	if ((double)point_distance_squared(finger->at, finger->start) > reach * reach)
		finger->travelled = true;
}

/* Not if its tile has been moved from under it, or another finger is well into a drag. */
static bool has_say(const struct board_fingers *fingers, const struct board_finger *finger)
{
	const struct board_finger *dragging = fingers->dragging;

	return finger->cell != NO_CELL &&
	       fingers->match->board.tiles[finger->cell] == finger->tile &&
	       (!dragging || dragging == finger || !dragging->travelled ||
		finger->time - dragging->landed > millis(DRAG_CLAIM_MS));
}

/* How far a run has been pushed towards the gap, and how far it can go, in pixels. */
struct push {
	struct point heading;
	int distance, pitch;
};

static struct push push_of(const struct board_fingers *fingers, const struct board_finger *finger)
{
	struct point heading = board_heading(&fingers->match->board, finger->cell);
	struct point travel = point_subtract(finger->at, finger->start);
	struct size tile = rect_size(tiles_cell_area(fingers->tiles, finger->cell));
	int pitch = heading.x ? tile.width : tile.height;

	return (struct push){
		heading, int_clamp(travel.x * heading.x + travel.y * heading.y, 0, pitch), pitch};
}

static void hold_run(struct board_fingers *fingers, int cell, int distance)
{
	const struct board *board = &fingers->match->board;
	struct point heading = board_heading(board, cell);

	for (; cell != board->gap; cell += heading.y * board->columns + heading.x)
		tiles_hold(fingers->tiles, cell,
			   (struct point){heading.x * distance, heading.y * distance});
}

/* A loose tile follows the finger anywhere within the tray. */
static struct point carry_of(const struct board_fingers *fingers, const struct board_finger *finger)
{
	struct rect first = tiles_cell_area(fingers->tiles, 0);
	struct rect last = tiles_cell_area(fingers->tiles, board_cells(&fingers->match->board) - 1);
	struct rect own = tiles_cell_area(fingers->tiles, finger->cell);
	struct point travel = point_subtract(finger->at, finger->start);

	return (struct point){int_clamp(travel.x, first.x0 - own.x0, last.x0 - own.x0),
			      int_clamp(travel.y, first.y0 - own.y0, last.y0 - own.y0)};
}

static void hold(struct board_fingers *fingers, const struct board_finger *finger, bool held)
{
	if (fingers->match->swapping)
		tiles_hold(fingers->tiles, finger->cell,
			   held ? carry_of(fingers, finger) : (struct point){0, 0});
	else
		hold_run(fingers, finger->cell, held ? push_of(fingers, finger).distance : 0);
}

static void drag(struct board_fingers *fingers, struct board_finger *finger)
{
	const struct match *match = fingers->match;

	if (!match->swapping && !board_can_slide(&match->board, finger->cell))
		return;
	if (fingers->dragging && fingers->dragging != finger) {
		if (!finger->travelled)
			return;
		hold(fingers, fingers->dragging, false);
		fingers_interrupt(fingers);
	}
	fingers->dragging = finger;
	hold(fingers, finger, true);
}

static struct gesture end_slide(const struct board_fingers *fingers,
				const struct board_finger *finger)
{
	struct move move = {finger->cell, fingers->match->board.gap};
	struct push push = push_of(fingers, finger);
	double speed = finger->speed_x * push.heading.x + finger->speed_y * push.heading.y;
	double flick = limit(fingers, FLICK_MM_A_SECOND, FLICK_TILES_A_SECOND);
	bool past_halfway = 2 * push.distance >= push.pitch;

	if (push.distance == 0)
		return (struct gesture){speed < 0 && finger == fingers->dragging ? GESTURE_DROP
										 : GESTURE_BLOCKED,
					move};
	if (speed > flick || push.distance == push.pitch || (past_halfway && speed > -flick))
		return (struct gesture){GESTURE_MOVE, move};
	return (struct gesture){GESTURE_DROP};
}

static struct gesture end_carry(const struct board_fingers *fingers,
				const struct board_finger *finger)
{
	struct point centre = rect_centre(tiles_cell_area(fingers->tiles, finger->cell));
	int cell = tiles_pick(fingers->tiles, point_add(centre, carry_of(fingers, finger)));

	if (cell == NO_CELL || cell == finger->cell)
		return (struct gesture){GESTURE_DROP};
	return (struct gesture){GESTURE_MOVE, {finger->cell, cell}};
}

static struct gesture lift(struct board_fingers *fingers, struct board_finger *finger,
			   bool cancelled)
{
	struct gesture gesture = {finger == fingers->dragging ? GESTURE_DROP : GESTURE_NONE};

	if (!cancelled && has_say(fingers, finger)) {
		if (!finger->travelled)
			gesture = (struct gesture){GESTURE_TAP, {finger->cell, NO_CELL}};
		else if (fingers->match->swapping)
			gesture = end_carry(fingers, finger);
		else
			gesture = end_slide(fingers, finger);
	}
	finger->down = false;
	tiles_press(fingers->tiles, finger->tile, false);
	if (finger == fingers->dragging)
		fingers->dragging = NULL;
	return gesture;
}

struct gesture fingers_touch(struct board_fingers *fingers, const struct contact *contact)
{
	struct board_finger *finger = &fingers->by_id[contact->id];

	if (contact->phase == CONTACT_DOWN)
		land(fingers, contact);
	if (contact->phase == CONTACT_DOWN || !finger->down)
		return (struct gesture){GESTURE_NONE};
	track(fingers, finger, contact);
	if (contact->phase != CONTACT_MOVE)
		return lift(fingers, finger, contact->phase == CONTACT_CANCEL);
	if (has_say(fingers, finger))
		drag(fingers, finger);
	return (struct gesture){GESTURE_NONE};
}

void fingers_interrupt(struct board_fingers *fingers)
{
	if (fingers->dragging && fingers->dragging->travelled)
		fingers->dragging->cell = NO_CELL;
	fingers->dragging = NULL;
}
