#include "ui/widget.h"

#include "ui/tween.h"

/* A press stays lit for a moment, so that the quickest tap is seen. */
enum { GLOW_FADE_MS = 220, GLOW_Z = 1000, DISABLED_OPACITY = 96, SOLID_ALPHA = 200 };

/* A label that must shrink by more percent than this does so alone. */
enum { MOST_SHARED = 100 - LEGIBLE_PERCENT };

struct button {
	struct widget widget;
	struct button_spec spec; /* owns its strings */
	struct rect area;
	struct sprite *face; /* NULL if the target is the caller's own sprite */
	struct sprite *glow; /* over the face while it is pressed */
	struct tween brightness;
	bool lit;
};

struct inks {
	uint32_t ground, figure;
};

static struct text label_of(const struct ui *ui, const struct button_spec *spec, struct size size)
{
	enum text_role on_tile =
		size.height >= ui->metrics.control * 3 / 2 ? TEXT_BODY : TEXT_SMALL;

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

/* Small type gives up less for the sake of a margin. */
static int shrink_for(const struct ui *ui, const struct button_spec *spec, struct size size)
{
	struct text text = label_of(ui, spec, size);
	struct size room = tight_room(spec, size);
	struct size inner = {int_min(room.width, size.width * 5 / 6), room.height};

	text.shrink = int_min(ui_text_shrink(ui, &text, inner), text.role == TEXT_SMALL ? 10 : 30);
	return ui_text_shrink(ui, &text, room);
}

void ui_match_labels(const struct ui *ui, struct button_spec *specs, int count, struct size size)
{
	int shrink = 0;

	for (int i = 0; i < count; i++)
		if (has_label(&specs[i]))
			shrink = int_max(shrink, shrink_for(ui, &specs[i], size));
	for (int i = 0; i < count; i++)
		specs[i].shrink = int_min(shrink, MOST_SHARED);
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
			       struct inks inks)
{
	const struct ui *ui = button->widget.panel->ui;
	struct size size = rect_size(button->area);
	int radius = button->spec.look == BUTTON_TILE ? ui->metrics.radius : size.height / 2;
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

/* Borrowed, as from ui_kept_image. */
static struct image *face_image(const struct button *button, struct inks inks)
{
	const struct ui *ui = button->widget.panel->ui;
	const struct button_spec *spec = &button->spec;
	struct size size = rect_size(button->area);
	g_autofree char *key = g_strdup_printf(
		"button %d %d %d %dx%d %x %x %s %s", spec->look, spec->icon, spec->shrink,
		size.width, size.height, inks.ground, inks.figure,
		spec->language ? spec->language : "", spec->label ? spec->label : "");
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	struct text text = label_of(ui, spec, size);
	struct fitted label = fit_label(ui, spec, size);
	struct bitmap bitmap = draw_face(button, &label, inks);

	ui_review_text(ui, &text, &label, button->area);
	passage_finish(&label.passage);
	return ui_keep_image(ui, key, &bitmap);
}

static struct inks button_inks(const struct button *button, bool pressed)
{
	const struct theme *theme = &button->widget.panel->ui->theme;
	bool accented = button->lit || button->spec.look == BUTTON_PRIMARY;

	if (accented && pressed)
		return (struct inks){theme->on_accent, theme->accent};
	if (accented || pressed)
		return (struct inks){theme->accent, theme->on_accent};
	return (struct inks){theme->raised, theme->on_raised};
}

/* A wash of the accent colour in the sprite's own shape. */
static struct bitmap wash_over(const struct sprite *sprite, uint32_t accent)
{
	struct bitmap wash =
		image_copy(sprite_image(sprite), rect_of(rect_size(sprite_bounds(sprite))));
	uint32_t tint = pixel_scale(accent, 110);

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

	struct bitmap wash = wash_over(button->widget.target, panel->ui->theme.accent);

	button->glow =
		layer_add_bitmap(panel->layer, &wash, sprite_position(button->widget.target));
	sprite_set_z(button->glow, GLOW_Z);
}

static void button_light(struct button *button)
{
	if (!button->glow)
		button_add_glow(button);
	button->brightness = tween_at_rest(255);
	sprite_set_opacity(button->glow, 255);
}

static void button_dim(struct button *button, moment now)
{
	if (button->brightness.to > 0)
		tween_to(&button->brightness, 0, now, millis(GLOW_FADE_MS), EASE_IN_OUT);
}

static void button_select(struct widget *widget, moment now)
{
	struct button *button = (struct button *)widget;

	button_light(button);
	button_dim(button, now);
	if (button->spec.pressed)
		button->spec.pressed(button->spec.data, button->spec.tag, now);
}

static void button_touch(struct widget *widget, const struct contact *contact)
{
	struct button *button = (struct button *)widget;
	bool near = widget_is_near(widget, contact->at);

	if (near && contact->phase == CONTACT_UP)
		button_select(widget, contact->time);
	else if (near && widget->fingers > 0)
		button_light(button);
	else
		button_dim(button, contact->time);
}

static moment button_advance(struct widget *widget, moment now)
{
	struct button *button = (struct button *)widget;

	if (!button->glow)
		return NEVER;

	moment wake = tween_wake(&button->brightness, now);

	sprite_set_opacity(button->glow, (int)tween_value(&button->brightness, now));
	if (wake == NEVER && button->brightness.to == 0)
		g_clear_pointer(&button->glow, sprite_destroy);
	return wake;
}

static void button_finish(struct widget *widget)
{
	struct button *button = (struct button *)widget;

	g_free((char *)button->spec.label);
	g_free((char *)button->spec.language);
}

static const struct widget_type button_type = {
	.touch = button_touch,
	.select = button_select,
	.advance = button_advance,
	.finish = button_finish,
};

static struct button *button_create(struct panel *panel, const struct button_spec *spec)
{
	struct button *button = widget_create(panel, &button_type, sizeof *button);

	button->spec = *spec;
	button->spec.label = g_strdup(spec->label);
	button->spec.language = g_strdup(spec->language);
	return button;
}

struct button *panel_add_button(struct panel *panel, struct rect area,
				const struct button_spec *spec)
{
	struct button *button = button_create(panel, spec);
	int reach = ui_shadow_reach(panel->ui);

	button->area = rect_at(rect_origin(area), (struct size){int_max(rect_width(area), 1),
								int_max(rect_height(area), 1)});
	button->face =
		layer_add_sprite(panel->layer, face_image(button, button_inks(button, false)),
				 rect_origin(rect_inset(area, -reach)));
	widget_add_target(&button->widget, button->area);
	return button;
}

struct button *panel_add_sprite_button(struct panel *panel, struct sprite *sprite,
				       const struct button_spec *spec)
{
	struct button *button = button_create(panel, spec);

	widget_set_target(&button->widget, sprite);
	return button;
}

void button_set_lit(struct button *button, bool lit)
{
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
