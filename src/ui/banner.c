#include "ui/banner.h"

#include "base/memory.h"
#include "ui/margins.h"
#include "ui/wall_label.h"
#include "ui/widget.h"

#include <stdio.h>

/* Enough for the words to keep their contrast over white art. */
enum { PLATE_OPACITY = 232 };
enum { FAINT_OPACITY = 60 };

/* Words shrink no further than this for the sake of a margin or the bar. */
enum { COMFORTABLE_PERCENT = 80 };

/* In controls: a table this long has room for a banner between the buttons of its bars. */
enum { LONG_TABLE = 16 };

/* Across the plate, from the left and before any mirroring. */
struct banner_widths {
	int icon, words, places;
};

struct banner_plan {
	struct banner_widths widths;
	struct size size, words, aside;
	enum text_role role, aside_role;
	int place_count, places_x;
	bool is_comfortable;
};

/* The outer fifth of the screen is all that a message may cover. A narrow one needs more lines. */
static int greatest_height(const struct screen *screen)
{
	struct metrics metrics = metrics_of(screen);

	int quarters = screen->size.height > screen->size.width ? 12 : 7;

	if (screen->is_table)
		return metrics.control + metrics.margin * 3 / 2;
	return int_min(screen->size.height / 5 - metrics.margin - 1,
		       metrics.control * quarters / 4);
}

int banner_foot(const struct screen *screen)
{
	return metrics_of(screen).margin + greatest_height(screen);
}

struct rect banner_free_room(const struct screen *screen, struct rect room)
{
	struct size size = screen->size;
	int depth = greatest_height(screen);

	if (!screen->is_table)
		return (struct rect){room.x0, banner_foot(screen), room.x1, room.y1};
	if (int_max(size.width, size.height) >= LONG_TABLE * metrics_of(screen).control)
		return room;
	if (size.height > size.width)
		return (struct rect){room.x0 + depth, room.y0, room.x1 - depth, room.y1};
	return (struct rect){room.x0, room.y0 + depth, room.x1, room.y1 - depth};
}

int banner_place_side(const struct screen *screen)
{
	int side = int_min(greatest_height(screen), metrics_of(screen).large_control);

	side = int_min(side, screen->size.width / 6);
	return int_max(side - 2 * metrics_of(screen).padding, 4);
}

const char *banner_words(const struct ui *ui, const struct activity *activity, const char *label)
{
	const char *own = ui_text(ui, activity->settings, "text");

	return own ? own : ui_label(ui, label);
}

static struct text text_of(const struct ui *ui, const char *words, enum text_role role)
{
	return (struct text){.words = words,
			     .role = role,
			     .colour = ui->theme.on_background,
			     .down = ALIGN_CENTRE};
}

static struct bitmap draw_plate(const struct ui *ui, struct size size, enum icon icon,
				int icon_width)
{
	const struct theme *theme = &ui->theme;
	struct bitmap plate = bitmap_create(size);
	struct rect whole = rect_of(plate.size);
	int side = theme->is_plain ? icon_width / 2 : icon_width * 3 / 5;
	int radius = int_min(ui->metrics.large_radius, whole.y1 / 2);
	struct rect slot = {icon_width / 8, 0, icon_width + icon_width / 8, whole.y1};

	if (theme->is_plain) {
		bitmap_fill(&plate, whole, theme->background);
	} else {
		shape_rounded(&plate, whole, radius, pixel_scale(theme->background, PLATE_OPACITY));
		shape_outline(&plate, whole, radius, 1, pixel_scale(theme->on_background, 50));
	}
	if (icon_width)
		shape_icon(&plate, ui_mirror(ui, rect_centred(size_square(side), slot), whole),
			   icon, theme->is_plain ? theme->on_background_muted : theme->accent);
	return plate;
}

static struct size measure(const struct ui *ui, const char *words, enum text_role role,
			   struct size room)
{
	struct text text = text_of(ui, words, role);

	return words ? ui_measure_text(ui, &text, room) : (struct size){0};
}

/* As measure, but with lines of about one length, so that no word is left alone on the last. */
static struct size measure_balanced(const struct ui *ui, const char *words, enum text_role role,
				    struct size room)
{
	struct size size = measure(ui, words, role, room);
	struct size unbroken = measure(ui, words, role, (struct size){4 * room.width, room.height});
	int lines = size.height / int_max(unbroken.height, 1);

