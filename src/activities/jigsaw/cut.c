#include "activities/jigsaw/cut.h"

#include "base/random.h"

#include <math.h>

/* What the random numbers of a grid point are for. */
enum cut_choice { CHOICE_CORNER, CHOICE_ACROSS, CHOICE_DOWN, CHOICE_TURN, CHOICE_COUNT };

enum { EDGE_CONTROLS = 3 * CURVES_A_SIDE + 1 };

struct vector vector_turn(struct vector vector, double degrees)
{
	int quarters = (int)(degrees / 90);

	if (quarters * 90 != degrees) {
		double sine = sin(degrees * M_PI / 180);
		double cosine = cos(degrees * M_PI / 180);

		return (struct vector){vector.x * cosine - vector.y * sine,
				       vector.x * sine + vector.y * cosine};
	}
	for (int i = int_wrap(quarters, 4); i > 0; i--)
		vector = (struct vector){-vector.y, vector.x};
	return vector;
}

struct point vector_round(struct vector vector)
{
	return (struct point){(int)floor(vector.x + 0.5), (int)floor(vector.y + 0.5)};
}

double vector_distance(struct vector a, struct vector b)
{
	struct vector between = vector_subtract(a, b);

	return sqrt(between.x * between.x + between.y * between.y);
}

struct size cut_grid(struct size shape, int wanted)
{
	const double count_weight = 4;
	struct size best = {2, 2};
	double least = INFINITY;

	for (int rows = 1; rows <= JIGSAW_MAX_PIECES; rows++)
		for (int columns = int_max(wanted / rows - 1, 1); columns <= wanted / rows + 2;
		     columns++) {
			int count = rows * columns;
			double miss = log((double)count / wanted);
			double stretch = log((double)shape.width * rows / shape.height / columns);
			double cost = count_weight * miss * miss + stretch * stretch;

			if (count >= JIGSAW_MIN_PIECES && count <= JIGSAW_MAX_PIECES &&
			    4 * count >= 3 * wanted && 3 * count <= 4 * wanted && cost < least) {
				least = cost;
				best = (struct size){columns, rows};
			}
		}
	return best;
}

struct vector cut_cell(const struct jigsaw_cut *cut)
{
	return (struct vector){(double)cut->picture.width / cut->grid.width,
			       (double)cut->picture.height / cut->grid.height};
}

double cut_shorter(const struct jigsaw_cut *cut)
{
	return fmin(cut_cell(cut).x, cut_cell(cut).y);
}

double cut_longer(const struct jigsaw_cut *cut)
{
	return fmax(cut_cell(cut).x, cut_cell(cut).y);
}

/* Its column and row, which are also those of the grid point at its top left corner. */
static struct point place_in_grid(const struct jigsaw_cut *cut, int piece)
{
	return (struct point){piece % cut->grid.width, piece / cut->grid.width};
}

struct vector cut_centre(const struct jigsaw_cut *cut, int piece)
{
	struct point place = place_in_grid(cut, piece);
	struct vector cell = cut_cell(cut);

	return (struct vector){(place.x + 0.5) * cell.x, (place.y + 0.5) * cell.y};
}

int cut_neighbour(const struct jigsaw_cut *cut, int piece, enum piece_side side)
{
	static const struct point ways[] = {[PIECE_TOP] = {0, -1},
					    [PIECE_RIGHT] = {1, 0},
					    [PIECE_FOOT] = {0, 1},
					    [PIECE_LEFT] = {-1, 0}};
	struct point place = point_add(place_in_grid(cut, piece), ways[side]);

	return rect_contains(rect_of(cut->grid), place) ? place.y * cut->grid.width + place.x
							: NO_PIECE;
}

/* Each corner and edge has numbers of its own, so every piece can be cut alone, on any thread. */
static struct random random_at(const struct jigsaw_cut *cut, struct point at,
			       enum cut_choice choice)
{
	uint64_t index = (uint64_t)at.y * (JIGSAW_MAX_PIECES + 1) + (uint64_t)at.x;
	struct random mixer = {.state = cut->seed ^ (index * CHOICE_COUNT + choice) << 32};

	return (struct random){.state = random_next(&mixer)};
}

static double vary(struct random *random, double most)
{
	return (2 * random_unit(random) - 1) * most;
}

enum rotation cut_dealt_turn(const struct jigsaw_cut *cut, int piece)
{
	struct random random = random_at(cut, place_in_grid(cut, piece), CHOICE_TURN);

	return (enum rotation)random_between(&random, ROTATE_90, ROTATE_270);
}

