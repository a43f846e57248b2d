#include "activities/puzzle/tile_art.h"

#define BLACK 0xff000000u
#define WHITE 0xffffffffu

/* Dark in any theme: a grey gap would pass for a tile. */
static uint32_t well_colour(const struct ui *ui)
{
	bool is_light = colour_contrast(ui->theme.background, BLACK) > 3;

	return colour_mix(ui->theme.background, BLACK, is_light ? 215 : 130);
}

/* Half the width of the line between two tiles. */
static int seam_of(struct size tile)
{
	return size_shorter(tile) < 8 ? 0 : int_clamp(size_shorter(tile) / 110, 1, 4);
}

/* Four discs and two bars: a bitmap of the tray's size would double the puzzle's memory. */
static void add_rounded(struct stage *stage, struct layer *layer, struct rect area, int radius,
			uint32_t colour)
{
	int side = 2 * radius;
	struct bitmap bitmap = bitmap_create((struct size){side, side});

	shape_rounded(&bitmap, rect_of(bitmap.size), radius, colour);

	struct image *disc = stage_add_image(stage, bitmap);

	for (int corner = 0; corner < 4; corner++)
		layer_add_sprite(layer, disc,
				 (struct point){corner % 2 ? area.x1 - side : area.x0,
						corner / 2 ? area.y1 - side : area.y0});
	layer_add_solid(layer, (struct rect){area.x0 + radius, area.y0, area.x1 - radius, area.y1},
			colour);
	layer_add_solid(layer, (struct rect){area.x0, area.y0 + radius, area.x1, area.y1 - radius},
			colour);
}

struct layer *tile_art_add_tray(struct stage *stage, struct rect picture, int rim)
{
	struct layer *layer = stage_add_layer(stage, Z_GAME);
	int inner = int_max(rim / 3, 1);

	if (stage->ui->theme.is_plain) {
		layer_add_solid(layer, rect_inset(picture, -inner), well_colour(stage->ui));
		return layer;
	}
	add_rounded(stage, layer, rect_inset(picture, -rim), rim, stage->ui->theme.raised);
	add_rounded(stage, layer, rect_inset(picture, -inner), inner, well_colour(stage->ui));
	return layer;
}

/* Recolours a white outline as if it were lit from above. */
static void light_bevel(struct bitmap *bitmap)
{
	for (int y = 0; y < bitmap->size.height; y++) {
		int light = 90 - 180 * y / bitmap->size.height;
		uint32_t colour = light > 0 ? pixel_scale(WHITE, (uint32_t)light)
					    : pixel_scale(BLACK, (uint32_t)-light);
		uint32_t *row = bitmap_row(bitmap, y);

		for (int x = 0; x < bitmap->size.width; x++)
			if (row[x])
				row[x] = pixel_scale(colour, pixel_alpha(row[x]));
	}
}

struct bitmap tile_art_edging(const struct ui *ui, struct size tile, enum tile_edge edging)
{
	struct bitmap bitmap = bitmap_create(tile);
	struct rect face = rect_inset(rect_of(tile), seam_of(tile));
	int radius = ui->theme.is_plain ? 0 : size_shorter(tile) / 20;
	/* A marked tile must not be mistaken for the focus, which is a thin ring in the same
	 * colour. */
	int bold = int_max(size_shorter(tile) / (edging == EDGE_MARKED ? 14 : 36), 2);

	if (edging == EDGE_PLAIN) {
		shape_outline(&bitmap, face, radius, seam_of(tile), WHITE);
		light_bevel(&bitmap);
	} else {
		shape_outline(&bitmap, face, radius, bold + seam_of(tile), pixel_scale(BLACK, 90));
		shape_outline(&bitmap, face, radius, bold,
			      edging == EDGE_MARKED ? ui->theme.accent : ui->theme.panel);
	}
	/* A ring whose inner edge is the face, and whose outer edge is off the bitmap. */
	int beyond = radius + 2 * seam_of(tile) + 1;

	shape_outline(&bitmap, rect_inset(face, -beyond), radius + beyond, beyond, well_colour(ui));
	return bitmap;
}

struct bitmap tile_art_number(const struct ui *ui, struct size tile, int number)
{
	int side = size_shorter(tile);
	int least = ui->metrics.control * (ui->large_text ? 5 : 4) / 8;
	int height = int_max(side / (ui->large_text ? 5 : 6), int_min(least, side * 3 / 10 + 4));
	int inset = seam_of(tile) + side / 24;
	char digits[12];

	g_snprintf(digits, sizeof digits, "%d", number);

	struct font_spec style = {.language = "en", .bold = true, .capital = height * 0.5};
	struct passage figure = passage_create(ui->fonts, digits, &style, 4 * height);
	struct size plate = {int_max(height, figure.width + height / 4), height};
	struct rect area = rect_at((struct point){inset, inset}, plate);
	struct bitmap bitmap = bitmap_create((struct size){area.x1 + 1, area.y1 + 1});

	shape_rounded(&bitmap, rect_inset(area, -1), height / 2 + 1, pixel_scale(BLACK, 70));
	shape_rounded(&bitmap, area, height / 2, ui->theme.panel);
	passage_draw(&figure, 0, &bitmap, rect_centred(passage_size(&figure), area), ALIGN_CENTRE,
		     ui->theme.on_panel);
	passage_finish(&figure);
	return bitmap;
}

struct bitmap tile_art_pointer(const struct ui *ui, struct size tile, enum icon icon,
			       enum rotation turn)
{
	int side = int_clamp(size_shorter(tile) / 2, 4, ui->metrics.large_control);
	int blur = side / 8 + 1;
	struct bitmap bitmap = bitmap_create((struct size){side + 2 * blur, side + 2 * blur});
	struct rect disc = rect_inset(rect_of(bitmap.size), blur);

	shape_shadow(&bitmap, disc, side / 2, blur, pixel_scale(BLACK, 140));
	shape_rounded(&bitmap, disc, side / 2, ui->theme.accent);
	shape_icon(&bitmap, rect_inset(disc, side / 6), icon, ui->theme.on_accent);

	struct bitmap turned = bitmap_rotate(&bitmap, turn);

	bitmap_finish(&bitmap);
	return turned;
}

struct bitmap tile_art_cross(const struct ui *ui, struct size tile)
{
	return badge_render(int_clamp(size_shorter(tile) / 3, 4, ui->metrics.control), ICON_CLOSE,
			    ui->theme.panel, ui->theme.on_panel);
}
