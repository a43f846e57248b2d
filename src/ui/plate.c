/* Plates of any size from nine small pieces, so that a card costs no pixels of its own. */
#include "ui/widget.h"

enum { EDGE_LENGTH = 128, ABOVE_ANY_SHADOW = 128 };

static int fine_line(const struct ui *ui)
{
	return divide_up(ui->metrics.hairline, 2);
}

/* On a pale ground, a little shadow goes a long way. */
static uint32_t shadow_under(const struct theme *theme, uint32_t colour)
{
	uint32_t full = theme->is_pale ? 0x34000000 : 0x58000000;

	return theme->is_plain ? 0 : pixel_scale(full, pixel_alpha(colour));
}

/* Fainter than a control's edge, so that a plate does not look like a button. */
static uint32_t plate_edge(const struct theme *theme, uint32_t colour)
{
	return pixel_scale(colour_mix(colour | 0xff000000, theme->rule, theme->is_plain ? 150 : 60),
			   pixel_alpha(colour));
}

static struct bitmap raised_shape(const struct ui *ui, struct size size, int radius, int reach,
				  uint32_t colour)
{
	const struct theme *theme = &ui->theme;
	struct bitmap bitmap =
		bitmap_create((struct size){size.width + 2 * reach, size.height + 2 * reach});
	struct rect area = rect_inset(rect_of(bitmap.size), reach);
	int drop = reach / 3;

	if (!theme->is_plain)
		shape_shadow(&bitmap, rect_shift(area, (struct point){0, drop}), radius,
			     reach - drop, shadow_under(theme, colour));
	shape_rounded(&bitmap, area, radius, colour);
	if (theme->is_plain || (theme->is_pale && colour == theme->panel))
		shape_outline(&bitmap, area, radius, fine_line(ui), plate_edge(theme, colour));
	return bitmap;
}

struct bitmap ui_raised_shape(const struct ui *ui, struct size size, int radius, uint32_t colour)
{
	bool is_disc = size.width == size.height && radius >= size.width / 2;

	return raised_shape(ui, size, ui->theme.is_plain && !is_disc ? 0 : radius,
			    ui->metrics.shadow, colour);
}

void ui_add_rim(const struct ui *ui, struct bitmap *bitmap, struct rect area, int radius,
		uint32_t ink)
{
	if (ui->theme.is_plain)
		shape_outline(bitmap, area, radius, fine_line(ui), ui->theme.rule);
	else
		shape_outline(bitmap, area, radius, ui->metrics.hairline, pixel_scale(ink, 36));
}

struct plate {
	uint32_t colour;
	int radius, reach;
	int corner; /* the side of a corner piece, with its shadow */
};

/* One row or column, repeated so that the compositor gets long runs. */
static struct bitmap stretch(const struct bitmap *model, struct rect part, struct size size)
{
	struct bitmap piece = bitmap_create(size);

	for (int y = 0; y < size.height; y++) {
		const uint32_t *from = bitmap_row(model, int_min(part.y0 + y, part.y1 - 1));
		uint32_t *to = bitmap_row(&piece, y);

		for (int x = 0; x < size.width; x++)
			to[x] = from[int_min(part.x0 + x, part.x1 - 1)];
	}
	return piece;
}

/* `model` is the smallest plate, with one pixel between its corners; it is drawn when needed. */
static struct image *plate_piece(const struct ui *ui, const struct plate *plate, struct point cell,
				 struct bitmap *model)
{
	char key[64];

	g_snprintf(key, sizeof key, "plate %x %d %d %d %d", plate->colour, plate->radius,
		   plate->reach, cell.x, cell.y);

	struct image *image = ui_kept_image(ui, key);
	const int cuts[] = {0, plate->corner, plate->corner + 1, 2 * plate->corner + 1};
	const int lengths[] = {plate->corner, EDGE_LENGTH, plate->corner};
	int side = cuts[3] - 2 * plate->reach;

	if (image)
		return image;
	if (!model->pixels)
		*model = raised_shape(ui, (struct size){side, side}, plate->radius, plate->reach,
				      plate->colour);

	struct bitmap piece = stretch(
		model,
		(struct rect){cuts[cell.x], cuts[cell.y], cuts[cell.x + 1], cuts[cell.y + 1]},
		(struct size){lengths[cell.x], lengths[cell.y]});

	return ui_keep_image(ui, key, &piece);
}

void panel_add_plate_as(struct panel *panel, struct rect area, uint32_t colour,
			enum touch_role role)
{
	const struct ui *ui = panel->ui;
	int half = int_min(rect_width(area), rect_height(area)) / 2;

	if (half <= 0)
		return;

	int reach = int_min(2 * ui->metrics.shadow, half);
	int drop = reach / 3;
	int radius = int_min(ui->metrics.radius, half - drop);
	struct plate plate = {.colour = colour,
			      .radius = radius,
			      .reach = reach,
			      .corner = reach + int_max(radius, reach - drop) + drop};
	struct rect outer = rect_inset(area, -reach);
	struct rect inner = rect_inset(outer, plate.corner);
	const int xs[] = {outer.x0, inner.x0, inner.x1, outer.x1};
	const int ys[] = {outer.y0, inner.y0, inner.y1, outer.y1};
	uint32_t middle = pixel_over(colour, shadow_under(&ui->theme, colour));
	struct bitmap model = {0};

	for (int i = 0; i < 9; i++) {
		struct point cell = {i % 3, i / 3};
		struct rect part = {xs[cell.x], ys[cell.y], xs[cell.x + 1], ys[cell.y + 1]};
		struct sprite *sprite;

		if (rect_is_empty(part))
			continue;
		if (i == 4) {
			sprite = layer_add_solid(panel->layer, part, middle);
		} else {
			sprite = layer_add_sprite(panel->layer,
						  plate_piece(ui, &plate, cell, &model),
						  rect_origin(part));
			sprite_set_wrap(sprite, i % 2);
			sprite_set_source(sprite, rect_of(rect_size(part)));
		}
		sprite_set_touch(sprite, role);
		sprite_set_threshold(sprite, (int)pixel_alpha(middle) * ABOVE_ANY_SHADOW / 255);
	}
	bitmap_finish(&model);
}

void panel_add_plate(struct panel *panel, struct rect area, uint32_t colour)
{
	panel_add_plate_as(panel, area, colour, TOUCH_BLOCKS);
}
