#include "ui/wall_label.h"

#include "base/memory.h"
#include "ui/margins.h"
#include "ui/widget.h"

/* Enough for the words to keep their contrast over white art. */
enum { PLATE_OPACITY = 232 };

/* In a margin, text shrinks no further than this before another place is tried. */
enum { COMFORTABLE_PERCENT = 80 };

enum { TITLE, CREDIT, LINES };

struct wall_label {
	struct stage *stage;
	const char *words[LINES];
	struct footprint avoid;
	struct panel *panel;
	struct rect area; /* on the screen */
};

struct label_plan {
	struct text texts[LINES];
	struct size sizes[LINES];
	struct size size;
	int percent; /* of the text that shrinks most */
};

int wall_label_height(const struct screen *screen)
{
	return (int)ceil(4 * screen_capital(screen));
}

static struct size padding_of(const struct ui *ui)
{
	return (struct size){ui->metrics.gap, ui->metrics.padding / 2};
}

static void plan_line(struct label_plan *plan, const struct ui *ui, int line, struct size room)
{
	plan->sizes[line] = ui_shrink_text(ui, &plan->texts[line], room, &plan->percent);
}

/* The credit may take so many `fifths` of the height. */
static struct label_plan plan_label(const struct wall_label *label, struct size room,
				    enum text_role title_role, int fifths)
{
	const struct ui *ui = label->stage->ui;
	struct size padding = padding_of(ui);
	struct size inner = {int_max(room.width - 2 * padding.width, 1),
			     int_max(room.height - 2 * padding.height, 2)};
	struct label_plan plan = {.percent = 100};

	plan.texts[TITLE] = (struct text){.words = label->words[TITLE],
					  .role = title_role,
					  .colour = ui->theme.on_background};
	plan.texts[CREDIT] = (struct text){.words = label->words[CREDIT],
					   .role = TEXT_SMALL,
					   .colour = ui->theme.on_background};
	plan_line(&plan, ui, CREDIT, (struct size){inner.width, inner.height * fifths / 5});
	plan_line(&plan, ui, TITLE,
		  (struct size){inner.width, inner.height - plan.sizes[CREDIT].height});
	plan.size = (struct size){
		int_max(plan.sizes[TITLE].width, plan.sizes[CREDIT].width) + 2 * padding.width,
		plan.sizes[TITLE].height + plan.sizes[CREDIT].height + 2 * padding.height};
	return plan;
}

/* A deep margin can carry a heading. */
static struct label_plan plan_in(const struct wall_label *label, struct size room)
{
	const struct metrics *metrics = &label->stage->ui->metrics;
	bool is_roomy = room.height >= metrics->thumbnail && room.width >= metrics->column;

	room.width = int_min(room.width, 3 * metrics->narrow_column);
	room.height = int_min(room.height, metrics->narrow_column);

	enum text_role role = is_roomy ? TEXT_HEADING : TEXT_BUTTON;
	struct label_plan plan = plan_label(label, room, role, 3);

	if (!label->words[CREDIT] || plan.texts[TITLE].shrink <= plan.texts[CREDIT].shrink)
		return plan;

	struct label_plan fairer = plan_label(label, room, role, 2);

	return fairer.percent > plan.percent ? fairer : plan;
}

static struct bitmap draw_plate(const struct ui *ui, struct size size)
{
	struct bitmap plate = bitmap_create(size);

	shape_rounded(&plate, rect_of(size), ui->metrics.small_radius,
		      pixel_scale(ui->theme.background, PLATE_OPACITY));
	return plate;
}

/* As near as it can be to the corner where a picture's caption starts. */
static struct rect align(const struct ui *ui, struct size size, struct rect room,
			 struct rect picture)
{
	int padding = padding_of(ui).width;
	int x = ui->right_to_left ? picture.x1 + padding - size.width : picture.x0 - padding;
	int y = room.y0 < picture.y1 && room.y1 > picture.y0 ? picture.y1 - size.height
							     : picture.y1;

	/* In the bar, it is level with the buttons. */
	if (rect_height(room) <= ui->metrics.control)
		y = rect_centred(size, room).y0;

	int air = int_clamp((rect_width(room) - size.width) / 2, 0, ui->metrics.gap);

	return rect_at((struct point){int_clamp(x, room.x0 + air, room.x1 - air - size.width),
				      int_clamp(y, room.y0, room.y1 - size.height)},
		       size);
}

static void build(struct wall_label *label, const struct label_plan *plan, struct rect area)
{
	struct ui *ui = label->stage->ui;
	struct size padding = padding_of(ui);
	struct rect rest = {area.x0 + padding.width, area.y0 + padding.height,
			    area.x1 - padding.width, area.y1};

	label->panel = panel_create(ui, Z_CARD);
	panel_face_both_sides(label->panel);
	panel_claim(label->panel, area);
	label->area = turn_rect(layer_turn(panel_layer(label->panel)), area);
	if (ui->theme.is_plain)
		layer_add_solid(panel_layer(label->panel), area, ui->theme.background);
	else
		layer_add_sprite(panel_layer(label->panel),
				 KEPT_IMAGE(ui, draw_plate(ui, plan->size), "wall label %dx%d",
					    plan->size.width, plan->size.height),
				 rect_origin(area));
	for (int i = 0; i < LINES; i++)
		if (plan->sizes[i].height)
			panel_add_text(label->panel, rect_take_top(&rest, plan->sizes[i].height, 0),
				       &plan->texts[i]);
}

struct label_place {
	struct label_plan plan;
	struct rect room; /* as seen from the near side */
};

