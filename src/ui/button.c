#include "ui/widget.h"

/* A press stays lit for a moment, so that the quickest tap is seen. */
enum { GLOW_FADE_MS = 220, GLOW_Z = 1000, DISABLED_OPACITY = 96, SOLID_ALPHA = 200 };
enum { WASH_OPACITY = 110, PLAIN_WASH_OPACITY = 48 };

/* A wash of the exact shape of anything larger would take most of a frame to make. */
enum { MOST_SHAPED_PIXELS = 250000 };

/* A label that must shrink by more percent than this does so alone. */
enum { MOST_SHARED = 100 - LEGIBLE_PERCENT };

struct button {
	struct widget widget;
	struct button_spec spec; /* owns its label and language */
	struct rect area;
	struct sprite *face; /* NULL if the target is the caller's own sprite */
	struct sprite *glow; /* over the face while it is pressed */
	bool is_pressed, is_switch, lit;
};

struct button_colours {
	uint32_t ground, figure;
};

static struct text label_of(const struct ui *ui, const struct button_spec *spec, struct size size)
{
	enum text_role on_tile = size.height >= ui->metrics.large_control ? TEXT_BODY : TEXT_SMALL;

	return (struct text){.words = spec->label,
			     .role = spec->look == BUTTON_TILE ? on_tile : TEXT_BUTTON,
			     .across = ALIGN_CENTRE,
			     .language = spec->language,
			     .shrink = spec->shrink};
}

static bool has_label(const struct button_spec *spec)
{
	return spec->label && *spec->label;
}

/* What a pill needs besides its label. */
static int pill_trimmings(const struct button_spec *spec, int height)
{
	return spec->icon == ICON_NONE ? height * 3 / 4 : height * 5 / 4;
}

static int tile_label_height(const struct button_spec *spec, int height)
{
	return spec->icon == ICON_NONE ? height * 9 / 10 : height * 43 / 100;
}

static struct size label_room(const struct button_spec *spec, struct size size)
{
	if (spec->look == BUTTON_TILE)
		return (struct size){size.width - size.height / 3,
				     tile_label_height(spec, size.height)};
	return (struct size){size.width - pill_trimmings(spec, size.height), size.height * 19 / 20};
}

int ui_button_width(const struct ui *ui, const struct button_spec *spec)
{
	struct size widest = {ui->screen.size.width, ui->metrics.control};
	struct size room = label_room(spec, widest);
	struct text text = label_of(ui, spec, widest);

	if (!has_label(spec))
		return ui->metrics.control;
	return int_max(widest.width - room.width + ui_measure_text(ui, &text, room).width,
		       ui->metrics.control);
}

/* Words use up their margins before they shrink. */
static struct size tight_room(const struct button_spec *spec, struct size size)
{
	struct size room = label_room(spec, size);

	if (spec->look == BUTTON_TILE)
		room.width = size.width - size.height / 8;
	else if (spec->icon == ICON_NONE)
		room.width = size.width - size.height / 3;
	return room;
}

/* Labels shrink a little for the sake of a margin, small type less so, and then as they must. */
static void match_labels(const struct ui *ui, struct button_spec *specs, int count,
			 struct size size)
{
	g_autofree struct text *texts = g_new(struct text, count);
	struct size room = tight_room(specs, size);
	struct size inner = {int_min(room.width, size.width * 5 / 6), room.height};

	for (int i = 0; i < count; i++)
		texts[i] = label_of(ui, &specs[i], size);

	int for_margin = label_of(ui, specs, size).role == TEXT_SMALL ? 10 : 30;

	ui_match_texts(ui, texts, count, inner, for_margin, for_margin);
	ui_match_texts(ui, texts, count, room, MOST_SHARED, MOST_SHARED);
	for (int i = 0; i < count; i++)
		specs[i].shrink = texts[i].shrink;
}

/* No lines where only the icon fits. */
static struct fitted fit_label(const struct ui *ui, const struct button_spec *spec,
			       struct size size)
{
	struct text text = label_of(ui, spec, size);
	struct size room = tight_room(spec, size);

	if (!has_label(spec) || (spec->icon != ICON_NONE && room.width <= 0))
		return (struct fitted){0};

	struct fitted fitted = ui_fit_text(ui, &text, room);

	if (spec->icon != ICON_NONE &&
	    (fitted.percent < LEGIBLE_PERCENT || fitted.passage.broke_word))
		passage_finish(&fitted.passage);
	return fitted;
}

/* Where the icon and the label go, from left to right. */
static void arrange(const struct button_spec *spec, struct rect area, struct size words,
		    struct rect *icon, struct rect *label)
{
	int height = int_min(rect_height(area), rect_width(area));
	struct size glyph = {height * 52 / 100, height * 52 / 100};

	*icon = rect_centred(glyph, area);
	*label = rect_centred(words, area);
	if (spec->icon == ICON_NONE || !words.width)
		return;
	if (spec->look == BUTTON_TILE) {
		int strip = tile_label_height(spec, rect_height(area));
		int split = area.y1 - strip - height / 25;

		glyph = (struct size){height * 44 / 100, height * 44 / 100};
		*icon = rect_centred(glyph,
				     (struct rect){area.x0, area.y0 + height / 8, area.x1, split});
		*label = rect_centred(words, (struct rect){area.x0, split, area.x1, split + strip});
		return;
	}

