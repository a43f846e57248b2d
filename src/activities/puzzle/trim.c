#include "activities/puzzle/trim.h"

#include <stdio.h>

#define BLACK 0xff000000u
#define WHITE 0xffffffffu

/* Dark in any theme: a grey gap would pass for a tile. */
static uint32_t well_colour(const struct ui *ui)
{
	bool is_light = colour_contrast(ui->theme.background, BLACK) > 3;

	return colour_mix(ui->theme.background, BLACK, is_light ? 215 : 130);
}

static int shorter_side(struct size size)
{
	return int_min(size.width, size.height);
}

/* Half the width of the line between two tiles. */
static int seam_of(struct size tile)
{
	return shorter_side(tile) < 8 ? 0 : int_clamp(shorter_side(tile) / 110, 1, 4);
}

/* Four discs and two bars: a bitmap of the tray's size would double the puzzle's memory. */
static void add_rounded(const struct ui *ui, struct layer *layer, struct rect area, int radius,
			uint32_t colour)
{
	int side = 2 * radius;
	struct bitmap bitmap = bitmap_create((struct size){side, side});

	shape_rounded(&bitmap, rect_of(bitmap.size), radius, colour);

	struct image *disc = image_create(&bitmap, ui->screen.rotation);

	for (int corner = 0; corner < 4; corner++)
		layer_add_sprite(layer, disc,
				 (struct point){corner % 2 ? area.x1 - side : area.x0,
						corner / 2 ? area.y1 - side : area.y0});
	image_release(disc);
	layer_add_solid(layer, (struct rect){area.x0 + radius, area.y0, area.x1 - radius, area.y1},
			colour);
	layer_add_solid(layer, (struct rect){area.x0, area.y0 + radius, area.x1, area.y1 - radius},
			colour);
}

void trim_add_tray(const struct ui *ui, struct layer *layer, struct rect picture, int rim)
{
	int inner = int_max(rim / 3, 1);

	add_rounded(ui, layer, rect_inset(picture, -rim), rim, ui->theme.raised);
	add_rounded(ui, layer, rect_inset(picture, -inner), inner, well_colour(ui));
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

struct image *trim_edging(const struct ui *ui, struct size tile, enum edging edging)
{
	struct bitmap bitmap = bitmap_create(tile);
	struct rect face = rect_inset(rect_of(tile), seam_of(tile));
	int radius = shorter_side(tile) / 20;
	/* A marked tile must not be mistaken for the focus, which is a thin ring in the same
	 * colour. */
	int bold = int_max(shorter_side(tile) / (edging == EDGING_MARKED ? 14 : 36), 2);

	if (edging == EDGING_PLAIN) {
		shape_outline(&bitmap, face, radius, seam_of(tile), WHITE);
		light_bevel(&bitmap);
	} else {
		shape_outline(&bitmap, face, radius, bold + seam_of(tile), pixel_scale(BLACK, 90));
		shape_outline(&bitmap, face, radius, bold,
			      edging == EDGING_MARKED ? ui->theme.accent : ui->theme.panel);
	}
	/* A ring whose inner edge is the face, and whose outer edge is off the bitmap. */
	int beyond = radius + 2 * seam_of(tile) + 1;

	shape_outline(&bitmap, rect_inset(face, -beyond), radius + beyond, beyond, well_colour(ui));
	return image_create(&bitmap, ui->screen.rotation);
}

struct image *trim_number(const struct ui *ui, struct size tile, int number)
{
	int side = shorter_side(tile);
	int least = ui->metrics.control * (ui->large_text ? 5 : 4) / 8;
	int height = int_max(side / (ui->large_text ? 5 : 6), int_min(least, side * 3 / 10 + 4));
	int inset = seam_of(tile) + side / 24;
	char digits[12];

	snprintf(digits, sizeof digits, "%d", number);

	struct lettering lettering = {.language = "en", .bold = true, .capital = height * 0.5};
	struct passage figure = passage_create(ui->fonts, digits, &lettering, 4 * height);
	struct size plate = {int_max(height, figure.width + height / 4), height};
	struct rect area = rect_at((struct point){inset, inset}, plate);
	struct bitmap bitmap = bitmap_create((struct size){area.x1 + 1, area.y1 + 1});

	shape_rounded(&bitmap, rect_inset(area, -1), height / 2 + 1, pixel_scale(BLACK, 70));
	shape_rounded(&bitmap, area, height / 2, ui->theme.panel);
	passage_draw(&figure, 0, &bitmap, rect_centred(passage_size(&figure), area), ALIGN_CENTRE,
		     ui->theme.on_panel);
	passage_finish(&figure);
	return image_create(&bitmap, ui->screen.rotation);
}

struct image *trim_pointer(const struct ui *ui, struct size tile, enum icon icon,
			   enum rotation turn)
{
	int side = int_clamp(shorter_side(tile) / 2, 4, ui->metrics.control * 3 / 2);
	int blur = side / 8 + 1;
	struct bitmap bitmap = bitmap_create((struct size){side + 2 * blur, side + 2 * blur});
	struct rect disc = rect_inset(rect_of(bitmap.size), blur);

	shape_shadow(&bitmap, disc, side / 2, blur, pixel_scale(BLACK, 140));
	shape_rounded(&bitmap, disc, side / 2, ui->theme.accent);
	shape_icon(&bitmap, rect_inset(disc, side / 6), icon, ui->theme.on_accent);

	struct bitmap turned = bitmap_rotate(&bitmap, turn);

	bitmap_finish(&bitmap);
	return image_create(&turned, ui->screen.rotation);
}