/* Keeps the best so far in `best`, and returns whether that will do. */
static bool try_room(const struct wall_label *label, const struct stage_side *side,
		     const struct footprint *taken, struct rect room, struct label_place *best)
{
	const struct ui *ui = label->stage->ui;
	struct size least = {ui->metrics.thumbnail, ui->metrics.near};
	struct clearings clearings =
		footprint_clearings(taken, ui->screen.size, turn_rect(side->to_screen, room),
				    size_rotate(least, side->facing));

	for (int i = 0; i < clearings.count && best->plan.percent < COMFORTABLE_PERCENT; i++) {
		struct rect clearing = turn_rect(side->from_screen, clearings.all[i]);
		struct label_plan plan = plan_in(label, rect_size(clearing));

		if (plan.percent > best->plan.percent)
			*best = (struct label_place){.plan = plan, .room = clearing};
	}
	return best->plan.percent >= COMFORTABLE_PERCENT;
}

/* At a table, each side's label keeps to that side's half. */
static struct rect own_room(const struct wall_label *label, const struct stage_side *side)
{
	const struct ui *ui = label->stage->ui;
	struct rect room = margins_room(ui, side->room);

	if (ui->screen.is_table)
		room.y0 = side->size.height / 2;
	return room;
}

static bool try_margins(const struct wall_label *label, const struct stage_side *side,
			const struct footprint *taken, struct label_place *best)
{
	const struct ui *ui = label->stage->ui;
	struct margins room = margins_around(ui, side->picture, own_room(label, side));
	struct margins bar = margins_around(ui, side->picture, side->bar);
	struct rect close_below = room.all[MARGIN_BELOW];

	close_below.y1 = int_min(close_below.y1, close_below.y0 + ui->metrics.narrow_card);

	const struct rect rooms[] = {close_below,
				     room.all[MARGIN_BELOW],
				     bar.all[MARGIN_BELOW],
				     room.all[MARGIN_ABOVE],
				     room.all[MARGIN_START],
				     room.all[MARGIN_END],
				     bar.all[MARGIN_START]};

	for (int i = 0; i < COUNT_OF(rooms); i++)
		if (try_room(label, side, taken, rooms[i], best))
			return true;
	return best->plan.percent >= LEGIBLE_PERCENT;
}

/* The bar's row hides least, and after that the foot of the room. */
static bool try_over_picture(const struct wall_label *label, const struct stage_side *side,
			     const struct footprint *taken, struct label_place *best)
{
	struct rect room = own_room(label, side);
	int height = label->stage->ui->metrics.large_control;

	return try_room(label, side, taken, side->bar, best) ||
	       try_room(label, side, taken, rect_take_foot(&room, height, 0), best) ||
	       try_room(label, side, taken, room, best) || best->plan.percent >= LEGIBLE_PERCENT;
}

static void place(struct wall_label *label, const struct footprint *claimed)
{
	const struct ui *ui = label->stage->ui;
	struct stage_side side = stage_near_side(label->stage);
	struct footprint all = label->avoid;
	struct label_place best = {0};

	footprint_add(&all, claimed);
	if (ui->screen.is_table)
		footprint_add_opposite(&all);
	if (!try_margins(label, &side, &all, &best) &&
	    !try_over_picture(label, &side, &all, &best) &&
	    !try_over_picture(label, &side, claimed, &best) && !best.plan.percent) {
		best.room = own_room(label, &side);
		best.plan = plan_in(label, rect_size(best.room));
	}
	build(label, &best.plan,
	      align(ui, best.plan.size, best.room,
		    rect_is_empty(side.picture) ? side.room : side.picture));
}

static void wall_label_finish(void *label)
{
	panel_destroy(((struct wall_label *)label)->panel);
}

void wall_label_show(struct stage *stage, const struct activity *activity,
		     const struct footprint *avoid)
{
	const char *title = ui_text(stage->ui, activity->settings, "title");
	const char *credit = ui_text(stage->ui, activity->settings, "credit");

	if (stage->attract || stage->wall_label || (!title && !credit))
		return;

	struct wall_label *label = stage_allocate(stage, 1, sizeof *label);
	struct footprint claimed = ui_claimed(stage->ui);

	*label = (struct wall_label){.stage = stage, .words = {[TITLE] = title, [CREDIT] = credit}};
	if (avoid)
		label->avoid = *avoid;
	stage->wall_label = stage_own(stage, label, wall_label_finish);
	place(label, &claimed);
}

struct footprint wall_label_neighbours(const struct stage *stage)
{
	struct wall_label *label = stage->wall_label;

	if (!label)
		return ui_claimed(stage->ui);

	struct rect claim = label->panel->claim;

	panel_claim(label->panel, (struct rect){0});

	struct footprint claimed = ui_claimed(stage->ui);

	panel_claim(label->panel, claim);
	return claimed;
}

void wall_label_set_avoid(struct stage *stage, const struct footprint *avoid)
{
	if (stage->wall_label)
		stage->wall_label->avoid = *avoid;
}

void wall_label_rehang(struct stage *stage)
{
	struct footprint claimed = wall_label_neighbours(stage);

	if (!stage->wall_label)
		return;
	panel_destroy(stage->wall_label->panel);
	place(stage->wall_label, &claimed);
}

void wall_label_make_way(struct stage *stage)
{
	struct footprint claimed = wall_label_neighbours(stage);

	if (stage->wall_label &&
	    footprint_overlap(&claimed, stage->ui->screen.size, stage->wall_label->area))
		wall_label_rehang(stage);
}