	int gap = height / 7;

	*icon = rect_shift(*icon, (struct point){-(words.width + gap) / 2 - height / 25, 0});
	*label = rect_at((struct point){icon->x1 + gap, label->y0}, words);
}

static struct bitmap draw_face(const struct button *button, const struct fitted *label,
			       struct button_colours inks)
{
	const struct ui *ui = button->widget.panel->ui;
	struct size size = rect_size(button->area);
	bool is_round = button->spec.look != BUTTON_TILE && !ui->theme.is_plain;
	int radius = is_round ? size.height / 2 : ui->metrics.radius;
	struct bitmap bitmap = ui_raised_shape(ui, size, radius, inks.ground);
	struct rect area = rect_centred(size, rect_of(bitmap.size));
	struct rect icon;
	struct rect words;

	ui_add_rim(ui, &bitmap, area, radius, inks.figure);
	arrange(&button->spec, area, passage_size(&label->passage), &icon, &words);
	shape_icon(&bitmap, ui_mirror(ui, icon, area), button->spec.icon, inks.figure);
	passage_draw(&label->passage, 0, &bitmap, ui_mirror(ui, words, area), ALIGN_CENTRE,
		     inks.figure);
	return bitmap;
}

static struct bitmap draw_reviewed_face(const struct button *button, struct button_colours inks)
{
	const struct ui *ui = button->widget.panel->ui;
	struct size size = rect_size(button->area);
	struct text text = label_of(ui, &button->spec, size);
	struct fitted label = fit_label(ui, &button->spec, size);
	struct bitmap bitmap = draw_face(button, &label, inks);

	ui_review_text(ui, &text, &label, button->area);
	passage_finish(&label.passage);
	return bitmap;
}

/* Borrowed, as from ui_kept_image. */
static struct image *face_image(const struct button *button, struct button_colours inks)
{
	const struct ui *ui = button->widget.panel->ui;
	const struct button_spec *spec = &button->spec;

	return KEPT_IMAGE(ui, draw_reviewed_face(button, inks), "button %d %d %d %dx%d %x %x %s %s",
			  spec->look, spec->icon, spec->shrink, rect_width(button->area),
			  rect_height(button->area), inks.ground, inks.figure,
			  spec->language ? spec->language : "", spec->label ? spec->label : "");
}

static struct button_colours button_inks(const struct button *button, bool pressed)
{
	const struct theme *theme = &button->widget.panel->ui->theme;
	bool accented = button->lit || button->spec.look == BUTTON_PRIMARY;

	if (accented && pressed)
		return (struct button_colours){.ground = theme->on_accent, .figure = theme->accent};
	if (accented || pressed)
		return (struct button_colours){.ground = theme->accent, .figure = theme->on_accent};
	if (theme->is_plain)
		return (struct button_colours){.ground = theme->background,
					       .figure = theme->on_background};
	return (struct button_colours){.ground = theme->raised, .figure = theme->on_raised};
}

/* A wash of the accent colour in the sprite's own shape. */
static struct bitmap wash_over(const struct sprite *sprite, uint32_t accent)
{
	struct bitmap wash =
		image_copy(sprite_image(sprite), rect_of(rect_size(sprite_area(sprite))));
	uint32_t tint = pixel_scale(accent, WASH_OPACITY);

	for (int64_t i = 0, count = rect_area(rect_of(wash.size)); i < count; i++)
		wash.pixels[i] = pixel_alpha(wash.pixels[i]) > SOLID_ALPHA ? tint : 0;
	return wash;
}

static void button_add_glow(struct button *button)
{
	struct panel *panel = button->widget.panel;

	if (button->face) {
		button->glow = layer_add_sprite(panel->layer,
						face_image(button, button_inks(button, true)),
						sprite_position(button->face));
		return;
	}

	const struct theme *theme = &panel->ui->theme;
	const struct sprite *target = button->widget.target;

	if (theme->is_plain) {
		button->glow = layer_add_solid(panel->layer, sprite_area(target),
					       pixel_scale(theme->accent, PLAIN_WASH_OPACITY));
	} else if (rect_area(sprite_area(target)) > MOST_SHAPED_PIXELS) {
		const struct metrics *metrics = &panel->ui->metrics;

		button->glow = layer_add_solid(
			panel->layer,
			rect_inset(sprite_area(target), metrics->shadow + metrics->radius / 3),
			pixel_scale(theme->accent, WASH_OPACITY));
	} else {
		struct bitmap wash = wash_over(target, theme->accent);

		button->glow = layer_add_bitmap(panel->layer, &wash, sprite_position(target));
	}
	sprite_set_z(button->glow, GLOW_Z);
}

static void button_light(struct button *button)
{
	if (!button->glow)
		button_add_glow(button);
	button->is_pressed = true;
	sprite_fade(button->widget.panel->ui, button->glow, 255, (struct timing){0});
}

