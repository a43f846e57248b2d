#include "ui/finale.h"

#include "base/memory.h"
#include "ui/hotspot.h"
#include "ui/margins.h"
#include "ui/medal.h"
#include "ui/wall_label.h"
#include "ui/widget.h"

enum { PAUSE_MS = 500, RISE_MS = 300, COMFORTABLE_PERCENT = 80, SIDES = 2 };

struct finale {
	struct stage *stage;
	struct callouts *callouts;
	struct panel *medal;
	struct panel *buttons[SIDES]; /* the second is NULL, except at a table */
	struct rect area;             /* of the medal, on the screen */
	moment start;
	bool is_closed;
};

struct medal_place {
	struct medal_plan plan;
	struct rect room; /* on the screen */
};

static struct medal_plan plan_in(const struct finale *finale, const struct finale_spec *spec,
				 struct size room)
{
	const struct ui *ui = finale->stage->ui;
	const char *words[MEDAL_LINES] = {[MEDAL_CHEER] = ui_label(ui, "well-done"),
					  [MEDAL_PRAISE] = ui_label(ui, spec->praise),
					  [MEDAL_CREDIT] =
						  finale->stage->wall_label ? NULL : spec->credit};

	room.width = int_min(room.width, ui->metrics.wide_card);
	return medal_plan_in(ui, words, room);
}

/* Of each margin, only the largest clearing is tried, since this runs on the loop. */
static bool find_margin(const struct finale *finale, const struct finale_spec *spec,
			enum rotation facing, const struct footprint *taken,
			struct medal_place *place)
{
	const struct ui *ui = finale->stage->ui;
	struct stage_side side = stage_seen_from(finale->stage, facing);
	struct margins margins = margins_around(ui, side.picture, margins_room(ui, side.room));
	struct size least = {ui->metrics.thumbnail, ui->metrics.control};
	struct medal_place best = {0};

	/* That one is across the table. */
	if (ui->screen.is_table)
		margins.all[MARGIN_ABOVE] = (struct rect){0};
	for (int i = 0; i < MARGIN_COUNT && !rect_is_empty(finale->stage->picture); i++) {
		struct clearings clearings = footprint_clearings(
			taken, ui->screen.size, turn_rect(side.to_screen, margins.all[i]),
			size_rotate(least, facing));
		struct rect room = clearings.all[0];

		if (!clearings.count || rect_area(room) <= rect_area(best.room))
			continue;

		struct medal_plan plan =
			plan_in(finale, spec, size_rotate(rect_size(room), facing));

		if (plan.percent >= COMFORTABLE_PERCENT)
			best = (struct medal_place){.plan = plan, .room = room};
	}
	*place = best;
	return !rect_is_empty(best.room);
}

static void on_close(void *data, int tag G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	((struct finale *)data)->is_closed = true;
}

static void add_medal(struct finale *finale, const struct finale_spec *spec, enum rotation facing)
{
	struct stage *stage = finale->stage;
	const struct ui *ui = stage->ui;
	struct obstacles obstacles = {.never = ui_claimed(ui),
				      .rather_not = spec->avoid,
				      .if_convenient = callouts_footprint(finale->callouts),
				      .picture = stage->picture};
	struct footprint taken = obstacles.never;
	struct medal_place place;

	footprint_add(&taken, &spec->avoid);
	if (!find_margin(finale, spec, facing, &taken, &place)) {
		struct rect room = rect_inset(stage->room, ui->metrics.margin);
		struct size size = size_rotate(rect_size(room), facing);

		size.height = size.height * 3 / 5;
		place.plan = plan_in(finale, spec, size);
		room.y0 = int_clamp(spec->top, room.y0,
				    room.y1 - size_rotate(place.plan.size, facing).height);
		place.room = room;
	}
	finale->area = obstacles_place(&obstacles, ui->screen.size, place.room,
				       size_rotate(place.plan.size, facing), spec->near);
	finale->medal = stage_add_panel(stage, Z_KIOSK - 1);
	panel_face(finale->medal, facing);

	struct rect area = turn_rect(stage_seen_from(stage, facing).from_screen, finale->area);

	panel_add_medal(finale->medal, rect_origin(area), &place.plan);
	panel_add_close(finale->medal, area, place.plan.ink,
			(struct button_spec){.pressed = on_close, .data = finale});
}

