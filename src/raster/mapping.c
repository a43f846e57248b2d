#include "raster/mapping.h"

#include <math.h>
#include <stdlib.h>

/* These keep every product of a step and a distance within 64 bits. At the smallest scale, the
 * largest image is less than a pixel across. */
#define MIN_SCALE (1.0 / 32768)
#define MAX_DISTANCE 16777216.0

static double limited(double value, double limit)
{
	return value > limit ? limit : value < -limit ? -limit : value;
}

static int64_t fixed(double value)
{
	return (int64_t)floor(value * COORDINATE_ONE + 0.5);
}

static bool shows_nothing(struct pose pose)
{
	return fabs(pose.scale_x) < MIN_SCALE || fabs(pose.scale_y) < MIN_SCALE ||
	       !isfinite(pose.scale_x + pose.scale_y + pose.degrees + pose.pivot_x + pose.pivot_y +
			 pose.shift_x + pose.shift_y);
}

/* `x` and `y` lead from where the pivot lands to the centre of the origin. The pivot is rounded by
 * itself, so that tiles of one picture, whose pivots differ by whole pixels, agree to the bit. */
static void aim(struct image_axis *axis, double step_x, double step_y, double x, double y,
		double pivot)
{
	axis->step_x = fixed(step_x);
	axis->step_y = fixed(step_y);
	axis->start = fixed(step_x * x + step_y * y) + fixed(pivot - 0.5);
}

static void aim_upright(struct mapping *mapping, struct pose pose, struct point corner)
{
	double radians = fmod(pose.degrees, 360) * (M_PI / 180);
	double cosine = cos(radians);
	double sine = sin(radians);
	double scale_x = limited(pose.scale_x, POSE_MAX_SCALE);
	double scale_y = limited(pose.scale_y, POSE_MAX_SCALE);
	double pivot_x = limited(pose.pivot_x, MAX_DISTANCE);
	double pivot_y = limited(pose.pivot_y, MAX_DISTANCE);

	mapping->anchor = (struct point){(int)floor(pivot_x), (int)floor(pivot_y)};

	double x = 0.5 - (pivot_x - mapping->anchor.x) - limited(pose.shift_x, MAX_DISTANCE);
	double y = 0.5 - (pivot_y - mapping->anchor.y) - limited(pose.shift_y, MAX_DISTANCE);

	aim(&mapping->u, cosine / scale_x, sine / scale_x, x, y, pivot_x + corner.x);
	aim(&mapping->v, -sine / scale_y, cosine / scale_y, x, y, pivot_y + corner.y);
}

/* What is shown makes a quarter turn clockwise, and the image stays as it is. */
static void turn_steps(struct image_axis *axis)
{
	int64_t step_x = axis->step_x;

	axis->step_x = -axis->step_y;
	axis->step_y = step_x;
}

/* The image and the panel both make a quarter turn clockwise. */
static void turn_quarter(struct mapping *mapping)
{
	struct image_axis u = mapping->u;
	struct image_axis v = mapping->v;

	mapping->u = v;
	mapping->u.start = (int64_t)(v.size - 1) * COORDINATE_ONE - v.start;
	mapping->u.step_x = v.step_y;
	mapping->u.step_y = -v.step_x;
	mapping->u.first = v.size - v.end;
	mapping->u.end = v.size - v.first;
	mapping->v = u;
	mapping->v.step_x = -u.step_y;
	mapping->v.step_y = u.step_x;
}

static int pixel_at(double position)
{
	return (int)floor(limited(position, 4 * MAX_DISTANCE));
}

/* The first pixel at which a coordinate that grows by `step` has grown by `distance`, or one that
 * falls has fallen by more. */
static int pixel_past(int64_t distance, int64_t step)
{
	int64_t count = distance / step;
	int64_t rest = distance % step;

	return pixel_at((double)(count + (step > 0 ? rest > 0 : rest <= 0)));
}

static struct rect unturned_bounds(const struct image_axis *u, const struct image_axis *v)
{
	int xa = pixel_past(axis_shown(u).low - u->start, u->step_x);
	int xb = pixel_past(axis_shown(u).high - u->start, u->step_x);
	int ya = pixel_past(axis_shown(v).low - v->start, v->step_y);
	int yb = pixel_past(axis_shown(v).high - v->start, v->step_y);

	return (struct rect){int_min(xa, xb), int_min(ya, yb), int_max(xa, xb), int_max(ya, yb)};
}

static struct rect turned_bounds(const struct image_axis *u, const struct image_axis *v)
{
	double ux = (double)u->step_x, uy = (double)u->step_y;
	double vx = (double)v->step_x, vy = (double)v->step_y;
	double determinant = ux * vy - uy * vx;
	struct rect bounds = {0};

	for (int corner = 0; corner < 4; corner++) {
		int64_t to_u = (corner & 1 ? axis_shown(u).high : axis_shown(u).low) - u->start;
		int64_t to_v = (corner & 2 ? axis_shown(v).high : axis_shown(v).low) - v->start;
		int x = pixel_at(((double)to_u * vy - (double)to_v * uy) / determinant);
		int y = pixel_at(((double)to_v * ux - (double)to_u * vx) / determinant);

		bounds = rect_union(bounds, (struct rect){x, y, x + 2, y + 2});
	}
	return bounds;
}

static bool is_turned(const struct mapping *mapping)
{
	return mapping->u.step_y || mapping->v.step_x;
}

