#include "activities/jigsaw/uncover.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MAP_SIDE = 72, PASSES = 4, CLEAR = 255 };

/* A piece shows enough if this many of five points on it are clear: its middle, and one towards
 * each corner, where no socket reaches. */
enum { CLEAR_POINTS = 2 };

/* The loose pieces that nobody holds. */
struct resting_piece {
	int piece, group, height;
	struct vector centre;
};

struct table_survey {
	struct jigsaw_table *table;
	struct resting_piece pieces[JIGSAW_MAX_PIECES];
	int count;
	struct vector half_cell;
	double shorter, longer;
};

static void survey_table(struct table_survey *survey)
{
	const struct jigsaw_table *table = survey->table;

	survey->count = 0;
	for (int i = 0; i < table->count; i++) {
		const struct piece_group *group = table_read_group(table, i);

		if (!group->is_home && !group->fingers)
			survey->pieces[survey->count++] =
				(struct resting_piece){.piece = i,
						       .group = table->group_of[i],
						       .height = group_height(group),
						       .centre = table_centre(table, i)};
	}
}

/* Errs on the safe side, as if it had a tab on every side. */
static bool covers(const struct table_survey *survey, const struct resting_piece *piece,
		   struct vector point)
{
	struct vector from_centre = vector_turn(vector_subtract(point, piece->centre),
						-survey->table->groups[piece->group].pose.degrees);
	double across = fabs(from_centre.x);
	double down = fabs(from_centre.y);
	double beyond = fmax(across - survey->half_cell.x, down - survey->half_cell.y);
	bool faces_tab = across < 0.4 * survey->half_cell.x || down < 0.4 * survey->half_cell.y;

	return beyond < (faces_tab ? TAB_REACH : 0.08) * survey->shorter;
}

static bool shows_enough(const struct table_survey *survey, const struct resting_piece *piece)
{
	static const struct vector spots[] = {
		{0, 0}, {-0.6, -0.6}, {0.6, -0.6}, {-0.6, 0.6}, {0.6, 0.6}};
	double degrees = survey->table->groups[piece->group].pose.degrees;
	double reach = 1.3 * survey->longer;
	unsigned clear = (1U << COUNT_OF(spots)) - 1;

	for (const struct resting_piece *other = survey->pieces;
	     other < survey->pieces + survey->count; other++) {
		if (other->height <= piece->height ||
		    fabs(other->centre.x - piece->centre.x) > reach ||
		    fabs(other->centre.y - piece->centre.y) > reach)
			continue;
		for (int i = 0; i < COUNT_OF(spots); i++) {
			struct vector spot = {spots[i].x * survey->half_cell.x,
					      spots[i].y * survey->half_cell.y};

			if (covers(survey, other,
				   vector_add(piece->centre, vector_turn(spot, degrees))))
				clear &= ~(1U << i);
		}
	}
	return __builtin_popcount(clear) >= CLEAR_POINTS &&
	       rect_contains(survey->table->layout.table, vector_round(piece->centre));
}

/* For points all over the table, how far the nearest resting piece is, up to CLEAR. */
struct clearance_map {
	uint8_t clearance[MAP_SIDE][MAP_SIDE];
	struct vector first, step;
	double reach;
};

static struct vector map_point(const struct clearance_map *map, int x, int y)
{
	return (struct vector){map->first.x + x * map->step.x, map->first.y + y * map->step.y};
}

static int map_index(double distance, double step)
{
	return int_clamp((int)(distance / step), 0, MAP_SIDE - 1);
}

static void map_add_piece(struct clearance_map *map, struct vector centre)
{
	struct vector from_first = vector_subtract(centre, map->first);
	int last_x = map_index(from_first.x + map->reach, map->step.x);
	int last_y = map_index(from_first.y + map->reach, map->step.y);
	double levels_a_pixel = CLEAR / map->reach;

	for (int y = map_index(from_first.y - map->reach, map->step.y); y <= last_y; y++)
		for (int x = map_index(from_first.x - map->reach, map->step.x); x <= last_x; x++) {
			struct vector apart = vector_subtract(map_point(map, x, y), centre);
			int level = int_max((int)(fabs(apart.x) * levels_a_pixel),
					    (int)(fabs(apart.y) * levels_a_pixel));

			map->clearance[y][x] = (uint8_t)int_min(map->clearance[y][x], level);
		}
}

static struct clearance_map *map_create(const struct table_survey *survey)
{
	struct clearance_map *map = memory_create(1, sizeof *map);
	struct rect room = rect_inset(survey->table->layout.table, (int)(0.75 * survey->shorter));

	map->first = vector_of(rect_origin(room));
	map->step = (struct vector){int_max(rect_width(room), 1) / (MAP_SIDE - 1.0),
				    int_max(rect_height(room), 1) / (MAP_SIDE - 1.0)};
	map->reach = 1.1 * survey->longer;
	for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++)
		map->clearance[i / MAP_SIDE][i % MAP_SIDE] = CLEAR;
	for (int i = 0; i < survey->count; i++)
		map_add_piece(map, survey->pieces[i].centre);
	return map;
}

/* Of the clearest points, the nearest. */
static struct vector map_find_room(const struct clearance_map *map, struct vector near)
{
	struct vector best = near;
	double least = INFINITY;
	int most = 0;

	for (int y = 0; y < MAP_SIDE; y++)
		for (int x = 0; x < MAP_SIDE; x++) {
			if (map->clearance[y][x] < most)
				continue;

			double distance = vector_distance(map_point(map, x, y), near);

			if (map->clearance[y][x] > most || distance < least) {
				most = map->clearance[y][x];
				least = distance;
				best = map_point(map, x, y);
			}
		}
	return best;
}

static void bring_out(struct jigsaw_table *table, int piece, struct clearance_map *map)
{
	table_move(table, piece, map_find_room(map, table_centre(table, piece)),
		   table_group(table, piece)->pose.degrees);
	table_keep_in(table, piece);
	table_handle(table, piece);
	for (int i = 0; i < table->count; i++)
		if (table->group_of[i] == table->group_of[piece])
			map_add_piece(map, table_centre(table, i));
}

/* Returns whether any was buried. */
static bool bring_out_buried(struct table_survey *survey)
{
	struct jigsaw_table *table = survey->table;
	struct clearance_map *map = NULL;
	bool shows[JIGSAW_MAX_PIECES] = {false};

	survey_table(survey);
	for (int i = 0; i < survey->count; i++) {
		const struct resting_piece *piece = &survey->pieces[i];

		shows[piece->group] = shows[piece->group] || shows_enough(survey, piece);
	}
	for (int i = 0; i < table->count; i++) {
		if (shows[i] || !group_is_loose(&table->groups[i]) || table->groups[i].fingers)
			continue;
		if (!map)
			map = map_create(survey);
		bring_out(table, i, map);
	}

	bool was_any = map;

	free(map);
	return was_any;
}

void table_uncover(struct jigsaw_table *table)
{
	if (!table->may_hide_pieces)
		return;

	struct table_survey survey = {.table = table,
				      .half_cell = vector_scale(cut_cell(&table->cut), 0.5),
				      .shorter = cut_shorter(&table->cut),
				      .longer = cut_longer(&table->cut)};

	/* A group that comes out may cover a larger one. */
	for (int pass = 0; pass < PASSES && bring_out_buried(&survey);)
		pass++;
	table->may_hide_pieces = false;
}
