#include "activities/sort/loose_layout.h"

/* Takes a strip for a label off the edge of `rest` that is nearest to a visitor. */
static struct rect take_label(struct rect *rest, enum rotation facing, int height, int gap)
{
	struct quarter_turn turn = turn_into(facing, *rest);
	struct rect upright = rect_of(size_rotate(rect_size(*rest), facing));
	struct rect label = rect_take_foot(&upright, height, gap);

	*rest = turn_rect(turn, upright);
	return turn_rect(turn, label);
}

static void place_bin(struct bin_art *bin, struct rect cell, const struct screen *screen)
{
	struct metrics metrics = metrics_of(screen);
	enum rotation near = screen_near_facing(screen);
	struct size size = {int_min(rect_width(cell), rect_height(cell) * 3 / 2),
			    int_min(rect_height(cell), rect_width(cell) * 5 / 4)};
	int gap = int_min(metrics.gap, size_shorter(size) / 16);
	struct rect area = rect_inset(rect_centred(size, cell), gap);
	struct rect rest = rect_inset(area, gap);
	int depth = size_rotate(rect_size(area), near).height;
	int label = int_min(metrics.name_band, depth / (screen->is_table ? 7 : 5));

	bin->area = bin->catchment = area;
	bin->labels[0] = take_label(&rest, near, label, gap / 2);
	if (screen->is_table)
		bin->labels[1] = take_label(&rest, facing_opposite(near), label, gap / 2);
	bin->token_row = rect_take_foot(&rest, int_max(rect_height(rest) * 3 / 10, 1), gap * 2 / 3);
	bin->face = rest;
}

static void place_bins(struct sort_art *art, struct rect band)
{
	struct grid_layout grid = grid_layout_fit(band, art->rules.bin_count, 0);

	for (int i = 0; i < art->rules.bin_count; i++)
		place_bin(&art->bins[i], grid_layout_cell(&grid, i), &art->screen);
}

/* The bins take more of the room while they would be too small, but leave a row for the items. */
static int depth_of_bins(const struct sort_art *art, struct size room)
{
	int least = metrics_of(&art->screen).large_control;
	struct size band = {room.width, 0};
	struct size cell = {0};

	for (int percent = 46; percent <= 70 && size_shorter(cell) < least; percent += 8) {
		band.height = room.height * percent / 100;
		cell = grid_layout_fit(rect_of(band), art->rules.bin_count, 0).cell;
	}
	return band.height;
}

static void lay_out_table(struct sort_art *art, struct rect room)
{
	enum rotation near = screen_near_facing(&art->screen);
	struct quarter_turn turn = turn_into(near, room);
	struct rect band = rect_of(size_rotate(rect_size(room), near));
	int tray = (rect_height(band) - depth_of_bins(art, rect_size(band))) / 2;
	/* The banner has the bars, so each side's wall label stands at an end of the bins. */
	int label = int_min(metrics_of(&art->screen).narrow_card, rect_width(band) / 6);
	struct rect trays[2];

	trays[0] = turn_rect(turn, rect_take_foot(&band, tray, 0));
	trays[1] = turn_rect(turn, rect_take_top(&band, tray, 0));
	band.x0 += label;
	band.x1 -= label;
	place_bins(art, turn_rect(turn, band));
	sort_art_fill_trays(art, trays, 2);
}

void loose_lay_out(struct sort_art *art, struct rect room)
{
	int verge = rect_width(room) / 32;

	if (art->screen.is_table) {
		lay_out_table(art, room);
		return;
	}
	room.x0 += verge;
	room.x1 -= verge;
	/* A child cannot reach the top of a tall screen. */
	room.y0 = int_max(room.y0, room.y1 - rect_width(room) * 8 / 7);
	place_bins(art, rect_take_foot(&room, depth_of_bins(art, rect_size(room)), 0));
	sort_art_fill_trays(art, &room, 1);
}