static bool suits_vectors(const struct image_axis *axis)
{
	return llabs(axis->step_x) <= MAX_VECTOR_STEP && llabs(axis->step_y) <= MAX_VECTOR_STEP;
}

static enum sampling_path path_of(const struct mapping *mapping)
{
	if (mapping->image->film)
		return is_turned(mapping) ? PATH_SCALAR : PATH_FILM;
	if (!suits_vectors(&mapping->u) || !suits_vectors(&mapping->v))
		return PATH_SCALAR;
	if (is_turned(mapping) || mapping->u.wrap || llabs(mapping->u.step_x) > MAX_SHUFFLED_STEP)
		return PATH_TURNED;
	return PATH_SCALED;
}

static bool is_near_own_size(double scale)
{
	return fabs(scale) > 0.8 && fabs(scale) < 1.4;
}

/* Near its own size, a draft has the most rows to filter, and the least to gain by it. */
static int draft_step(struct pose pose)
{
	return is_near_own_size(pose.scale_x) && is_near_own_size(pose.scale_y) ? WEIGHT_ONE
										: WEIGHT_ONE / 2;
}

struct mapping mapping_create(const struct image *image, struct rect source, struct pose pose,
			      enum rotation turn, bool hard, bool wrap)
{
	struct size size = image_size(image);

	hard = hard || image->film;
	wrap = wrap && !image->film && !rect_is_empty(rect_of(size));

	struct rect shown = wrap ? source : rect_intersect(source, rect_of(size));
	struct image_axis u = {.first = shown.x0, .end = shown.x1, .size = size.width};
	struct image_axis v = {.first = shown.y0, .end = shown.y1, .size = size.height};

	u.hard = v.hard = hard;
	u.wrap = v.wrap = wrap;

	struct mapping mapping = {.image = image, .u = u, .v = v};

	if (rect_is_empty(shown) || shows_nothing(pose))
		return mapping;
	aim_upright(&mapping, pose, rect_origin(source));
	for (int i = 0; i < (int)turn; i++) {
		turn_steps(&mapping.u);
		turn_steps(&mapping.v);
	}
	for (int i = 0; i < (int)image->rotation; i++)
		turn_quarter(&mapping);
	mapping.u.start += COORDINATE_BIAS;
	mapping.v.start += COORDINATE_BIAS;
	mapping.path = path_of(&mapping);
	mapping.weight_step =
		pose.is_draft && hard && mapping.path == PATH_SCALED ? draft_step(pose) : 1;
	mapping.bounds = is_turned(&mapping) ? turned_bounds(&mapping.u, &mapping.v)
					     : unturned_bounds(&mapping.u, &mapping.v);
	return mapping;
}

struct tap_pair axis_taps(const struct image_axis *axis, int64_t coordinate)
{
	if (!interval_contains(axis_shown(axis), coordinate))
		return (struct tap_pair){0};

	struct tap_pair taps = {.fraction = (uint32_t)(coordinate >> WEIGHT_SHIFT) % WEIGHT_ONE};

	for (int i = 0; i < 2; i++) {
		int index = (int)(coordinate >> COORDINATE_BITS) + i;

		taps.shown[i] = axis->hard || (index >= axis->first && index < axis->end);
		taps.index[i] = axis->wrap ? int_wrap(index, axis->size)
					   : int_clamp(index, 0, axis->size - 1);
	}
	return taps;
}

uint32_t mapping_pixel(const struct mapping *mapping, struct point at)
{
	struct tap_pair across = axis_taps(&mapping->u, axis_at(&mapping->u, at));
	struct tap_pair down = axis_taps(&mapping->v, axis_at(&mapping->v, at));
	uint32_t x = round_weight(across.fraction, mapping->weight_step);
	uint32_t y = round_weight(down.fraction, mapping->weight_step);
	uint32_t rows[2][2] = {0};

#pragma GCC unroll 4
	for (int i = 0; i < 4; i++)
		if (across.shown[i % 2] && down.shown[i / 2])
			rows[i / 2][i % 2] = image_stored_pixel(
				mapping->image,
				(struct point){across.index[i % 2], down.index[i / 2]});
	if (mapping->path == PATH_SCALED)
		return pixel_between(pixel_between(rows[0][0], rows[0][1], x),
				     pixel_between(rows[1][0], rows[1][1], x), y);

	uint32_t both = (x * y + WEIGHT_ONE / 2) >> WEIGHT_BITS;

	return pixel_weigh_four(rows[0], (WEIGHT_ONE - x - y + both) | (x - both) << 8, rows[1],
				(y - both) | both << 8);
}

static bool is_hit(const struct mapping *mapping, struct point at, int threshold)
{
	int64_t u = axis_at(&mapping->u, at);
	int64_t v = axis_at(&mapping->v, at);

	if (!interval_contains(axis_shown(&mapping->u), u) ||
	    !interval_contains(axis_shown(&mapping->v), v))
		return false;
	if (mapping->image->coverage.opaque && interval_contains(axis_covered(&mapping->u), u) &&
	    interval_contains(axis_covered(&mapping->v), v))
		return true;
	return (int)pixel_alpha(mapping_pixel(mapping, at)) > threshold;
}

uint32_t mapping_hits(const struct mapping *mapping, struct point at, uint32_t wanted,
		      int threshold)
{
	uint32_t hits = 0;

	for (; wanted; wanted &= wanted - 1)
		if (is_hit(mapping, (struct point){at.x + lowest_bit(wanted), at.y}, threshold))
			hits |= wanted & -wanted;
	return hits;
}
