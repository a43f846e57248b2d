#include "activities/jigsaw/table.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { SNAP_DEGREES = 25, ORDER_BITS = 19, DEAL_ATTEMPTS = 20 };

struct vector group_pose_apply(struct group_pose pose, struct vector point)
{
	return vector_add(pose.origin, vector_turn(point, pose.degrees));
}

struct vector group_pose_undo(struct group_pose pose, struct vector on_screen)
{
	return vector_turn(vector_subtract(on_screen, pose.origin), -pose.degrees);
}

struct group_pose group_pose_through(struct vector point, struct vector on_screen, double degrees)
{
	degrees = fmod(fmod(degrees, 360) + 360, 360);
	return (struct group_pose){.origin =
					   vector_subtract(on_screen, vector_turn(point, degrees)),
				   .degrees = degrees};
}

struct group_pose table_home_pose(const struct jigsaw_table *table)
{
	return (struct group_pose){.origin = vector_of(rect_origin(table->layout.board))};
}

struct vector table_centre(const struct jigsaw_table *table, int piece)
{
	return group_pose_apply(table_read_group(table, piece)->pose,
				cut_centre(&table->cut, piece));
}

struct vector table_home(const struct jigsaw_table *table, int piece)
{
	return group_pose_apply(table_home_pose(table), cut_centre(&table->cut, piece));
}

struct rect table_cell_area(const struct jigsaw_table *table, int piece, struct group_pose pose)
{
	struct vector centre = group_pose_apply(pose, cut_centre(&table->cut, piece));
	struct vector half = vector_scale(cut_cell(&table->cut), 0.5);
	struct vector one = vector_turn(half, pose.degrees);
	struct vector other = vector_turn((struct vector){half.x, -half.y}, pose.degrees);
	struct vector reach = {fmax(fmax(fabs(one.x), fabs(other.x)), 0.5),
			       fmax(fmax(fabs(one.y), fabs(other.y)), 0.5)};
	struct point low = vector_round(vector_subtract(centre, reach));
	struct point high = vector_round(vector_add(centre, reach));

	return (struct rect){low.x, low.y, high.x, high.y};
}

struct rect table_group_area(const struct jigsaw_table *table, int piece)
{
	const struct piece_group *group = table_read_group(table, piece);
	struct rect area = table_cell_area(table, piece, group->pose);

	for (int i = 0; i < table->count && group->size > 1; i++)
		if (table_read_group(table, i) == group)
			area = rect_union(area, table_cell_area(table, i, group->pose));
	return area;
}

int group_height(const struct piece_group *group)
{
	if (group->is_home)
		return 0;
	return (JIGSAW_MAX_PIECES + 1 - group->size) << ORDER_BITS |
	       group->order % (1 << ORDER_BITS);
}

bool table_is_at_rim(const struct jigsaw_table *table, int piece)
{
	for (int side = 0; side < PIECE_SIDES; side++) {
		int other = cut_neighbour(&table->cut, piece, side);

		if (other == NO_PIECE || table->group_of[other] != table->group_of[piece])
			return true;
	}
	return false;
}

bool table_can_turn(const struct jigsaw_table *table, int piece)
{
	return table->layout.turns &&
	       table_read_group(table, piece)->size <= int_max(3, table->count / 10);
}

void table_handle(struct jigsaw_table *table, int piece)
{
	table_group(table, piece)->handled = piece;
	table_group(table, piece)->order = ++table->last_order;
}

void table_move(struct jigsaw_table *table, int piece, struct vector centre, double degrees)
{
	struct piece_group *group = table_group(table, piece);

	group->pose = group_pose_through(cut_centre(&table->cut, piece), centre, degrees);
	group->is_carried = false;
	table->may_hide_pieces = true;
}

void table_carry(struct jigsaw_table *table, int piece, struct vector shift)
{
	struct piece_group *group = table_group(table, piece);

	group->pose.origin = vector_add(group->pose.origin, shift);
	group->is_carried = true;
}

