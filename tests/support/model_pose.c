#include "support/model_pose.h"

#include <math.h>
#include <stdlib.h>

/* Coordinates are in 2^20ths of a pixel, and weights in 128ths. */
enum { ONE = 1 << 20, WEIGHT_STEP = ONE / 128 };

static int64_t fixed(double value)
{
	return (int64_t)floor(value * ONE + 0.5);
}

static int64_t divide_down(int64_t value, int64_t divisor)
{
	return (value - (value % divisor + divisor) % divisor) / divisor;
}

void model_pose_update(struct model_sprite *sprite)
{
	struct pose pose = sprite->pose;
	double angle = fmod(pose.degrees, 360) * (M_PI / 180);
	double x = 0.5 - (pose.pivot_x - floor(pose.pivot_x)) - pose.shift_x;
	double y = 0.5 - (pose.pivot_y - floor(pose.pivot_y)) - pose.shift_y;
	double steps[2][2] = {{cos(angle) / pose.scale_x, sin(angle) / pose.scale_x},
			      {-sin(angle) / pose.scale_y, cos(angle) / pose.scale_y}};
	double pivot[] = {pose.pivot_x + sprite->source.x0, pose.pivot_y + sprite->source.y0};

	sprite->posed = sprite->film || pose.scale_x != 1 || pose.scale_y != 1 || angle != 0 ||
			pose.shift_x != 0 || pose.shift_y != 0;
	sprite->vanished = fmin(fabs(pose.scale_x), fabs(pose.scale_y)) < 1.0 / 32768;
	for (int i = 0; i < 2 && !sprite->vanished; i++) {
		sprite->matrix[i][0] = fixed(steps[i][0]);
		sprite->matrix[i][1] = fixed(steps[i][1]);
		sprite->matrix[i][2] =
			fixed(steps[i][0] * x + steps[i][1] * y) + fixed(pivot[i] - 0.5);
	}
}

/* The filter goes across the panel first, so it is worked out in the panel's orientation. */
struct place {
	int64_t across, down;
};

static struct place place_at(const struct model_sprite *sprite, struct point on_panel)
{
	const struct model *model = sprite->model;
	enum rotation rotation = scene_rotation(model->scene);
	struct point at = model_unturn(sprite->layer,
				       point_rotate(on_panel, size_rotate(model->size, rotation),
						    rotation_inverse(rotation)));
	int64_t x =
		at.x - sprite->at.x - sprite->layer->offset.x - (int)floor(sprite->pose.pivot_x);
	int64_t y =
		at.y - sprite->at.y - sprite->layer->offset.y - (int)floor(sprite->pose.pivot_y);
	int64_t u = sprite->matrix[0][0] * x + sprite->matrix[0][1] * y + sprite->matrix[0][2];
	int64_t v = sprite->matrix[1][0] * x + sprite->matrix[1][1] * y + sprite->matrix[1][2];
	int64_t back_u = (sprite->bitmap->size.width - 1) * (int64_t)ONE - u;
	int64_t back_v = (sprite->bitmap->size.height - 1) * (int64_t)ONE - v;

	return (struct place[]){{u, v}, {back_v, u}, {back_u, back_v}, {v, back_u}}[rotation];
}

/* A coordinate as the pixel before it, and how far on it lies, to the nearest 128th. */
struct split {
	int64_t pixel;
	uint32_t weight;
};

static struct split split(int64_t coordinate)
{
	int64_t steps = divide_down(coordinate + WEIGHT_STEP / 2, WEIGHT_STEP);
	int64_t pixel = divide_down(steps, 128);

	return (struct split){pixel, (uint32_t)(steps - pixel * 128)};
}

static uint32_t between(uint32_t a, uint32_t b, uint32_t weight)
{
	uint32_t result = 0;

	for (int shift = 0; shift < 32; shift += 8)
		result |= ((a >> shift & 255) * (128 - weight) + (b >> shift & 255) * weight + 64) /
				  128
			  << shift;
	return result;
}

static uint32_t in_two_passes(const uint32_t taps[4], uint32_t x, uint32_t y)
{
	return between(between(taps[0], taps[1], x), between(taps[2], taps[3], x), y);
}

static uint32_t in_one_pass(const uint32_t taps[4], uint32_t x, uint32_t y)
{
	uint32_t last = (x * y + 64) / 128;
	uint32_t weights[] = {128 - x - y + last, x - last, y - last, last};
	uint32_t result = 0;

	for (int shift = 0; shift < 32; shift += 8) {
		uint32_t sum = 64;

		for (int i = 0; i < 4; i++)
			sum += (taps[i] >> shift & 255) * weights[i];
		result |= sum / 128 << shift;
	}
	return result;
}

static bool is_turned(const struct model_sprite *sprite)
{
	int across = (int)sprite->layer->turn.rotation % 2;

	return sprite->matrix[0][!across] || sprite->matrix[1][across];
}

/* Two passes serve down to a half across the panel, and a twelfth down it. */
static bool is_separable(const struct model_sprite *sprite)
{
	int across = (int)scene_rotation(sprite->model->scene) % 2;
	int step = (across + (int)sprite->layer->turn.rotation) % 2;

	return !is_turned(sprite) && !sprite->wrap &&
	       llabs(sprite->matrix[across][step]) <= 2 * ONE &&
	       llabs(sprite->matrix[!across][!step]) <= 12 * ONE;
}

