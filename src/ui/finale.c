#include "ui/finale.h"

enum { PAUSE_MS = 500, RISE_MS = 300, LINES = 3 };

struct finale {
	const struct stage *stage;
	struct panel *panel;
	struct callouts *callouts;
	struct sprite *medal;
	struct rect area;
	moment start;
};

/* A star, and beneath it whichever of the lines are given. */
static struct bitmap draw_medal(const struct ui *ui, const char *const words[LINES],
				struct size room)
{
	static const enum text_role roles[LINES] = {TEXT_DISPLAY, TEXT_BODY, TEXT_SMALL};
	int pad = int_min(ui->metrics.near, room.height / 12);
	int star = 2 * pad;
	struct size line_room = {room.width - 4 * pad, (room.height - 2 * pad - star) / LINES};
	struct size size = {star, star + pad * 3 / 2};
	struct bitmap lines[LINES] = {0};

	for (int i = 0; i < LINES && words[i]; i++) {
		struct text text = {.words = words[i],
				    .role = roles[i],
				    .colour = ui->theme.on_accent,
				    .across = ALIGN_CENTRE};

		lines[i] = ui_render_text(ui, &text, line_room);
		size.width = int_max(size.width, lines[i].size.width + 3 * pad);
		size.height += lines[i].size.height;
	}

	struct bitmap medal = bitmap_create(size);
	int y = star + pad / 2;

	shape_rounded(&medal, rect_of(size), pad, ui->theme.accent);
	shape_outline(&medal, rect_of(size), pad, int_max(pad / 8, 1), ui->theme.panel);
	shape_icon(&medal,
		   rect_at((struct point){(size.width - star) / 2, pad / 2},
			   (struct size){star, star}),
		   ICON_STAR, ui->theme.on_accent);
	for (int i = 0; i < LINES; i++) {
		bitmap_draw(&medal, &lines[i],
			    (struct point){(size.width - lines[i].size.width) / 2, y}, 255);
		y += lines[i].size.height;
		bitmap_finish(&lines[i]);
	}
	return medal;
}

static struct image *medal_image(const struct ui *ui, const char *const words[LINES],
				 struct size room)
{
	g_autofree char *key = g_strdup_printf("medal %dx%d %s\n%s", room.width, room.height,
					       words[1], words[2] ? words[2] : "");
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	struct bitmap medal = draw_medal(ui, words, room);

	return ui_keep_image(ui, key, &medal);
}

static void add_card(struct finale *finale, const struct finale_spec *spec)
{
	const struct ui *ui = finale->stage->ui;
	struct rect room = rect_inset(finale->stage->room, ui->metrics.margin);
	struct obstacles obstacles = {.rather_not = spec->avoid};
	const char *words[LINES] = {ui_label(ui, "well-done"), ui_label(ui, spec->praise),
				    spec->credit};
	struct size largest = {int_min(rect_width(room), ui->metrics.wide_card),
			       rect_height(room) * 3 / 5};
	struct image *medal = medal_image(ui, words, largest);
	struct size size = image_size(medal);

	room.y0 = int_clamp(spec->top, room.y0, room.y1 - size.height);
	finale->area = obstacles_place(&obstacles, ui->screen.size, room, size, spec->near);
	finale->medal =
		layer_add_sprite(panel_layer(finale->panel), medal, rect_origin(finale->area));
}

/* Low down, where everyone can reach it and no tap that was meant for the game will land. */
static void add_button(struct finale *finale, const struct finale_spec *spec)
{
	const struct stage *stage = finale->stage;
	const struct metrics *metrics = &stage->ui->metrics;
	struct button_spec button = {.look = BUTTON_PRIMARY,
				     .icon = ICON_AGAIN,
				     .name = "play-again",
				     .label = ui_label(stage->ui, "play-again"),
				     .pressed = spec->again,
				     .data = spec->data};
	struct rect row = stage->bar;

	if (rect_width(row) < metrics->control)
		row = (struct rect){stage->room.x0, stage->room.y1 - metrics->control,
				    stage->room.x1, stage->room.y1};

	struct size size = {int_min(ui_button_width(stage->ui, &button), rect_width(row)),
			    metrics->control};

	panel_add_button(finale->panel, rect_centred(size, row), &button);
}

static void finale_step(void *data, moment now)
{
	struct finale *finale = data;

	layer_set_visible(panel_layer(finale->panel),
			  ui_is_due(finale->stage->ui, finale->start, now));
	sprite_set_visible(finale->medal, !callouts_overlap(finale->callouts, finale->area));
}

void finale_show(struct stage *stage, const struct finale_spec *spec, struct callouts *callouts,
		 bool rises, moment now)
{
	const struct ui *ui = stage->ui;
	struct finale *finale = stage_allocate(stage, 1, sizeof *finale);

	*finale = (struct finale){.stage = stage,
				  .panel = stage_add_panel(stage, Z_KIOSK - 1),
				  .callouts = callouts,
				  .start = rises ? now + millis(PAUSE_MS) : 0};

	struct layer *layer = panel_layer(finale->panel);
	struct timing rise = ui_timing(ui, finale->start, rises ? RISE_MS : 0, EASE_OUT);

	add_card(finale, spec);
	add_button(finale, spec);
	callouts_reserve(callouts, finale->area, now);
	layer_set_opacity(layer, 0);
	layer_move(layer, (struct point){0, ui->metrics.margin});
	layer_fade(ui, layer, 255, rise);
	layer_glide(ui, layer, (struct point){0}, rise);
	layer_animate(ui, layer, finale_step, finale, NULL);
}