/* How far to move a span so that it lies within another, or in its middle if it cannot. */
static int shift_into(int low, int high, int room_low, int room_high)
{
	if (high - low > room_high - room_low)
		return (room_low + room_high - low - high) / 2;
	return int_clamp(0, room_low - low, room_high - high);
}

void table_keep_in(struct jigsaw_table *table, int piece)
{
	struct rect area = table_group_area(table, piece);
	struct rect room = rect_inset(table->layout.table, (int)(0.24 * cut_shorter(&table->cut)));
	struct vector shift;

	room = rect_union(room, table->layout.board);
	shift = (struct vector){shift_into(area.x0, area.x1, room.x0, room.x1),
				shift_into(area.y0, area.y1, room.y0, room.y1)};
	table_move(table, piece, vector_add(table_centre(table, piece), shift),
		   table_group(table, piece)->pose.degrees);
}

/* Whether this piece lies about where it would in another pose. */
static bool lies_near(const struct jigsaw_table *table, int piece, struct group_pose pose)
{
	double apart = remainder(table_read_group(table, piece)->pose.degrees - pose.degrees, 360);
	struct vector there = group_pose_apply(pose, cut_centre(&table->cut, piece));

	return fabs(apart) <= SNAP_DEGREES &&
	       vector_distance(table_centre(table, piece), there) <= table->snap;
}

bool table_is_near_home(const struct jigsaw_table *table, int piece)
{
	return lies_near(table, piece, table_home_pose(table));
}

/* A loose neighbour, of another group, that this piece all but fits; or NO_PIECE. */
static int fitting_neighbour(const struct jigsaw_table *table, int piece, bool may_be_held)
{
	for (int side = 0; side < PIECE_SIDES; side++) {
		int other = cut_neighbour(&table->cut, piece, side);

		if (other == NO_PIECE || table->group_of[other] == table->group_of[piece])
			continue;

		const struct piece_group *group = table_read_group(table, other);

		if (!group->is_home && (may_be_held || !group->fingers) &&
		    lies_near(table, piece, group->pose))
			return other;
	}
	return NO_PIECE;
}

static int group_fitting_neighbour(const struct jigsaw_table *table, int piece, bool may_be_held)
{
	int found = NO_PIECE;

	for (int i = 0; i < table->count && found == NO_PIECE; i++)
		if (table->group_of[i] == table->group_of[piece])
			found = fitting_neighbour(table, i, may_be_held);
	return found;
}

/* The group of `moving` goes to that of `staying`, and becomes part of it. */
static void join(struct jigsaw_table *table, int moving, int staying)
{
	int from = table->group_of[moving];
	struct piece_group *group = table_group(table, staying);

	group->size += table->groups[from].size;
	group->is_chosen &= !group->is_home;
	table->home_count += group->is_home ? table->groups[from].size : 0;
	table->groups[from] = (struct piece_group){0};
	for (int i = 0; i < table->count; i++)
		if (table->group_of[i] == from)
			table->group_of[i] = table->group_of[staying];
}

/* All that is home is one group, whether or not its pieces touch. */
static void go_home(struct jigsaw_table *table, int piece)
{
	struct piece_group *group = table_group(table, piece);

	for (int i = 0; i < table->count; i++)
		if (table->groups[i].is_home) {
			join(table, piece, i);
			return;
		}
	*group = (struct piece_group){.pose = table_home_pose(table),
				      .size = group->size,
				      .handled = piece,
				      .is_home = true};
	table->home_count = group->size;
}

/* Others that now fit it come to it, as when it fills the gap between two. */
static void gather(struct jigsaw_table *table, int piece)
{
	for (int other; (other = group_fitting_neighbour(table, piece, false)) != NO_PIECE;)
		join(table, other, piece);
}

enum table_fit table_snap(struct jigsaw_table *table, int piece)
{
	int other = group_fitting_neighbour(table, piece, true);

