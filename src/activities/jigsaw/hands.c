#include "activities/jigsaw/hands.h"

#include <math.h>
#include <stddef.h>

enum { MAX_CHOSEN = 10, RIGHTING_DEGREES = 25, LEAST_TURNING_PIXELS = 8 };

static bool holds(const struct jigsaw_hands *hands, const struct jigsaw_finger *finger, int piece)
{
	const int *group_of = hands->table->group_of;

	return finger->is_down && finger->piece != NO_PIECE &&
	       group_of[finger->piece] == group_of[piece];
}

/* The finger that landed first, of the others on this one's group; or NULL. */
static struct jigsaw_finger *first_other(struct jigsaw_hands *hands,
					 const struct jigsaw_finger *finger, bool must_steer)
{
	struct jigsaw_finger *first = NULL;

	for (struct jigsaw_finger *other = hands->fingers; other < hands->fingers + MAX_CONTACTS;
	     other++)
		if (other != finger && holds(hands, other, finger->piece) &&
		    (other->steers || !must_steer) && (!first || other->order < first->order))
			first = other;
	return first;
}

void hands_press(struct jigsaw_hands *hands, int finger, int piece, struct point at, bool is_exact)
{
	hands->fingers[finger] = (struct jigsaw_finger){.is_down = true,
							.piece = piece,
							.at = vector_of(at),
							.order = ++hands->landings,
							.is_exact = is_exact};
	if (piece != NO_PIECE && !table_group(hands->table, piece)->fingers++)
		table_handle(hands->table, piece);
}

/* The group keeps to the point midway between two fingers, and turns as the line between them. */
static void turn_between(struct piece_group *group, struct vector pivot, struct vector before,
			 struct vector after)
{
	struct vector was = vector_subtract(before, pivot);
	struct vector is = vector_subtract(after, pivot);
	struct vector held =
		group_pose_undo(group->pose, vector_scale(vector_add(pivot, before), 0.5));
	double turn = atan2(was.x * is.y - was.y * is.x, was.x * is.x + was.y * is.y) * 180 / M_PI;

	if (fmin(vector_distance(before, pivot), vector_distance(after, pivot)) <
	    LEAST_TURNING_PIXELS)
		turn = 0;
	group->pose = group_pose_through(held, vector_scale(vector_add(pivot, after), 0.5),
					 group->pose.degrees + turn);
	group->is_carried = true;
}

/* The first two fingers steer a group that can turn. Otherwise the first to drag it has
 * it, so neither a resting hand nor a second child can make it jump; the next takes over later. */
static void carry(struct jigsaw_hands *hands, struct jigsaw_finger *finger, struct vector to,
		  bool has_dragged)
{
	struct piece_group *group = table_group(hands->table, finger->piece);
	bool turns = table_can_turn(hands->table, finger->piece);
	struct jigsaw_finger *other = first_other(hands, finger, !turns);

	if (!other) {
		table_carry(hands->table, finger->piece, vector_subtract(to, finger->at));
		finger->steers |= has_dragged;
	} else if (turns && first_other(hands, other, false) == finger) {
		turn_between(group, other->at, finger->at, to);
		finger->steers = other->steers = true;
	}
	group->is_chosen &= !finger->steers;
}

void hands_move(struct jigsaw_hands *hands, int finger, struct point at, bool has_dragged)
{
	struct jigsaw_finger *moving = &hands->fingers[finger];
	struct vector to = vector_of(at);

	if (moving->is_down && moving->piece != NO_PIECE && vector_distance(to, moving->at) > 0)
		carry(hands, moving, to, has_dragged);
	moving->at = to;
}

static void turn_to(struct jigsaw_table *table, int piece, double degrees)
{
	table_move(table, piece, table_centre(table, piece), degrees);
}

/* Returns `otherwise` if it fits nothing. */
static enum jigsaw_outcome put_down(struct jigsaw_table *table, int piece,
				    enum jigsaw_outcome otherwise)
{
	if (fabs(remainder(table_group(table, piece)->pose.degrees, 360)) <= RIGHTING_DEGREES)
		turn_to(table, piece, 0);

	enum table_fit fit = table_snap(table, piece);

	if (fit == FIT_HOME)
		return OUTCOME_HOME;
	if (table_group(table, piece)->fingers)
		return OUTCOME_JOINED;
	if (!table_can_turn(table, piece))
		turn_to(table, piece, 0);
	table_keep_in(table, piece);
	return fit == FIT_JOINED ? OUTCOME_JOINED : otherwise;
}

/* Several may be chosen, one for each child. The one that has waited longest makes way. */
static void choose(struct jigsaw_table *table, int piece)
{
	struct piece_group *oldest = NULL;
	int count = 0;

	table_group(table, piece)->is_chosen = true;
	for (struct piece_group *group = table->groups; group < table->groups + table->count;
	     group++) {
		count += group->is_chosen;
		if (group->is_chosen && (!oldest || group->order < oldest->order))
			oldest = group;
	}
	if (oldest && count > MAX_CHOSEN)
		oldest->is_chosen = false;
}

/* A tap turns a piece only until it is upright, and then leaves it chosen, so one tap too many does
 * no harm. Where pieces do not turn, a second tap lets go of it. */
static enum jigsaw_outcome tap_piece(struct jigsaw_table *table, int piece)
{
	enum jigsaw_outcome outcome = put_down(table, piece, OUTCOME_CHOSEN);
	struct piece_group *group = table_group(table, piece);
	double degrees = group->pose.degrees;