static uint32_t plane_at(struct yuv_plane plane, struct size size, struct place place)
{
	struct split x = split(place.across);
	struct split y = split(place.down);
	uint32_t taps[4];

	for (int i = 0; i < 4; i++) {
		struct point at = point_clamp(
			(struct point){(int)x.pixel + i % 2, (int)y.pixel + i / 2}, size);

		taps[i] = plane.bytes[at.y * plane.pitch + at.x];
	}
	return in_two_passes(taps, x.weight, y.weight);
}

/* Each two by two pixels of the panel share the colour that lies at their middle. */
static uint32_t film_pixel(const struct model_sprite *sprite, struct point on_panel)
{
	struct yuv_frame film = *sprite->film;
	struct size half = {(film.size.width + 1) / 2, (film.size.height + 1) / 2};
	struct place first = place_at(sprite, (struct point){on_panel.x & ~1, on_panel.y & ~1});
	struct place last = place_at(sprite, (struct point){on_panel.x | 1, on_panel.y | 1});
	struct place middle = {divide_down(first.across + last.across - ONE, 4),
			       divide_down(first.down + last.down - ONE, 4)};
	uint8_t y = (uint8_t)plane_at(film.y, film.size, place_at(sprite, on_panel));
	uint8_t u = (uint8_t)plane_at(film.u, half, middle);
	uint8_t v = (uint8_t)plane_at(film.v, half, middle);

	film.y.bytes = &y;
	film.u.bytes = &u;
	film.v.bytes = &v;
	return yuv_pixel(&film, (struct point){0, 0});
}

static bool holds(struct rect rect, int64_t x, int64_t y)
{
	return x >= rect.x0 && x < rect.x1 && y >= rect.y0 && y < rect.y1;
}

static uint32_t tap(const struct model_sprite *sprite, struct point at, bool wrap)
{
	enum rotation rotation = scene_rotation(sprite->model->scene);
	struct size size = size_rotate(sprite->bitmap->size, rotation);

	at = wrap ? (struct point){int_wrap(at.x, size.width), int_wrap(at.y, size.height)}
		  : point_clamp(at, size);
	if (sprite->film)
		return yuv_pixel(sprite->film, at);
	at = point_rotate(at, size, rotation_inverse(rotation));
	return bitmap_row(sprite->bitmap, at.y)[at.x];
}

uint32_t model_pose_pixel(const struct model_sprite *sprite, struct point at)
{
	if (sprite->vanished)
		return 0;

	enum rotation rotation = scene_rotation(sprite->model->scene);
	struct size size = sprite->bitmap->size;
	bool hard = sprite->hard_edges || sprite->film;
	bool wrap = sprite->wrap && !sprite->film;
	struct rect shown =
		rect_rotate(wrap ? sprite->source : rect_intersect(sprite->source, rect_of(size)),
			    size, rotation);
	struct point on_panel = point_rotate(at, sprite->model->size, rotation);
	struct place place = place_at(sprite, on_panel);
	struct split x = split(place.across);
	struct split y = split(place.down);
	uint32_t taps[4] = {0};

	if (hard && !holds(shown, x.pixel + x.weight / 64, y.pixel + y.weight / 64))
		return 0;
	if (sprite->film && !is_turned(sprite))
		return film_pixel(sprite, on_panel);
	for (int i = 0; i < 4; i++)
		if (hard || holds(shown, x.pixel + i % 2, y.pixel + i / 2))
			taps[i] = tap(sprite,
				      (struct point){(int)x.pixel + i % 2, (int)y.pixel + i / 2},
				      wrap);
	if (sprite->pose.is_draft && sprite->hard_edges && !sprite->film && is_separable(sprite)) {
		double across = fabs(sprite->pose.scale_x), down = fabs(sprite->pose.scale_y);
		int step = fmin(across, down) > 0.8 && fmax(across, down) < 1.4 ? 128 : 64;

		return in_two_passes(taps, (x.weight + step / 2) / step * step,
				     (y.weight + step / 2) / step * step);
	}
	return is_separable(sprite) ? in_two_passes(taps, x.weight, y.weight)
				    : in_one_pass(taps, x.weight, y.weight);
}

static double random_real(struct random *random, double low, double high)
{
	return low + (high - low) * random_below(random, 1 << 20) / (1 << 20);
}

static double random_scale(struct random *random)
{
	static const double edges[] = {1, 1,        1, -1,   0.5,           -0.5,
				       2, 1.0 / 12, 0, 1e-9, POSE_MAX_SCALE};
	int kind = random_below(random, 8);

	if (kind < 2)
		return edges[random_below(random, sizeof edges / sizeof *edges)];
	if (kind == 2)
		return ldexp(random_real(random, -1, 1), random_between(random, -14, 12));
	return random_real(random, 0.3, 2.5);
}

struct pose model_random_pose(struct random *random, struct size size)
{
	struct pose pose = POSE_PLAIN;
	int kind = random_below(random, 8);

	if (random_below(random, 8) == 0)
		return pose;
	pose.is_draft = random_below(random, 3) == 0;
	pose.scale_x = random_scale(random);
	pose.scale_y = random_below(random, 2) ? pose.scale_x : random_scale(random);
	if (kind < 3)
		pose.degrees = random_real(random, -400, 400);
	else if (kind == 3)
		pose.degrees = 90 * random_between(random, -4, 4) + 0.01 * random_below(random, 2);
	if (random_below(random, 4) == 0)
		return pose;
	pose.pivot_x = random_real(random, -5, size.width + 5);
	pose.pivot_y = random_real(random, -5, size.height + 5);
	pose.shift_x = random_between(random, -8, 8) / 4.0;
	pose.shift_y = random_real(random, -2, 2);
	return pose;
}