/* Corners stray a little from the grid, but never off the picture's edge. */
static struct vector corner_at(const struct jigsaw_cut *cut, struct point at)
{
	struct random random = random_at(cut, at, CHOICE_CORNER);
	double most = 0.035 * cut_shorter(cut);
	struct vector corner = {(double)cut->picture.width * at.x / cut->grid.width,
				(double)cut->picture.height * at.y / cut->grid.height};

	corner.x += vary(&random, at.x % cut->grid.width ? most : 0);
	corner.y += vary(&random, at.y % cut->grid.height ? most : 0);
	return corner;
}

/* Six cubic curves from (0, 0) to (`length`, 0): a shoulder, a neck and half a head, and the same
 * coming down. The unit is the cell's shorter side, and the tab stands towards positive y. */
static void shape_edge(struct random *random, double length, struct vector controls[EDGE_CONTROLS])
{
	double middle = length / 2 + vary(random, 0.05) * length;
	double height = 0.238 + vary(random, 0.014);
	double lean = vary(random, 0.1);

	for (int half = 0; half < 2; half++) {
		double way = half ? 1 : -1;
		double shoulder = half ? length - middle : middle;
		double neck = 0.066 + vary(random, 0.008);
		double head = 0.124 + vary(random, 0.012);
		double wave = 0.012 + vary(random, 0.03);
		double dip = -0.07 + vary(random, 0.015);
		const struct vector from_corner[] = {{shoulder, 0},         {shoulder * 0.55, wave},
						     {neck - 0.045, dip},   {neck, 0.035},
						     {neck + 0.014, 0.068}, {head, 0.092},
						     {head, height - 0.09}, {head, height - 0.03},
						     {head * 0.52, height}, {0, height}};

		for (int i = 0; i <= EDGE_CONTROLS / 2; i++)
			controls[half ? EDGE_CONTROLS - 1 - i : i] = (struct vector){
				middle + way * from_corner[i].x + lean * from_corner[i].y,
				from_corner[i].y};
	}
}

static struct vector curve_point(const struct vector controls[4], double t)
{
	double u = 1 - t;
	const double weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
	struct vector point = {0};

	for (int i = 0; i < 4; i++)
		point = vector_add(point, vector_scale(controls[i], weights[i]));
	return point;
}

/* Adds the edge between two grid points, without its last point. It is always shaped from its top
 * or left end, whichever way it is followed, so that both of its pieces get the same line. */
static void add_edge(const struct jigsaw_cut *cut, struct point from, struct point to,
		     struct piece_outline *outline)
{
	bool is_down = from.x == to.x;
	bool is_backwards = to.x < from.x || to.y < from.y;
	struct point first = is_backwards ? to : from;
	struct vector start = corner_at(cut, first);
	struct vector end = corner_at(cut, is_backwards ? from : to);
	struct random random = random_at(cut, first, is_down ? CHOICE_DOWN : CHOICE_ACROSS);
	double unit = cut_shorter(cut);
	double length = vector_distance(start, end) / unit;
	struct vector along = vector_scale(vector_subtract(end, start), 1 / length);
	/* Most tabs alternate, which gives the familiar piece with two tabs and two sockets. */
	bool flips = (first.x + first.y) % 2 != (random_below(&random, 4) == 0);
	struct vector out = vector_turn(along, flips ? 90 : 270);
	int steps = int_clamp((int)(unit / 14), 4, MAX_CURVE_STEPS);
	struct vector controls[EDGE_CONTROLS];

	shape_edge(&random, length, controls);
	outline->points[outline->count++] = is_backwards ? end : start;
	for (int i = 1; i < CURVES_A_SIDE * steps; i++) {
		int step = is_backwards ? CURVES_A_SIDE * steps - i : i;
		int curve_start = step / steps * 3;
		struct vector point =
			curve_point(&controls[curve_start], (double)(step % steps) / steps);

		outline->points[outline->count++] =
			vector_add(start, vector_add(vector_scale(along, point.x),
						     vector_scale(out, point.y)));
	}
}

void cut_outline(const struct jigsaw_cut *cut, int piece, struct piece_outline *outline)
{
	static const struct point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
	struct point place = place_in_grid(cut, piece);

	outline->count = 0;
	for (int side = 0; side < PIECE_SIDES; side++) {
		struct point from = point_add(place, corners[side]);

		if (cut_neighbour(cut, piece, side) == NO_PIECE)
			outline->points[outline->count++] = corner_at(cut, from);
		else
			add_edge(cut, from, point_add(place, corners[side + 1]), outline);
	}
}