/* As near to the bar's middle as it can be. Empty if no part of the bar is free. */
static struct rect place_in_bar(const struct ui *ui, const struct stage_side *side,
				const struct footprint *taken, struct size size)
{
	struct clearings clearings =
		footprint_clearings(taken, ui->screen.size, turn_rect(side->to_screen, side->bar),
				    size_rotate(size, side->facing));
	struct rect free = turn_rect(side->from_screen, clearings.all[0]);
	struct point at = rect_origin(rect_centred(size, side->bar));

	if (!clearings.count)
		return (struct rect){0};
	at.x = int_clamp(at.x, free.x0, free.x1 - size.width);
	return rect_at(at, size);
}

/* Low down, where everyone can reach it and no tap that was meant for the game will land. It moves
 * the wall label only if the bar cannot hold both. */
static struct rect button_area(const struct stage *stage, const struct stage_side *side, int width)
{
	const struct ui *ui = stage->ui;
	const struct footprint taken[] = {ui_claimed(ui), wall_label_neighbours(stage)};
	struct size size = {int_min(width, rect_width(side->bar)), ui->metrics.control};
	struct rect row = side->room;

	for (int i = 0; i < COUNT_OF(taken) && size.width >= size.height; i++) {
		struct rect area = place_in_bar(ui, side, &taken[i], size);

		if (!rect_is_empty(area))
			return area;
	}
	size.width = int_min(width, rect_width(row));
	return rect_centred(size, rect_take_foot(&row, size.height + ui->metrics.gap, 0));
}

static struct panel *add_button(struct stage *stage, const struct finale_spec *spec,
				enum rotation facing)
{
	struct button_spec button = {.look = BUTTON_PRIMARY,
				     .icon = ICON_AGAIN,
				     .name = "play-again",
				     .label = ui_label(stage->ui, "play-again"),
				     .pressed = spec->again,
				     .data = spec->data};
	struct stage_side side = stage_seen_from(stage, facing);
	struct rect area = button_area(stage, &side, ui_button_width(stage->ui, &button));
	struct panel *panel = stage_add_panel(stage, Z_KIOSK - 1);

	panel_face(panel, facing);
	panel_list_first(panel);
	panel_add_button(panel, area, &button);
	return panel;
}

static void finale_step(void *data, moment now)
{
	struct finale *finale = data;
	bool is_due = ui_is_due(finale->stage->ui, finale->start, now);

	for (int i = 0; i < SIDES && finale->buttons[i]; i++)
		layer_set_visible(finale->buttons[i]->layer, is_due);
	layer_set_visible(finale->medal->layer,
			  is_due && !finale->is_closed &&
				  !callouts_overlap(finale->callouts, finale->area));
}

static void rise(const struct ui *ui, struct layer *layer, struct timing timing)
{
	layer_set_opacity(layer, 0);
	layer_fade(ui, layer, 255, timing);
	if (ui->theme.is_plain)
		return;
	layer_move(layer, (struct point){0, ui->metrics.margin});
	layer_glide(ui, layer, (struct point){0}, timing);
}

void finale_show(struct stage *stage, const struct finale_spec *spec, struct callouts *callouts,
		 bool rises, moment now)
{
	const struct ui *ui = stage->ui;
	struct finale *finale = stage_allocate(stage, 1, sizeof *finale);
	enum rotation facing = ui_facing(ui);

	*finale = (struct finale){
		.stage = stage, .callouts = callouts, .start = rises ? now + millis(PAUSE_MS) : 0};
	if (ui->screen.is_table)
		finale->buttons[1] = add_button(stage, spec, facing_opposite(facing));
	finale->buttons[0] = add_button(stage, spec, facing);
	wall_label_set_avoid(stage, &spec->avoid);
	wall_label_make_way(stage);
	/* Drawing ahead cannot know who will win. */
	if (ui->is_offscreen && ui->screen.is_table)
		add_medal(finale, spec, facing_opposite(facing));
	add_medal(finale, spec, facing);
	callouts_reserve(callouts, finale->area, now);

	struct timing timing = ui_timing(ui, finale->start, rises ? RISE_MS : 0, EASE_OUT);

	for (int i = 0; i < SIDES && finale->buttons[i]; i++)
		rise(ui, finale->buttons[i]->layer, timing);
	rise(ui, finale->medal->layer, timing);
	layer_animate(ui, finale->medal->layer, finale_step, finale, NULL);
}
