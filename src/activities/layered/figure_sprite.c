#include "activities/layered/figure_sprite.h"

#include "activities/layered/canvas.h"

/* Motion is so slow that a faster beat would only repeat the same pixels. */
enum { MOTION_BEAT_MS = 50 };

/* Periods differ from figure to figure, so that no two keep in step. */
static double wave(const struct figure *figure, moment elapsed, double period_seconds)
{
	double own = fmod((figure->object->index + 1) * 0.618034, 1);
	double way = figure->object->index % 2 ? 1 : -1;

	return way * sin(2 * M_PI * moment_seconds(elapsed) / (period_seconds * (1 + own / 2)));
}

static moment next_multiple(moment elapsed, moment period)
{
	return elapsed - elapsed % period + period;
}

struct frame_turn {
	int64_t number; /* of frames that have gone before */
	moment end;
};

static struct frame_turn paced_turn(const struct piece *piece, moment elapsed)
{
	moment cycle = 0;

	for (int i = 0; i < piece->frame_count; i++)
		cycle += piece->frames[i].duration;

	int64_t rounds = elapsed / moment_later(cycle, 1);
	struct frame_turn turn = {.number = rounds * piece->frame_count,
				  .end = rounds * cycle + piece->frames->duration};

	for (int i = 1; turn.end <= elapsed; i++, turn.number++)
		turn.end += piece->frames[i].duration;
	return turn;
}

static struct frame_turn turn_at(const struct figure *figure, moment elapsed)
{
	if (!figure->frame_length)
		return (struct frame_turn){.end = NEVER};
	if (figure->paced)
		return paced_turn(figure->paced, elapsed);
	return (struct frame_turn){.number = elapsed / figure->frame_length,
				   .end = next_multiple(elapsed, figure->frame_length)};
}

struct figure_pose figure_pose_at(const struct figure *figure, moment elapsed)
{
	struct figure_pose pose = {0};
	moment beat = elapsed - elapsed % millis(MOTION_BEAT_MS);

	if (figure->frame_length)
		pose.frame = (int)(turn_at(figure, elapsed).number % figure->frame_count);
	if (figure->motion == MOTION_SWAY)
		pose.lean = figure->travel * wave(figure, beat, 4.5);
	if (figure->motion == MOTION_DRIFT)
		pose.shift =
			(struct point){(int)lround(figure->travel * wave(figure, beat, 7)),
				       (int)lround(figure->travel * wave(figure, beat, 4) / 2)};
	return pose;
}

moment figure_next_pose(const struct figure *figure, moment elapsed)
{
	moment next = turn_at(figure, elapsed).end;

	if (figure->motion == MOTION_STILL)
		return next;
	return moment_earlier(next, next_multiple(elapsed, millis(MOTION_BEAT_MS)));
}

void figure_sprite_init(struct figure_sprite *sprite, struct layer *layer,
			const struct figure *figure, struct rect home, bool may_bend, int z)
{
	bool bends = may_bend && figure->motion == MOTION_SWAY;

	sprite->figure = figure;
	sprite->home = home;
	sprite->band_count = bends ? int_min(figure->travel + 1, MAX_BANDS) : 1;
	for (int i = 0; i < sprite->band_count; i++) {
		sprite->bands[i] = layer_add_bitmap(layer, &(struct bitmap){0}, (struct point){0});
		sprite_set_z(sprite->bands[i], z);
		sprite_set_hard_edges(sprite->bands[i], bends);
	}
}

void figure_sprite_finish(struct figure_sprite *sprite)
{
	while (sprite->band_count)
		sprite_destroy(sprite->bands[--sprite->band_count]);
}

/* The row of the cutout at which a band ends below. A stem bends as the square of its height. */
static int band_foot(const struct figure_sprite *sprite, const struct cutout *cutout,
		     struct rect body, int band)
{
	int height = image_size(cutout->image).height;

	if (band == 0 || band == sprite->band_count)
		return band ? 0 : height;

	double rise = rect_height(body) * sqrt((band - 0.5) / (sprite->band_count - 1));

	return int_clamp(body.y1 - (int)rise - cutout->at.y, 0, height);
}

void figure_sprite_show(struct figure_sprite *sprite, const struct cutout *cutout,
			struct figure_pose pose, struct figure_zoom zoom)
{
	struct rect body = sprite->band_count > 1 ? canvas_move(sprite->figure->bounds,
								sprite->home, zoom.drawn_for)
						  : sprite->figure->bounds;
	/* A pan is a move and not a pose, so whatever was filtered for this size still serves. */
	struct point pan = point_subtract(rect_origin(zoom.picture), rect_origin(zoom.drawn_for));
	struct rect scaled = rect_at(rect_origin(zoom.drawn_for), rect_size(zoom.picture));
	bool is_posed = !rect_equal(zoom.drawn_for, scaled);

	for (int i = 0; i < sprite->band_count; i++) {
		struct sprite *band = sprite->bands[i];

		sprite_set_visible(band, cutout != NULL);
		if (!cutout)
			continue;

		struct rect source = {0, band_foot(sprite, cutout, body, i + 1),
				      image_size(cutout->image).width,
				      band_foot(sprite, cutout, body, i)};
		int lean = i ? (int)lround(pose.lean * i / (sprite->band_count - 1)) : 0;
		struct point corner = {cutout->at.x, cutout->at.y + source.y0};

		sprite_set_image(band, cutout->image);
		sprite_set_source(band, source);
		sprite_move(band, point_add(point_add(corner, pose.shift),
					    (struct point){pan.x + lean, pan.y}));
		sprite_set_pose(band, is_posed ? pose_on_picture(corner, zoom.drawn_for, scaled)
					       : POSE_PLAIN);
	}
}

void figure_sprite_set_opacity(struct figure_sprite *sprite, int opacity)
{
	for (int i = 0; i < sprite->band_count; i++)
		sprite_set_opacity(sprite->bands[i], opacity);
}