	if (lines < 2)
		return size;

	struct size even = measure(
		ui, words, role,
		(struct size){unbroken.width / lines + 2 * unbroken.height, 2 * room.height});

	return even.height == size.height && even.width < size.width ? even : size;
}

/* A task's words are a step larger than usual, where that leaves them on one line. */
static enum text_role role_of(const struct ui *ui, const struct banner_spec *spec,
			      const char *words, enum text_role usual, enum text_role larger,
			      struct size room)
{
	struct size size = spec->is_task ? measure(ui, words, larger,
						   (struct size){4 * room.width, 4 * room.height})
					 : room;

	return size.width < room.width && size.height <= room.height ? larger : usual;
}

/* The words keep at least two fifths of the width, and the icon goes first when it is short. */
static void share_width(struct banner_plan *plan, const struct ui *ui,
			const struct banner_spec *spec, int width)
{
	int padding = ui->metrics.padding;
	int whole = width - 4 * padding - (spec->places ? 0 : padding);
	int pitch = banner_place_side(&ui->screen) + padding;
	struct banner_widths *widths = &plan->widths;

	plan->place_count = int_min(spec->places, int_max(whole * 3 / 5 / pitch, 2));
	widths->places = plan->place_count * pitch;
	widths->icon = whole - widths->places > ui->metrics.column ? ui->metrics.control : 0;
	widths->words = int_max(whole - widths->places - widths->icon, 1);
}

static bool is_comfortable(const struct ui *ui, const char *words, enum text_role role,
			   struct size room)
{
	struct text text = text_of(ui, words, role);
	struct fitted fitted = ui_fit_text(ui, &text, room);
	bool is_whole = !fitted.passage.broke_word;

	passage_finish(&fitted.passage);
	return is_whole && fitted.percent >= COMFORTABLE_PERCENT;
}

static struct banner_plan plan_banner(const struct ui *ui, const struct banner_spec *spec,
				      struct size most)
{
	int padding = ui->metrics.padding;
	int tallest = int_max(most.height - padding, 2);
	struct banner_plan plan = {0};

	share_width(&plan, ui, spec, most.width);

	const char *small = plan.widths.words >= ui->metrics.narrow_column ? spec->aside : NULL;
	struct size aside_room = {plan.widths.words, tallest * 9 / 20};

	plan.aside_role = role_of(ui, spec, small, TEXT_SMALL, TEXT_BODY, aside_room);
	plan.aside = measure(ui, small, plan.aside_role, aside_room);

	struct size room = {plan.widths.words, tallest - plan.aside.height};
	int least = spec->places ? banner_place_side(&ui->screen) + 2 * padding
				 : int_min(ui->metrics.control, most.height);

	plan.role = role_of(ui, spec, spec->words, spec->is_task ? TEXT_BUTTON : TEXT_BODY,
			    TEXT_HEADING, room);
	plan.words = measure_balanced(ui, spec->words, plan.role, room);
	plan.places_x =
		plan.widths.icon + int_max(plan.words.width, plan.aside.width) + 4 * padding;
	plan.size = (struct size){
		plan.places_x + (spec->places ? plan.widths.places : padding),
		int_max(int_min(plan.words.height + plan.aside.height + 2 * padding, most.height),
			least)};
	plan.is_comfortable = rect_encloses(rect_of(most), rect_of(plan.size)) &&
			      plan.place_count == spec->places && small == spec->aside &&
			      is_comfortable(ui, spec->words, plan.role, room);
	return plan;
}

/* The bar's free middle, with the space above and below its buttons. */
static struct rect bar_row(const struct ui *ui, const struct stage_side *side)
{
	int more = ui->metrics.margin * 3 / 4;

	return (struct rect){side->bar.x0, side->bar.y0 - more, side->bar.x1, side->bar.y1 + more};
}

/* Takes the largest part of `room` that has no controls, if the banner is comfortable there. */
static bool try_room(const struct ui *ui, const struct banner_spec *spec,
		     const struct stage_side *side, struct rect *room, struct banner_plan *plan)
{
	struct size least = {ui->metrics.thumbnail, ui->metrics.badge};
	struct footprint taken = ui_controls(ui);

	if (spec->avoid && !ui->screen.is_table)
		footprint_add(&taken, spec->avoid);

	struct clearings clearings =
		footprint_clearings(&taken, ui->screen.size, turn_rect(side->to_screen, *room),
				    size_rotate(least, side->facing));

	if (!clearings.count)
		return false;
	*room = turn_rect(side->from_screen, clearings.all[0]);
	*plan = plan_banner(ui, spec, rect_size(*room));
	return plan->is_comfortable;
}