/* It fades even with less motion, or the quickest tap would never be seen. */
static void button_dim(struct button *button, moment now)
{
	struct timing timing = {
		.start = now, .length = millis(GLOW_FADE_MS), .easing = EASE_IN_OUT};

	if (button->is_pressed)
		sprite_fade_away(button->widget.panel->ui, &button->glow, timing);
	button->is_pressed = false;
}

static void button_select(struct widget *widget, moment now)
{
	struct button *button = (struct button *)widget;

	button_light(button);
	button_dim(button, now);
	if (button->spec.pressed)
		button->spec.pressed(button->spec.data, button->spec.tag, now);
}

static void button_touch(struct widget *widget, const struct gesture *gesture)
{
	struct button *button = (struct button *)widget;
	bool near = widget_is_near(widget, gesture->at);

	if (near && gesture_lifts(gesture))
		button_select(widget, gesture->time);
	else if (near && widget_is_held(widget))
		button_light(button);
	else
		button_dim(button, gesture->time);
}

static void button_finish(struct widget *widget)
{
	struct button *button = (struct button *)widget;

	g_free((char *)button->spec.label);
	g_free((char *)button->spec.language);
}

/* A language is one of a set, so only the chosen one has a state. */
static bool button_describe(const struct widget *widget, struct description *description)
{
	const struct button *button = (const struct button *)widget;
	const struct button_spec *spec = &button->spec;

	if (has_label(spec))
		description_add_in(description, spec->label, g_intern_string(spec->language));
	else if (button->is_switch && spec->name && label_built_in(spec->name, "en"))
		description_add_label(description, spec->name);
	else
		return false;
	if (button->lit || (button->is_switch && !spec->language))
		description_add_label(description, button->lit ? "switch-on" : "switch-off");
	return true;
}

static const struct widget_type button_type = {
	.describe = button_describe,
	.touch = button_touch,
	.select = button_select,
	.finish = button_finish,
};

static struct button *button_create(struct panel *panel, const struct button_spec *spec)
{
	struct button *button = widget_create(panel, &button_type, sizeof *button);

	button->spec = *spec;
	button->widget.name = spec->name;
	button->spec.label = g_strdup(spec->label);
	button->spec.language = g_strdup(spec->language);
	return button;
}

struct button *panel_add_button(struct panel *panel, struct rect area,
				const struct button_spec *spec)
{
	struct button *button = button_create(panel, spec);
	int reach = panel->ui->metrics.shadow;

	button->area = rect_at(rect_origin(area), (struct size){int_max(rect_width(area), 1),
								int_max(rect_height(area), 1)});
	button->face =
		layer_add_sprite(panel->layer, face_image(button, button_inks(button, false)),
				 rect_origin(rect_inset(area, -reach)));
	widget_add_target(&button->widget, button->area);
	return button;
}

void panel_add_tiles(struct panel *panel, const struct grid_layout *grid, struct button_spec *specs,
		     int count, struct button **buttons)
{
	for (int i = 0; i < count; i++)
		specs[i].look = BUTTON_TILE;
	match_labels(panel->ui, specs, count, grid->cell);
	for (int i = 0; i < count; i++)
		buttons[i] = panel_add_button(panel, grid_layout_cell(grid, i), &specs[i]);
}

enum icon ui_step_icon(const struct ui *ui, int way)
{
	return (way > 0) == ui->right_to_left ? ICON_PREVIOUS : ICON_NEXT;
}

struct rect panel_add_pager(struct panel *panel, struct rect area, int side,
			    struct button_spec spec)
{
	struct row_layout row = {.rest = area, .mirrored = panel->ui->right_to_left};

	row.rest.y1 = area.y0 + side;
	spec.name = "previous";
	spec.icon = ui_step_icon(panel->ui, -1);
	spec.tag--;
	panel_add_button(panel, row_layout_take_start(&row, side), &spec);
	spec.name = "next";
	spec.icon = ui_step_icon(panel->ui, 1);
	spec.tag += 2;
	panel_add_button(panel, row_layout_take_end(&row, side), &spec);
	return (struct rect){row.rest.x0, area.y0, row.rest.x1, area.y1};
}

struct button *panel_add_sprite_button(struct panel *panel, struct sprite *sprite,
				       const struct button_spec *spec)
{
	struct button *button = button_create(panel, spec);

	widget_set_target(&button->widget, sprite);
	return button;
}

const struct button_spec *ui_find_button(const struct ui *ui, int id)
{
	const struct widget *widget = ui_find_widget(ui, id);

	return widget && widget->type == &button_type ? &((struct button *)widget)->spec : NULL;
}

void button_set_lit(struct button *button, bool lit)
{
	button->is_switch = true;
	if (button->lit == lit || !button->face)
		return;
	button->lit = lit;
	sprite_set_image(button->face, face_image(button, button_inks(button, false)));
}

void button_set_enabled(struct button *button, bool enabled)
{
	button->widget.disabled = !enabled;
	sprite_set_opacity(button->face ? button->face : button->widget.target,
			   enabled ? 255 : DISABLED_OPACITY);
}
