#include "activities/places/marker_look.h"

#include "ui/halo.h"

static const uint32_t white = 0xffffffff, near_black = 0xff1a1a1a, shade = 0xa0000000;

static void add_disc(struct bitmap *bitmap, int inset, uint32_t colour)
{
	struct rect area = rect_inset(rect_of(bitmap->size), inset);

	shape_rounded(bitmap, area, rect_width(area) / 2, colour);
}

static void add_ring(struct bitmap *bitmap, int inset, int line)
{
	struct rect area = rect_inset(rect_of(bitmap->size), inset);
	int edge = int_max(line / 2, 1);

	shape_outline(bitmap, area, rect_width(area) / 2, line + 2 * edge, shade);
	shape_outline(bitmap, rect_inset(area, edge), rect_width(area) / 2 - edge, line, white);
}

/* A pale accent would be lost inside the white rim of a plain marker. */
static uint32_t core_colour(const struct theme *theme)
{
	return theme->is_plain && colour_contrast(theme->accent, white) < 3 ? near_black
									    : theme->accent;
}

static void add_face(const struct ui *ui, struct bitmap *bitmap, int inset, bool has_plus)
{
	int side = bitmap->size.width - 2 * inset;
	int edge = int_max(side / 11, 2);
	uint32_t core = core_colour(&ui->theme);

	add_disc(bitmap, inset, near_black);
	add_disc(bitmap, inset + edge, white);
	add_disc(bitmap, inset + edge + int_max(side / 14, 2), core);
	if (has_plus)
		shape_icon(bitmap, rect_inset(rect_of(bitmap->size), inset + side * 2 / 7),
			   ICON_PLUS, core == ui->theme.accent ? ui->theme.on_accent : white);
}

enum marker_part { PART_FACE, PART_PLAIN_FACE, PART_RING, PART_LIT, PART_HINT };

/* `side` is that of the marker. A ring stands clear of it. */
static struct bitmap draw_part(const struct ui *ui, enum marker_part part, int side)
{
	int line = int_max(side / 14, 2);
	int margin = part >= PART_RING ? side / 6 + 2 * line : 0;
	struct bitmap bitmap = bitmap_create(size_square(side + 2 * margin));

	if (part >= PART_RING)
		add_ring(&bitmap, 0, line);
	if (part == PART_LIT) {
		add_face(ui, &bitmap, margin, false);
		add_disc(&bitmap, margin + side * 2 / 5, white);
	} else if (part == PART_HINT) {
		add_face(ui, &bitmap, margin + side / 4, false);
	} else if (part != PART_RING) {
		add_face(ui, &bitmap, 0, part == PART_FACE);
	}
	return bitmap;
}

static struct image *part_image(struct stage *stage, enum marker_part part, int side)
{
	return stage_hold_image(stage, KEPT_IMAGE(stage->ui, draw_part(stage->ui, part, side),
						  "marker %d %d", part, side));
}

struct marker_look marker_look_create(struct stage *stage)
{
	const struct ui *ui = stage->ui;
	struct halo_style glow = halo_glow_style(&ui->screen, &ui->theme);
	int full = int_max(ui->metrics.control * 5 / 8, 18);
	struct marker_look look = {.sides = {[MARKER_DOT] = int_max(full * 2 / 5, 12),
					     [MARKER_SMALL] = full * 2 / 3,
					     [MARKER_FULL] = full},
				   .lit = part_image(stage, PART_LIT, full),
				   .hint = part_image(stage, PART_HINT, full),
				   .lit_outline = {.line = glow.line * 0.6,
						   .spread = glow.spread * 0.6,
						   .line_colour = glow.line_colour,
						   .spread_colour = glow.spread_colour},
				   .hinted_outline = {.line = glow.line * 0.4,
						      .spread = glow.line * 0.4 + 4,
						      .line_colour = white,
						      .spread_colour = near_black}};

	if (ui->theme.is_plain)
		look.lit_outline = (struct stroke_style){.line = glow.line * 0.5,
							 .spread = glow.line * 0.5 + 5,
							 .line_colour = white,
							 .spread_colour = near_black};
	for (int i = 0; i < MARKER_SIZES; i++) {
		look.faces[i] = part_image(stage, i == MARKER_DOT ? PART_PLAIN_FACE : PART_FACE,
					   look.sides[i]);
		look.rings[i] = part_image(stage, PART_RING, look.sides[i]);
	}
	return look;
}
