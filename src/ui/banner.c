#include "ui/banner.h"

#include <stdio.h>

/* Enough for the words to keep their contrast over white art. */
enum { PLATE_OPACITY = 232 };
enum { FAINT_OPACITY = 60 };

/* Across the plate, from the left and before any mirroring. */
struct banner_widths {
	int icon, words, places;
};

/* The outer fifth of the screen is all that a message may cover. A narrow one needs more lines. */
static int greatest_height(const struct screen *screen)
{
	struct metrics metrics = metrics_of(screen);

	int quarters = screen->size.height > screen->size.width ? 12 : 7;

	return int_min(screen->size.height / 5 - metrics.margin - 1,
		       metrics.control * quarters / 4);
}

int banner_foot(const struct screen *screen)
{
	return metrics_of(screen).margin + greatest_height(screen);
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

static bool fits_under(const struct stage *stage, struct rect scene)
{
	return !rect_is_empty(scene) &&
	       stage->room.y1 - scene.y1 >=
		       banner_foot(&stage->ui->screen) - stage->ui->metrics.margin;
}

struct rect banner_add_title(struct stage *stage, const struct activity *activity,
			     struct rect scene)
{
	struct text text = {.words = ui_text(stage->ui, activity->settings, "title"),
			    .role = TEXT_DISPLAY,
			    .colour = stage->ui->theme.on_background,
			    .across = ALIGN_CENTRE,
			    .down = ALIGN_END};
	struct metrics metrics = stage->ui->metrics;
	struct rect room = rect_inset(stage->room, 2 * metrics.margin);

	if (!fits_under(stage, scene))
		room.y0 = banner_foot(&stage->ui->screen);
	room.y1 = scene.y0 - metrics.near;
	if (stage->attract || rect_height(room) < metrics.control || rect_is_empty(room))
		return (struct rect){0};
	return sprite_bounds(panel_add_text(stage_add_panel(stage, Z_CARD), room, &text));
}

static struct rect choose_area(const struct stage *stage, struct size size,
			       const struct banner_spec *spec)
{
	const struct footprint *avoid = spec->avoid;
	const struct ui *ui = stage->ui;
	struct size screen = ui->screen.size;
	struct rect top = rect_centred(size, rect_of(screen));
	struct rect foot = rect_centred(size, stage->bar);

	if (fits_under(stage, spec->scene)) {
		int gap = int_min((stage->room.y1 - spec->scene.y1 - size.height) / 2,
				  ui->metrics.near);

		return rect_shift(top, (struct point){0, spec->scene.y1 + gap - top.y0});
	}
	top = rect_shift(top, (struct point){0, ui->metrics.margin - top.y0});
	foot = rect_shift(foot, (struct point){0, stage->bar.y1 - foot.y1});
	if (!avoid || size.width > rect_width(stage->bar) || foot.y0 < screen.height * 4 / 5)
		return top;
	return footprint_overlap(avoid, screen, foot) < footprint_overlap(avoid, screen, top) ? foot
											      : top;
}

static struct image *plate_image(const struct ui *ui, struct size size, enum icon icon,
				 int icon_width)
{
	g_autofree char *key =
		g_strdup_printf("banner %dx%d %d %d", size.width, size.height, icon, icon_width);
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	struct bitmap plate = bitmap_create(size);
	struct rect whole = rect_of(plate.size);
	int side = icon_width * 3 / 5;
	int radius = int_min(ui->metrics.large_radius, whole.y1 / 2);
	struct rect slot = {icon_width / 8, 0, icon_width + icon_width / 8, whole.y1};

	shape_rounded(&plate, whole, radius, pixel_scale(ui->theme.background, PLATE_OPACITY));
	shape_outline(&plate, whole, radius, 1, pixel_scale(ui->theme.on_background, 50));
	if (icon_width)
		shape_icon(&plate,
			   ui_mirror(ui, rect_centred((struct size){side, side}, slot), whole),
			   icon, ui->theme.accent);
	return ui_keep_image(ui, key, &plate);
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
static struct banner_widths share_width(struct banner *banner, const struct banner_spec *spec)
{
	const struct ui *ui = banner->ui;
	int padding = ui->metrics.padding;
	int whole = ui->screen.size.width - 2 * ui->metrics.margin - 4 * padding;
	int pitch = banner->place_side + padding;
	struct banner_widths widths;

	banner->place_count = int_min(spec->places, int_max(whole * 3 / 5 / pitch, 2));
	widths.places = banner->place_count * pitch;
	widths.icon = whole - widths.places > ui->metrics.column ? ui->metrics.control : 0;
	widths.words = int_max(whole - widths.places - widths.icon, 1);
	return widths;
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

void banner_show(struct banner *banner, struct stage *stage, const struct banner_spec *spec)
{
	const struct ui *ui = stage->ui;
	int padding = ui->metrics.padding;
	int tallest = int_max(greatest_height(&ui->screen) - padding, 2);

	if (!banner->panel)
		stage_own(stage, banner, banner_remove);
	banner_remove(banner);
	banner->ui = ui;
	banner->panel = panel_create(stage->ui, Z_CARD);
	banner->layer = panel_layer(banner->panel);
	banner->place_side = banner_place_side(&ui->screen);

	struct banner_widths widths = share_width(banner, spec);
	const char *small = widths.words >= ui->metrics.narrow_column ? spec->aside : NULL;
	struct size aside_room = {widths.words, tallest * 9 / 20};
	enum text_role lesser = role_of(ui, spec, small, TEXT_SMALL, TEXT_BODY, aside_room);
	struct size aside = measure(ui, small, lesser, aside_room);
	struct size room = {widths.words, tallest - aside.height};

	banner->role = role_of(ui, spec, spec->words, spec->is_task ? TEXT_BUTTON : TEXT_BODY,
			       TEXT_HEADING, room);

	struct size words = measure_balanced(ui, spec->words, banner->role, room);
	int least = spec->places ? banner->place_side + 2 * padding : ui->metrics.control;
	int start = widths.icon + 2 * padding;

	banner->places_x = start + int_max(words.width, aside.width) + 2 * padding;

	struct size size = {
		banner->places_x + (spec->places ? widths.places : padding),
		int_max(int_min(words.height + aside.height + 2 * padding, tallest + padding),
			least)};
	int slack = (size.height - words.height - aside.height) / 2;

	banner->area = choose_area(stage, size, spec);
	layer_add_sprite(banner->layer, plate_image(ui, size, spec->icon, widths.icon),
			 rect_origin(banner->area));

	struct rect column = {start, padding / 2, banner->places_x - padding,
			      size.height - padding / 2};

	banner->words_area =
		ui_mirror(ui, rect_shift(column, rect_origin(banner->area)), banner->area);
	if (small)
		add_aside(banner, text_of(ui, small, lesser), aside.height, slack);
	banner_set_words(banner, spec->words);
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

struct rect banner_place(const struct banner *banner, int index)
{
	int side = banner->place_side;
	int x = banner->places_x + index * (side + banner->ui->metrics.padding);
	struct rect column = {banner->area.x0 + x, banner->area.y0, banner->area.x0 + x + side,
			      banner->area.y1};

	return ui_mirror(banner->ui, rect_centred((struct size){side, side}, column), banner->area);
}