/* Returns an empty area if no margin will do. */
static struct rect place_in_margin(const struct ui *ui, const struct banner_spec *spec,
				   const struct stage_side *side, struct banner_plan *plan)
{
	struct margins room = margins_around(ui, side->picture, margins_room(ui, side->room));
	struct margins bar = margins_around(ui, side->picture, bar_row(ui, side));
	struct rect rooms[] = {room.all[MARGIN_BELOW], room.all[MARGIN_ABOVE],
			       bar.all[MARGIN_BELOW], room.all[MARGIN_END], room.all[MARGIN_START]};

	/* The wall label is nearest to the picture, so a deep margin keeps a strip for it. */
	if (rect_height(rooms[0]) >= wall_label_height(&ui->screen) + greatest_height(&ui->screen))
		rooms[0].y0 += wall_label_height(&ui->screen) + ui->metrics.near / 2;
	for (int i = 0; i < COUNT_OF(rooms) && !rect_is_empty(side->picture); i++) {
		if (!try_room(ui, spec, side, &rooms[i], plan))
			continue;

		struct rect area = rect_centred(plan->size, rooms[i]);
		int y = i == 0 ? int_min(area.y0, rooms[i].y0 + ui->metrics.near) : area.y0;

		return rect_at((struct point){area.x0, y}, plan->size);
	}
	return (struct rect){0};
}

/* At the top, or in the bar if that hides less. */
static struct rect place_at_edge(const struct ui *ui, const struct banner_spec *spec,
				 const struct stage_side *side, struct banner_plan *plan)
{
	struct size screen = side->size;

	*plan = plan_banner(
		ui, spec,
		(struct size){screen.width - 2 * ui->metrics.margin, greatest_height(&ui->screen)});

	struct rect top = rect_centred(plan->size, rect_of(screen));
	struct rect foot = rect_centred(plan->size, side->bar);

	top = rect_shift(top, (struct point){0, ui->metrics.margin - top.y0});
	foot = rect_shift(foot, (struct point){0, side->bar.y1 - foot.y1});
	if (!spec->avoid || plan->size.width > rect_width(side->bar) ||
	    foot.y0 < screen.height * 4 / 5)
		return top;
	return footprint_overlap(spec->avoid, screen, foot) <
			       footprint_overlap(spec->avoid, screen, top)
		       ? foot
		       : top;
}

/* In each side's bar, or just beyond it. */
static struct rect place_at_table(const struct ui *ui, const struct banner_spec *spec,
				  const struct stage_side *side, struct banner_plan *plan)
{
	struct rect room = bar_row(ui, side);

	if (try_room(ui, spec, side, &room, plan))
		return rect_centred(plan->size, room);
	room = margins_room(ui, side->room);
	*plan = plan_banner(ui, spec,
			    (struct size){rect_width(room), greatest_height(&ui->screen)});
	room.y1 = side->room.y1;
	return rect_centred(plan->size, rect_take_foot(&room, plan->size.height, 0));
}

static struct rect place_banner(const struct stage *stage, const struct banner_spec *spec,
				struct banner_plan *plan)
{
	const struct ui *ui = stage->ui;
	struct stage_side side = stage_near_side(stage);

	if (ui->screen.is_table)
		return place_at_table(ui, spec, &side, plan);
	if (!rect_is_empty(spec->scene))
		side.picture = spec->scene;

	struct rect area = place_in_margin(ui, spec, &side, plan);

	return rect_is_empty(area) ? place_at_edge(ui, spec, &side, plan) : area;
}

/* Takes the aside's room from the foot of the words' area. */
static void add_aside(struct banner *banner, struct text text, int height, int slack)
{
	struct rect area = banner->words_area;

	area.y1 = banner->area.y1 - slack;
	banner->words_area.y0 = banner->area.y0 + slack;
	banner->words_area.y1 = area.y0 = area.y1 - height;
	panel_add_text(banner->panel, area, &text);
}

void banner_remove(void *data)
{
	panel_destroy(((struct banner *)data)->panel);
	*(struct banner *)data = (struct banner){0};
}

