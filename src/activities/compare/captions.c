#include "activities/compare/captions.h"

struct caption_plan {
	char *heading; /* the caller's to free */
	struct text texts[2];
	struct size sizes[2];
};

static char *heading_of(const struct ui *ui, const struct object *object)
{
	const char *title = ui_text(ui, object->settings, "title");
	const char *date = ui_text(ui, object->settings, "date");

	if (title && date)
		return g_strdup_printf("%s · %s", date, title);
	return g_strdup(title ? title : date ? date : object->name);
}

static struct caption_plan plan(const struct ui *ui, const struct captioned *pair, int side,
				struct size room)
{
	const struct object *object = pair->objects[side];
	const char *credit = ui_text(ui, object->settings, "credit");
	struct caption_plan caption = {.heading = heading_of(ui, object)};
	enum align across = side ? ALIGN_END : ALIGN_START;

	caption.texts[0] = (struct text){.words = caption.heading,
					 .role = TEXT_BUTTON,
					 .colour = ui->theme.on_background,
					 .across = across};
	caption.texts[1] = (struct text){.words = credit ? credit : pair->credit,
					 .role = TEXT_SMALL,
					 .colour = ui->theme.on_background_muted,
					 .across = across};
	if (caption.texts[1].words)
		caption.sizes[1] = ui_measure_text(ui, &caption.texts[1],
						   (struct size){room.width, room.height / 2});
	room.height -= caption.sizes[1].height;
	caption.sizes[0] = ui_measure_text(ui, &caption.texts[0], room);
	return caption;
}

static struct rect half_of(const struct ui *ui, struct rect strip, int side)
{
	struct grid_layout halves = grid_layout_fill(strip, 2, 1, ui->metrics.gap);

	halves.mirrored = ui->right_to_left;
	return grid_layout_cell(&halves, side);
}

int captions_height(const struct ui *ui, const struct captioned *pair, struct size strip)
{
	int height = 0;

	for (int side = 0; side < 2; side++) {
		struct caption_plan caption =
			plan(ui, pair, side, rect_size(half_of(ui, rect_of(strip), side)));

		height = int_max(height, caption.sizes[0].height + caption.sizes[1].height);
		g_free(caption.heading);
	}
	return height;
}

void captions_add(struct panel *panel, const struct ui *ui, const struct captioned *pair,
		  struct rect strip, struct rect areas[2])
{
	for (int side = 0; side < 2; side++) {
		struct rect rest = half_of(ui, strip, side);
		struct caption_plan caption = plan(ui, pair, side, rect_size(rest));
		struct row_layout row = {.rest = rest, .mirrored = side != ui->right_to_left};
		int width = int_max(caption.sizes[0].width, caption.sizes[1].width);

		areas[side] = row_layout_take_start(&row, int_max(width, ui->metrics.control));
		areas[side].y1 =
			rest.y0 + int_max(caption.sizes[0].height + caption.sizes[1].height,
					  ui->metrics.badge);
		for (int i = 0; i < 2 && caption.texts[i].words; i++)
			panel_add_text(panel, rect_take_top(&rest, caption.sizes[i].height, 0),
				       &caption.texts[i]);
		g_free(caption.heading);
	}
}
