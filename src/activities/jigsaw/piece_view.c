#include "activities/jigsaw/piece_view.h"

#include "activities/jigsaw/piece_art.h"

static const double raised_scale = 1.06;

struct group_pose piece_view_pose(const struct piece_view *view, moment now)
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
	struct group_pose pose = piece_view_pose(view, views->now);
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

bool piece_view_is_moving(const struct piece_view *view, moment now)
{
	return tween_is_moving(&view->glide.part, now) || tween_is_moving(&view->lift, now) ||
	       tween_is_moving(&view->glow, now);
}

void piece_view_draw(struct piece_views *views, int piece)
{
	struct piece_view *view = &views->all[piece];
	moment now = views->now;
	double lift = tween_value(&view->lift, now);
	double glow = tween_value(&view->glow, now);

	view->is_drawn = !piece_view_is_moving(view, now);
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