	if (outcome != OUTCOME_CHOSEN)
		return outcome;
	table_handle(table, piece);
	if (degrees != 0) {
		turn_to(table, piece, 90 * (floor((degrees + RIGHTING_DEGREES) / 90) + 1));
		outcome = put_down(table, piece, OUTCOME_TURNED);
	} else if (group->is_chosen && !table->layout.turns) {
		group->is_chosen = false;
		return outcome;
	}
	if (outcome == OUTCOME_CHOSEN || outcome == OUTCOME_TURNED)
		choose(table, piece);
	return outcome;
}

/* Of the chosen pieces, the one whose place a finger has tapped; or NO_PIECE. A finger that is on
 * another piece is given no leeway. */
static int chosen_for(const struct jigsaw_hands *hands, const struct jigsaw_finger *finger)
{
	const struct jigsaw_table *table = hands->table;
	struct vector half = vector_scale(cut_cell(&table->cut), 0.5);
	double least = finger->is_exact ? 0 : table->snap;
	int nearest = NO_PIECE;

	for (int i = 0; i < table->count; i++) {
		const struct piece_group *group = table_read_group(table, i);

		if (!group->is_chosen || group->fingers ||
		    (finger->is_exact && table_read_group(table, finger->piece) == group))
			continue;

		struct vector apart = vector_subtract(finger->at, table_home(table, i));
		double outside = fmax(fabs(apart.x) - half.x, fabs(apart.y) - half.y);

		if (outside <= least) {
			least = outside;
			nearest = i;
		}
	}
	return nearest;
}

/* One that is still turned lies on its place until it is righted. */
static enum jigsaw_outcome take_to_place(struct jigsaw_table *table, int piece)
{
	struct piece_group *group = table_group(table, piece);

	group->is_chosen = false;
	table_handle(table, piece);
	table_move(table, piece, table_home(table, piece), group->pose.degrees);
	return put_down(table, piece, OUTCOME_PUT_DOWN);
}

static bool is_any_chosen(const struct jigsaw_table *table)
{
	for (int i = 0; i < table->count; i++)
		if (table->groups[i].is_chosen)
			return true;
	return false;
}

/* A miss leaves every choice as it was, since it may be another child's. */
static enum jigsaw_outcome tap(struct jigsaw_hands *hands, const struct jigsaw_finger *finger)
{
	struct jigsaw_table *table = hands->table;
	int chosen = chosen_for(hands, finger);
	bool is_on_free_piece =
		finger->piece != NO_PIECE && !table_group(table, finger->piece)->fingers;

	if (chosen != NO_PIECE && is_on_free_piece)
		table_keep_in(table, finger->piece);
	if (chosen != NO_PIECE)
		return take_to_place(table, chosen);
	if (is_on_free_piece)
		return tap_piece(table, finger->piece);
	return finger->piece == NO_PIECE && is_any_chosen(table) ? OUTCOME_MISSED : OUTCOME_NOTHING;
}

/* A hand that only rests on a group does not keep another from putting it home. */
static void shake_off(struct jigsaw_hands *hands, int piece)
{
	for (struct jigsaw_finger *finger = hands->fingers; finger < hands->fingers + MAX_CONTACTS;
	     finger++)
		if (holds(hands, finger, piece))
			finger->is_down = false;
	table_group(hands->table, piece)->fingers = 0;
}

enum jigsaw_outcome hands_lift(struct jigsaw_hands *hands, int finger, enum jigsaw_lift how)
{
	struct jigsaw_table *table = hands->table;
	struct jigsaw_finger *lifted = &hands->fingers[finger];
	int piece = lifted->piece;

	if (!lifted->is_down)
		return OUTCOME_NOTHING;
	lifted->is_down = false;
	if (piece != NO_PIECE)
		table_group(table, piece)->fingers--;
	if (how == LIFT_TAP && !lifted->steers)
		return tap(hands, lifted);
	if (piece == NO_PIECE)
		return OUTCOME_NOTHING;
	if (how != LIFT_CANCEL && lifted->steers && table_is_near_home(table, piece) &&
	    !first_other(hands, lifted, true))
		shake_off(hands, piece);
	if (table_group(table, piece)->fingers)
		return OUTCOME_NOTHING;
	if (how != LIFT_CANCEL)
		return put_down(table, piece, OUTCOME_PUT_DOWN);
	table_keep_in(table, piece);
	return OUTCOME_NOTHING;
}

void hands_let_go(struct jigsaw_hands *hands)
{
	for (int finger = 0; finger < MAX_CONTACTS; finger++)
		hands_lift(hands, finger, LIFT_CANCEL);
}

int hands_piece_to_turn(const struct jigsaw_hands *hands, struct point at)
{
	const struct jigsaw_table *table = hands->table;
	double least = cut_longer(&table->cut) + 2 * table->snap;
	int nearest = NO_PIECE;

	for (const struct jigsaw_finger *finger = hands->fingers;
	     finger < hands->fingers + MAX_CONTACTS; finger++) {
		double distance = vector_distance(finger->at, vector_of(at));

		if (finger->is_down && finger->piece != NO_PIECE && distance < least &&
		    table_read_group(table, finger->piece)->fingers == 1 &&
		    table_can_turn(table, finger->piece)) {
			least = distance;
			nearest = finger->piece;
		}
	}
	return nearest;
}

void hands_send_home(struct jigsaw_hands *hands, int piece)
{
	shake_off(hands, piece);
	table_handle(hands->table, piece);
	table_move(hands->table, piece, table_home(hands->table, piece), 0);
	table_snap(hands->table, piece);
}
