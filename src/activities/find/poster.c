#include "activities/find/poster.h"

#include "ui/banner.h"
#include "ui/margins.h"

/* The picture's share of the poster's side. */
enum { PICTURE_PERCENT = 86 };

static struct footprint places_to_spare(const struct stage *stage, const struct footprint *wanted)
{
	struct size screen = stage->ui->screen.size;
	struct footprint spared = ui_claimed(stage->ui);
	struct rect middle = rect_centred(
		(struct size){screen.width * 7 / 10, screen.height * 3 / 5}, rect_of(screen));

	footprint_add(&spared, wanted);
	footprint_add_rect(&spared, screen,
			   stage->ui->theme.is_plain ? stage->picture
						     : rect_intersect(middle, stage->picture));
	if (stage->ui->screen.is_table)
		footprint_add_opposite(&spared);
	return spared;
}

static struct rect square_near(struct rect room, int side, struct rect banner)
{
	struct point wished = {rect_centre(banner).x - side / 2, banner.y0};

	side = int_min(side, size_shorter(rect_size(room)));
	return rect_at((struct point){int_clamp(wished.x, room.x0, room.x1 - side),
				      int_clamp(wished.y, room.y0, room.y1 - side)},
		       size_square(side));
}

/* A smaller poster counts as further away, and so does one that lies on the scene. */
static double remoteness(struct rect area, int side, struct rect banner, struct rect picture)
{
	return point_distance(rect_centre(area), rect_centre(banner)) +
	       8.0 * (side - rect_width(area)) +
	       4.0 * (double)rect_area(rect_intersect(area, picture)) / side;
}

/* Empty if there is no room. */
static struct rect find_place(const struct stage *stage, int side, const struct footprint *wanted,
			      struct rect banner)
{
	const struct ui *ui = stage->ui;
	struct stage_side near = stage_near_side(stage);
	struct footprint spared = places_to_spare(stage, wanted);
	struct rect room = rect_inset(near.room, ui->metrics.gap);
	struct size least =
		size_square(int_max(side * 3 / 5, banner_place_side(&ui->screen) * 5 / 4));
	struct rect best = {0};

	if (ui->screen.is_table)
		room.y0 = near.size.height / 2;

	struct clearings clearings = footprint_clearings(&spared, ui->screen.size,
							 turn_rect(near.to_screen, room), least);

	for (int i = 0; i < clearings.count; i++) {
		struct rect area =
			square_near(turn_rect(near.from_screen, clearings.all[i]), side, banner);

		if (!i || remoteness(area, side, banner, near.picture) <
				  remoteness(best, side, banner, near.picture))
			best = area;
	}
	return best;
}

static struct bitmap draw_frame(const struct ui *ui, int side)
{
	struct bitmap frame = bitmap_create(size_square(side));
	int line = ui->theme.is_plain ? ui->metrics.thin_line : ui->metrics.bold_line;

	shape_rounded(&frame, rect_of(frame.size), ui->metrics.large_radius, ui->theme.panel);
	shape_outline(&frame, rect_of(frame.size), ui->metrics.large_radius, line,
		      ui->theme.accent);
	return frame;
}

struct wanted_poster wanted_poster_show(struct stage *stage, const struct find_art *art,
					const struct footprint *wanted, struct rect banner)
{
	int full = art->large_side * 100 / PICTURE_PERCENT;
	struct rect area = full ? find_place(stage, full, wanted, banner) : (struct rect){0};
	int side = rect_width(area);

	if (rect_is_empty(area))
		return (struct wanted_poster){0};

	struct panel *panel = stage_add_panel(stage, Z_CARD);

	panel_face_both_sides(panel);
	panel_claim(panel, area);
	layer_add_sprite(
		panel_layer(panel),
		KEPT_IMAGE(stage->ui, draw_frame(stage->ui, side), "wanted poster %d", side),
		rect_origin(area));
	return (struct wanted_poster){
		.layer = panel_layer(panel), .area = area, .scale = (double)side / full};
}

void wanted_poster_set(struct wanted_poster *poster, struct image *picture)
{
	if (!poster->layer)
		return;
	layer_set_visible(poster->layer, picture != NULL);
	g_clear_pointer(&poster->picture, sprite_destroy);
	if (!picture)
		return;
	poster->picture = layer_add_sprite(poster->layer, picture, (struct point){0});
	sprite_centre(poster->picture, rect_centre(poster->area));
	sprite_set_pose(poster->picture, sprite_centred_pose(poster->picture, poster->scale, 0));
}