static void add_parts(struct banner *banner, const struct banner_spec *spec,
		      const struct banner_plan *plan)
{
	const struct ui *ui = banner->ui;
	int padding = ui->metrics.padding;
	struct size size = plan->size;
	struct rect column = {plan->widths.icon + 2 * padding, padding / 2,
			      plan->places_x - padding, size.height - padding / 2};

	layer_add_sprite(banner->layer,
			 KEPT_IMAGE(ui, draw_plate(ui, size, spec->icon, plan->widths.icon),
				    "banner %dx%d %d %d", size.width, size.height, spec->icon,
				    plan->widths.icon),
			 rect_origin(banner->area));
	banner->words_area =
		ui_mirror(ui, rect_shift(column, rect_origin(banner->area)), banner->area);
	if (plan->aside.height)
		add_aside(banner, text_of(ui, spec->aside, plan->aside_role), plan->aside.height,
			  (size.height - plan->words.height - plan->aside.height) / 2);
	banner_set_words(banner, spec->words);
}

void banner_show(struct banner *banner, struct stage *stage, const struct banner_spec *spec)
{
	if (!banner->panel)
		stage_own(stage, banner, banner_remove);
	banner_remove(banner);

	struct banner_plan plan;
	struct rect area = place_banner(stage, spec, &plan);
	struct panel *panel = panel_create(stage->ui, Z_CARD);

	*banner = (struct banner){.layer = panel_layer(panel),
				  .area = area,
				  .place_count = plan.place_count,
				  .ui = stage->ui,
				  .panel = panel,
				  .role = plan.role,
				  .place_side = banner_place_side(&stage->ui->screen),
				  .places_x = plan.places_x};
	panel_face_both_sides(panel);
	panel_claim(panel, area);
	add_parts(banner, spec, &plan);
	wall_label_make_way(stage);
}

bool banner_overlaps(const struct banner *banner, struct rect area)
{
	const struct layer *far = banner->panel->twins.copy;

	return rect_overlaps(turn_rect(layer_turn(banner->layer), banner->area), area) ||
	       (far && rect_overlaps(turn_rect(layer_turn(far), banner->area), area));
}

void banner_set_words(struct banner *banner, const char *words)
{
	struct text text = text_of(banner->ui, words, banner->role);

	sprite_destroy(banner->words);
	banner->words = panel_add_text(banner->panel, banner->words_area, &text);
}

void banner_set_progress(struct banner *banner, int done, int total)
{
	const struct ui *ui = banner->ui;
	struct rect place = banner_place(banner, banner->place_count - 1);
	struct bitmap dial = bitmap_create(rect_size(place));
	struct rect disc = rect_of(dial.size);
	int line = int_max(banner->place_side / 12, 2);
	char count[32];

	snprintf(count, sizeof count, "%d/%d", done, total);

	struct text text = text_of(ui, count, TEXT_SMALL);
	struct bitmap digits = ui_render_text(ui, &text, rect_size(rect_inset(disc, line + 1)));

	shape_outline(&dial, disc, disc.x1 / 2, line,
		      colour_mix(ui->theme.background, ui->theme.on_background, 60));
	shape_arc(&dial, disc, line, (double)done / total, ui->theme.accent);
	bitmap_draw(&dial, &digits, rect_origin(rect_centred(digits.size, disc)), 255);
	bitmap_finish(&digits);
	sprite_destroy(banner->progress);
	banner->progress = layer_add_bitmap(banner->layer, &dial, rect_origin(place));
}

void banner_set_faint(struct banner *banner, bool faint)
{
	layer_set_opacity(banner->layer, faint ? FAINT_OPACITY : 255);
}

/* At a table, the other side would lose its copy too. */
void banner_give_way(struct banner *banner, const struct callouts *callouts)
{
	layer_set_visible(banner->layer,
			  banner->ui->screen.is_table || !callouts_overlap(callouts, banner->area));
}

struct rect banner_place(const struct banner *banner, int index)
{
	int side = banner->place_side;
	int x = banner->places_x + index * (side + banner->ui->metrics.padding);
	struct rect column = {banner->area.x0 + x, banner->area.y0, banner->area.x0 + x + side,
			      banner->area.y1};

	return ui_mirror(banner->ui, rect_centred((struct size){side, side}, column), banner->area);
}