	table->may_hide_pieces = true;
	if (other != NO_PIECE && !table_is_near_home(table, piece)) {
		join(table, piece, other);
		gather(table, piece);
		if (table_group(table, piece)->fingers || !table_is_near_home(table, piece))
			return FIT_JOINED;
	}
	if (!table_is_near_home(table, piece))
		return FIT_NONE;
	go_home(table, piece);
	gather(table, piece);
	return FIT_HOME;
}

static bool is_alone(const struct jigsaw_table *table, int piece)
{
	return piece < table->count && table->groups[piece].size == 1 &&
	       !table->groups[piece].is_home;
}

static void deal_to(struct jigsaw_table *table, int piece, int place, struct random *random)
{
	if (!is_alone(table, piece))
		return;

	struct rect area = jigsaw_place(&table->layout, place);
	struct vector centre;

	centre.x = random_between(random, area.x0, area.x1 - 1);
	centre.y = random_between(random, area.y0, area.y1 - 1);
	table_move(table, piece, centre, table_group(table, piece)->pose.degrees);
}

/* Exchanges the place of each piece that would snap to a neighbour as it lies. Returns whether
 * there was any. */
static bool part_neighbours(struct jigsaw_table *table, int *places, int count,
			    struct random *random)
{
	bool was_any = false;

	for (int i = 0; i < table->count; i++) {
		if (!is_alone(table, i) || fitting_neighbour(table, i, false) == NO_PIECE)
			continue;

		int other = random_below(random, count);
		int place = places[other];

		places[other] = places[i];
		places[i] = place;
		deal_to(table, i, places[i], random);
		deal_to(table, other, places[other], random);
		was_any = true;
	}
	return was_any;
}

/* Gives each lone piece a place of its own. */
static void lay_out(struct jigsaw_table *table, struct random *random)
{
	int count = int_max(jigsaw_place_count(&table->layout), table->count);
	int *places = memory_create((size_t)count, sizeof *places);

	for (int i = 0; i < count; i++)
		places[i] = i;
	random_shuffle(random, places, count, sizeof *places);
	for (int i = 0; i < table->count; i++)
		deal_to(table, i, places[i], random);
	for (int attempt = 0;
	     attempt < DEAL_ATTEMPTS && part_neighbours(table, places, count, random);)
		attempt++;
	free(places);
}

static void take_layout(struct jigsaw_table *table, const struct jigsaw_layout *layout,
			double finger)
{
	table->layout = *layout;
	table->cut.grid = layout->grid;
	table->cut.picture = rect_size(layout->board);

	double side = cut_shorter(&table->cut);

	table->snap = fmax(fmax(0.3 * side, fmin(finger, 0.5 * side)), 2);
}

void table_deal(struct jigsaw_table *table, const struct jigsaw_layout *layout, uint64_t cut_seed,
		double finger, struct random *random)
{
	*table = (struct jigsaw_table){.cut.seed = cut_seed};
	take_layout(table, layout, finger);
	table->count = cut_count(&table->cut);
	for (int i = 0; i < table->count; i++) {
		table->group_of[i] = i;
		table->groups[i] = (struct piece_group){
			.size = 1,
			.pose.degrees = layout->turns ? 90 * cut_dealt_turn(&table->cut, i) : 0};
		table_handle(table, i);
	}
	lay_out(table, random);
	table->may_hide_pieces = false;
}

/* Joined pieces keep their place relative to the board, where there is room for them. */
void table_rearrange(struct jigsaw_table *table, const struct jigsaw_layout *layout, double finger,
		     struct random *random)
{
	double scale = (double)rect_width(layout->board) / rect_width(table->layout.board);
	struct vector old_home = table_home_pose(table).origin;

	take_layout(table, layout, finger);
	for (int i = 0; i < table->count; i++) {
		struct group_pose *pose = &table->groups[i].pose;

		pose->origin =
			vector_add(table_home_pose(table).origin,
				   vector_scale(vector_subtract(pose->origin, old_home), scale));
		if (group_is_loose(&table->groups[i]))
			table_keep_in(table, i);
	}
	lay_out(table, random);
}
