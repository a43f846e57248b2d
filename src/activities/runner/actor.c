#include "activities/runner/actor.h"

#include "ui/shape.h"

#include <math.h>

/* An actor is enlarged until its longer side is this, and is read at most this large. */
enum { SMALLEST_SIDE = 90, SMALLEST_PLAYER = 150, LARGEST_READ = 2048, FEW_FRAMES = 8 };

static const uint32_t outline = 0xff14262f, paper = 0xfff7f1e3, amber = 0xfff2a93b;

static void draw_blob(struct bitmap *bitmap, struct rect area, int radius, uint32_t colour)
{
	shape_rounded(bitmap, area, radius, outline);
	shape_rounded(bitmap, rect_inset(area, 8), radius - 8, colour);
}

static struct bitmap draw_player(void)
{
	struct bitmap bitmap = bitmap_create((struct size){290, 280});

	draw_blob(&bitmap, (struct rect){40, 220, 125, 280}, 30, 0xffee6c5d);
	draw_blob(&bitmap, (struct rect){135, 220, 220, 280}, 30, 0xffee6c5d);
	draw_blob(&bitmap, (struct rect){205, 105, 290, 155}, 25, 0xffee6c5d);
	draw_blob(&bitmap, (struct rect){0, 0, 250, 250}, 125, amber);
	shape_rounded(&bitmap, (struct rect){35, 125, 135, 185}, 30, 0xffd98a1c);
	draw_blob(&bitmap, (struct rect){140, 50, 215, 125}, 38, paper);
	shape_rounded(&bitmap, (struct rect){170, 72, 202, 104}, 16, outline);
	return bitmap;
}

static struct bitmap draw_obstacle(void)
{
	struct bitmap bitmap = bitmap_create((struct size){240, 200});

	draw_blob(&bitmap, (struct rect){50, 0, 180, 110}, 50, 0xffaab4bd);
	draw_blob(&bitmap, (struct rect){0, 80, 240, 200}, 52, 0xff7c8894);
	shape_rounded(&bitmap, (struct rect){40, 104, 120, 122}, 9, 0xffaab4bd);
	return bitmap;
}

static struct bitmap draw_prize(void)
{
	struct bitmap bitmap = bitmap_create((struct size){180, 180});

	shape_icon(&bitmap, rect_of(bitmap.size), ICON_STAR, outline);
	shape_icon(&bitmap, (struct rect){14, 15, 166, 167}, ICON_STAR, 0xffffd95e);
	return bitmap;
}

/* Takes over `frame`. */
static void add_frame(struct actor *actor, struct bitmap *frame,
		      const struct actor_request *request)
{
	struct size shown = {int_max((int)lround(actor->size.width * request->pixels_a_unit), 1),
			     int_max((int)lround(actor->size.height * request->pixels_a_unit), 1)};
	struct bitmap shape = picture_scale(frame, actor->size);
	struct bitmap look = picture_scale(frame, shown);

	actor->shapes[actor->frame_count] = image_create(&shape, ROTATE_0);
	actor->looks[actor->frame_count++] = image_create(&look, request->rotation);
	bitmap_finish(frame);
}

/* As large beside the scenery as it was drawn, where that is fair and can be seen. */
static struct size fair_size(enum actor_part part, struct size painted, double units_a_pixel)
{
	int least = part == PART_PLAYER ? SMALLEST_PLAYER : SMALLEST_SIDE;
	int side =
		(int)fmin(fmax(int_max(painted.width, painted.height) * units_a_pixel + 0.5, least),
			  WORLD_HEIGHT);

	return size_fit(painted, (struct size){int_min(side, largest_actor[part].width),
					       int_min(side, largest_actor[part].height)});
}

/* All frames are reduced alike, and only if they are huge. */
static double reading_scale(const struct actor_frames *role)
{
	double most = role->frame_count <= FEW_FRAMES ? LARGEST_READ : LARGEST_READ / 2.0;
	int longest = 1;

	for (int i = 0; i < role->frame_count; i++)
		longest = int_max(longest, int_max(role->frames[i]->info.size.width,
						   role->frames[i]->info.size.height));
	return fmin(most / longest, 1);
}

/* Its offset comes out from the middle of the picture's foot, by which frames are lined up. */
static bool read_frame(const struct asset *asset, double scale, struct picture *picture,
		       struct error *error)
{
	struct size size = {int_max((int)(asset->info.size.width * scale), 1),
			    int_max((int)(asset->info.size.height * scale), 1)};

	if (!asset_load(asset, &(struct picture_request){.size = size, .trim = true}, picture,
			error))
		return false;
	picture->offset =
		point_subtract(picture->offset, (struct point){size.width / 2, size.height});
	return true;
}

static bool read_actor(struct actor *actor, const struct actor_request *request,
		       struct picture *frames, struct error *error)
{
	const struct actor_frames *role = request->role;
	double scale = reading_scale(role);
	struct rect painted = {0};

	for (int i = 0; i < role->frame_count; i++) {
		if (!read_frame(role->frames[i], scale, &frames[i], error))
			return false;
		painted = rect_union(painted, rect_at(frames[i].offset, frames[i].bitmap.size));
	}
	if (rect_is_empty(painted))
		return error_set(
			error,
			"%s: this picture is wholly transparent: export it again, or move it away",
			role->frames[0]->shown);
	actor->size = fair_size(request->part, rect_size(painted), request->units_a_pixel / scale);
	for (int i = 0; i < role->frame_count; i++) {
		struct bitmap frame = bitmap_create(rect_size(painted));

		bitmap_draw(&frame, &frames[i].bitmap,
			    point_subtract(frames[i].offset, rect_origin(painted)), 255);
		add_frame(actor, &frame, request);
	}
	return true;
}

bool actor_load(struct actor *actor, const struct actor_request *request, struct error *error)
{
	static struct bitmap (*const stand_ins[])(void) = {[PART_PLAYER] = draw_player,
							   [PART_OBSTACLE] = draw_obstacle,
							   [PART_PRIZE] = draw_prize};

	if (!request->role->frame_count) {
		struct bitmap drawn = stand_ins[request->part]();

		actor->size = fair_size(request->part, drawn.size, 0.65);
		add_frame(actor, &drawn, request);
		return true;
	}

	struct picture frames[MAX_FRAMES] = {0};
	bool read = read_actor(actor, request, frames, error);

	actor->cycle = request->role->cycle;
	for (int i = 0; i < MAX_FRAMES; i++)
		bitmap_finish(&frames[i].bitmap);
	return read;
}

void actor_finish(struct actor *actor)
{
	for (int i = 0; i < actor->frame_count; i++) {
		image_release(actor->shapes[i]);
		image_release(actor->looks[i]);
	}
}
