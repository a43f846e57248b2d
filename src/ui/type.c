/* Text by its role: how large it is, and how it gives way when there is too little room. */
#include "ui/widget.h"

#include "base/memory.h"

/* A few fixed steps, so that neighbouring labels agree and drawn glyphs are used again. */
static const int shrink_steps[] = {100, 90, 80, 70, 60, 50, 42, 35, 28, 22, 17, 12, 8, 5};

static const struct {
	double size, larger;
	bool bold;
} roles[] = {
	[TEXT_SMALL] = {.size = 0.72, .larger = 1.4},
	[TEXT_BODY] = {.size = 1, .larger = 1.4},
	[TEXT_BUTTON] = {.size = 1, .larger = 1.2, .bold = true},
	[TEXT_HEADING] = {.size = 1.35, .larger = 1.25, .bold = true},
	[TEXT_DISPLAY] = {.size = 2.3, .larger = 1.1, .bold = true},
};

struct fonts *fonts_of(const struct exhibit *exhibit)
{
	struct font_choice choices[MAX_LANGUAGES + 1];
	int count = 0;

	for (int i = 0; i <= exhibit->language_count; i++) {
		const char *language = i ? exhibit->languages[i - 1] : NULL;
		const char *file = settings_font(exhibit->settings, "font", language);

		if (file)
			choices[count++] = (struct font_choice){.language = language, .file = file};
	}
	return fonts_create_with(choices, count);
}

/* 6.1 mm; more on a wall, and less on a panel that would then hold only a few words. */
double screen_capital(const struct screen *screen)
{
	double shorter = int_min(screen->size.width, screen->size.height);

	return fmin(fmax(6.1 * screen->pixels_per_mm, shorter / 48), shorter / 30);
}

double ui_capital(const struct ui *ui, enum text_role role)
{
	return screen_capital(&ui->screen) * roles[role].size *
	       (ui->large_text ? roles[role].larger : 1);
}

static const char *language_of(const struct ui *ui, const struct text *text)
{
	return text->language ? text->language : ui->language;
}

struct passage ui_set_text(const struct ui *ui, const struct text *text, int percent, int width)
{
	/* The plain look sets its largest words as a gallery does its wall texts. */
	bool is_light = ui->theme.is_plain && text->role == TEXT_DISPLAY;
	struct font_spec style = {.language = language_of(ui, text),
				  .bold = roles[text->role].bold && !is_light,
				  .capital = ui_capital(ui, text->role) * percent / 100};

	return passage_create(ui->fonts, text->words, &style, width);
}

/* From the room that it took at one size, the largest at which its lines could fit if they
 * were packed perfectly. It saves shaping a long text at every step. */
static int percent_at_most(const struct fitted *tried, struct size room)
{
	double needed = tried->passage.length * tried->passage.line_height;
	double offered = 1.1 * (double)rect_area(rect_of(room));

	return needed > offered ? (int)(tried->percent * sqrt(offered / needed)) : tried->percent;
}

struct fitted ui_fit_text(const struct ui *ui, const struct text *text, struct size room)
{
	struct fitted fitted = {0};
	int most = 100 - text->shrink;

	for (int i = 0; i < COUNT_OF(shrink_steps); i++) {
		if (shrink_steps[i] > most && i + 1 < COUNT_OF(shrink_steps))
			continue;
		passage_finish(&fitted.passage);
		fitted = (struct fitted){.passage =
						 ui_set_text(ui, text, shrink_steps[i], room.width),
					 .percent = shrink_steps[i]};

		struct size size = passage_size(&fitted.passage);

		if (size.width <= room.width && size.height <= room.height &&
		    (!fitted.passage.broke_word || fitted.percent <= LEGIBLE_PERCENT))
			break;
		most = percent_at_most(&fitted, room);
	}
	return fitted;
}

struct size ui_shrink_text(const struct ui *ui, struct text *text, struct size room, int *least)
{
	struct fitted fitted = ui_fit_text(ui, text, room);
	struct size size = passage_size(&fitted.passage);

	text->shrink = 100 - fitted.percent;
	if (fitted.passage.line_count)
		*least = int_min(*least, fitted.passage.broke_word ? 0 : fitted.percent);
	passage_finish(&fitted.passage);
	return size;
}

void ui_match_texts(const struct ui *ui, struct text *texts, int count, struct size room, int most,
		    int for_outlier)
{
	int shared = count ? texts[0].shrink : 0;

	for (int i = 0; i < count; i++) {
		texts[i].shrink = shared;

		struct fitted fitted = ui_fit_text(ui, &texts[i], room);
		int own = 100 - fitted.percent;

		shared = int_max(shared, own <= most ? own : for_outlier);
		passage_finish(&fitted.passage);
	}
	for (int i = 0; i < count; i++)
		texts[i].shrink = shared;
}

void ui_review_text(const struct ui *ui, const struct text *text, const struct fitted *fitted,
		    struct rect area)
{
	struct text_fault fault = {.kind = TEXT_TOO_LONG,
				   .words = text->words,
				   .language = language_of(ui, text),
				   .area = area,
				   .character = fitted->passage.missing,
				   .percent = fitted->percent,
				   .broke_word = fitted->passage.broke_word};

	if (!ui->watcher.fault || !fitted->passage.line_count)
		return;
	if (fitted->pages > ui_most_pages(ui))
		fault.pages = fitted->pages;
	if (fault.percent < LEGIBLE_PERCENT || fault.broke_word || fault.pages)
		ui->watcher.fault(ui->watcher.data, &fault);
	fault.kind = TEXT_MISSING_GLYPH;
	if (fault.character)
		ui->watcher.fault(ui->watcher.data, &fault);
}

static struct size size_within(const struct fitted *fitted, struct size room)
{
	struct size size = passage_size(&fitted->passage);

	return (struct size){int_clamp(size.width, 0, room.width),
			     int_clamp(size.height, 0, room.height)};
}

struct size ui_measure_text(const struct ui *ui, const struct text *text, struct size room)
{
	struct fitted fitted = ui_fit_text(ui, text, room);
	struct size size = size_within(&fitted, room);

	passage_finish(&fitted.passage);
	return size;
}

static struct bitmap draw_lines(const struct text *text, const struct fitted *fitted, int first,
				struct size size)
{
	struct bitmap bitmap = bitmap_create(size);

	passage_draw(&fitted->passage, first, &bitmap, rect_of(size), text->across, text->colour);
	return bitmap;
}

struct bitmap ui_render_text(const struct ui *ui, const struct text *text, struct size room)
{
	struct fitted fitted = ui_fit_text(ui, text, room);
	struct bitmap bitmap = draw_lines(text, &fitted, 0, size_within(&fitted, room));

	ui_review_text(ui, text, &fitted, (struct rect){0});
	passage_finish(&fitted.passage);
	return bitmap;
}

/* Words that fill as many lines of the same width have wrapped in the same places. */
struct image *ui_text_image(const struct ui *ui, const struct text *text,
			    const struct fitted *fitted, int first, struct size size)
{
	g_autofree char *key = g_strdup_printf(
		"text %d %d %x %d %dx%d %dx%d %d %s %s", text->role, fitted->percent, text->colour,
		text->across, fitted->passage.width, fitted->passage.line_count, size.width,
		size.height, first, language_of(ui, text), text->words ? text->words : "");
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	struct bitmap bitmap = draw_lines(text, fitted, first, size);

	return ui_keep_image(ui, key, &bitmap);
}

struct sprite *panel_add_text(struct panel *panel, struct rect area, const struct text *text)
{
	const struct ui *ui = panel->ui;
	struct fitted fitted = ui_fit_text(ui, text, rect_size(area));
	struct size size = size_within(&fitted, rect_size(area));
	struct point at = {area.x0 + (rect_width(area) - size.width) * (int)text->across / 2,
			   area.y0 + (rect_height(area) - size.height) * (int)text->down / 2};
	struct sprite *sprite =
		layer_add_sprite(panel->layer, ui_text_image(ui, text, &fitted, 0, size),
				 rect_origin(ui_mirror(ui, rect_at(at, size), area)));

	sprite_set_owner(sprite, (void *)text->words); /* for ui_list_texts */
	ui_review_text(ui, text, &fitted, area);
	passage_finish(&fitted.passage);
	return sprite;
}
