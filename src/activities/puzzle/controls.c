#include "activities/puzzle/controls.h"

#include "base/memory.h"
#include "ui/panel.h"
#include "ui/tween.h"

#include <glib.h>

enum { STORY_FADE_MS = 300 };

/* The labels of the commands come first, in their order. */
enum { LABEL_EASY = COMMAND_HARDER + 1, LABEL_HARD, LABEL_MOVES, LABEL_PRAISE, LABEL_COUNT };

const struct label puzzle_labels[] = {
	[COMMAND_PEEK] = {"peek", "Peek", "Modèle", "Modelo", "Vorlage", "الصورة"},
	[COMMAND_NUMBERS] = {"numbers", "Numbers", "Numéros", "Números", "Zahlen", "الأرقام"},
	[COMMAND_SWAP] = {"swap", "Swap", "Échanger", "Cambiar", "Tauschen", "تبديل"},
	[COMMAND_UNDO] = {"undo", "Undo", "Annuler", "Deshacer", "Zurück", "تراجع"},
	[COMMAND_HINT] = {"hint", "Hint", "Indice", "Pista", "Tipp", "تلميح"},
	[COMMAND_FINISH] = {"finish", "Finish it", "Résoudre", "Resolver", "Lösen", "أكمِلها"},
	[COMMAND_AGAIN] = {"shuffle", "Again", "Rejouer", "Otra vez", "Nochmal", "مرة أخرى"},
	[COMMAND_HARDER] = {"harder", "Harder", "Plus dur", "Más difícil", "Schwerer", "أصعب"},
	[LABEL_EASY] = {"easy", "Easy", "Facile", "Fácil", "Leicht", "سهل"},
	[LABEL_HARD] = {"hard", "Hard", "Difficile", "Difícil", "Schwer", "صعب"},
	[LABEL_MOVES] = {"moves", "Moves:", "Coups\u00a0:", "Movimientos:", "Züge:", "الحركات:"},
	[LABEL_PRAISE] = {"solved", "You did it!", "Bravo\u00a0!", "¡Lo lograste!", "Geschafft!",
			  "أحسنت!"},
	[LABEL_COUNT] = {NULL},
};

static const enum icon icons[] = {
	[COMMAND_PEEK] = ICON_PEEK,   [COMMAND_NUMBERS] = ICON_NUMBERS,
	[COMMAND_SWAP] = ICON_SWAP,   [COMMAND_UNDO] = ICON_UNDO,
	[COMMAND_HINT] = ICON_HINT,   [COMMAND_FINISH] = ICON_FINISH,
	[COMMAND_AGAIN] = ICON_AGAIN, [COMMAND_HARDER] = ICON_STAR,
};

struct controls {
	struct controls_spec spec;
	struct panel *panel;
	struct tween opacity;
	struct button *tools[TOOL_COUNT]; /* NULL beside the story */
	struct rect count_area;
	struct sprite *count;
	int count_shown;
};

static const char *label_of(const struct controls *controls, int label)
{
	return ui_label(controls->spec.ui, &puzzle_labels[label]);
}

static struct rect placed(const struct controls *controls, struct rect area)
{
	return ui_mirror(controls->spec.ui, area, controls->spec.room);
}

static struct button_spec button_for(const struct controls *controls, enum puzzle_command command,
				     enum button_look look)
{
	return (struct button_spec){.look = look,
				    .icon = icons[command],
				    .label = label_of(controls, command),
				    .pressed = controls->spec.command,
				    .data = controls->spec.data,
				    .tag = command};
}

static void add_tools(struct controls *controls)
{
	const struct puzzle_layout *layout = &controls->spec.art->layout;
	struct size grid = {layout->tool_columns, TOOL_COUNT / layout->tool_columns};
	struct size spread = {rect_width(layout->tools) + layout->gap,
			      rect_height(layout->tools) + layout->gap};
	struct size tile = {spread.width / grid.width - layout->gap,
			    spread.height / grid.height - layout->gap};
	struct button_spec specs[TOOL_COUNT];

	for (int tool = 0; tool < TOOL_COUNT; tool++)
		specs[tool] = button_for(controls, tool, BUTTON_TILE);
	ui_match_labels(controls->spec.ui, specs, TOOL_COUNT, tile);
	for (int tool = 0; tool < TOOL_COUNT; tool++) {
		struct rect area =
			rect_shift(patch_of(spread, grid, tool), rect_origin(layout->tools));

		area.x1 -= layout->gap;
		area.y1 -= layout->gap;
		controls->tools[tool] =
			panel_add_button(controls->panel, placed(controls, area), &specs[tool]);
	}
}

static void add_slider(struct controls *controls)
{
	struct rect area = controls->spec.art->layout.slider;
	struct slider_spec spec = {.steps = SIZE_HARD - SIZE_EASY + 1,
				   .value = controls->spec.size - SIZE_EASY,
				   .low_label = label_of(controls, LABEL_EASY),
				   .high_label = label_of(controls, LABEL_HARD),
				   .changed = controls->spec.step_chosen,
				   .data = controls->spec.data};

	if (!rect_is_empty(area))
		panel_add_slider(controls->panel, placed(controls, area), &spec);
}

/* Writes at the top of `area`, in at most `most` pixels of height, and takes that off it. */
static void add_line(struct controls *controls, struct rect *area, int most,
		     const struct text *text)
{
	if (!text->words || most <= 0)
		return;

	struct size room = {rect_width(*area), most};
	int height = ui_measure_text(controls->spec.ui, text, room).height;

	panel_add_text(controls->panel, placed(controls, rect_at(rect_origin(*area), room)), text);
	area->y0 += height + controls->spec.art->layout.gap / 3;
}

/* The finished picture in small, to work from, where there is room for it to be of use. It goes
 * at the top of `area`, and returns the width that it took. */
static int add_miniature(struct controls *controls, struct rect area, enum align side)
{
	const struct ui *ui = controls->spec.ui;
	const struct bitmap *miniature = &controls->spec.art->miniature;
	struct size size =
		size_fit(miniature->size,
			 (struct size){int_clamp(rect_width(area), 1, miniature->size.width),
				       int_clamp(rect_height(area), 1, miniature->size.height)});
	struct point at = {side == ALIGN_END ? area.x1 - size.width : area.x0, area.y0};

	if (int_max(size.width, size.height) < 2 * ui->metrics.control)
		return 0;

	struct bitmap bitmap = picture_scale(miniature, size);

	shape_round_corners(&bitmap, int_min(ui->metrics.radius, size.height / 8));
	layer_add_bitmap(panel_layer(controls->panel), &bitmap,
			 rect_origin(placed(controls, rect_at(at, size))));
	return size.width;
}

static void add_words(struct controls *controls)
{
	const struct ui *ui = controls->spec.ui;
	const struct settings *settings = controls->spec.settings;
	struct rect area = controls->spec.art->layout.words;
	struct text title = {ui_text(ui, settings, "title"), TEXT_HEADING, ui->theme.on_background};
	struct text credit = {ui_text(ui, settings, "credit"), TEXT_SMALL,
			      ui->theme.on_background_muted};
	struct text count = {label_of(controls, LABEL_MOVES), TEXT_BODY, ui->theme.on_background};
	struct size count_room = {rect_width(area), int_max(rect_height(area) / 3, 1)};
	int gap = controls->spec.art->layout.gap;
	bool wide = rect_width(area) > 2 * rect_height(area) &&
		    rect_width(area) > 9 * ui->metrics.control;

	if (wide)
		area.x1 -= gap + add_miniature(controls,
					       (struct rect){area.x1 - rect_width(area) * 2 / 5,
							     area.y0, area.x1, area.y1 - gap},
					       ALIGN_END);
	if (wide && rect_height(area) >= 3 * ui->metrics.control)
		title.role = TEXT_DISPLAY;
	controls->count_area = placed(controls, area);
	area.y1 -= ui_measure_text(ui, &count, count_room).height;
	controls->count_area.y0 = area.y1;
	add_line(controls, &area, rect_height(area) * (credit.words ? 3 : 5) / 5, &title);
	add_line(controls, &area, rect_height(area), &credit);
	if (!wide)
		add_miniature(controls,
			      (struct rect){area.x0, area.y0 + gap, area.x1, area.y1 - gap},
			      ALIGN_START);
}

static struct controls *create_empty(const struct controls_spec *spec)
{
	struct controls *controls = memory_create(1, sizeof *controls);

	controls->spec = *spec;
	controls->panel = panel_create(spec->ui, Z_CARD);
	return controls;
}

struct controls *controls_create(const struct controls_spec *spec)
{
	struct controls *controls = create_empty(spec);

	controls->opacity = tween_at_rest(255);
	add_words(controls);
	add_slider(controls);
	add_tools(controls);
	return controls;
}

/* The caller frees it. */
static char *count_words(const struct controls *controls, int move_count)
{
	return g_strdup_printf("%s %d", label_of(controls, LABEL_MOVES), move_count);
}

/* At the foot of `area`, if the story has left room. */
static void add_praise(struct controls *controls, struct rect area, int move_count)
{
	const struct ui *ui = controls->spec.ui;
	g_autofree char *words = count_words(controls, move_count);
	bool roomy = rect_height(area) >= 3 * ui->metrics.control;
	struct text praise = {label_of(controls, LABEL_PRAISE), roomy ? TEXT_DISPLAY : TEXT_HEADING,
			      ui->theme.on_background, .down = ALIGN_END};
	struct text count = {words, TEXT_BODY, ui->theme.on_background_muted, .down = ALIGN_END};

	if (rect_height(area) >= ui->metrics.control * 3 / 2) {
		panel_add_text(controls->panel, area, &count);
		area.y1 -= ui_measure_text(ui, &count, rect_size(area)).height;
	}
	area.y0 = int_max(area.y0, area.y1 - ui->metrics.control * 3 / 2);
	if (rect_height(area) >= ui->metrics.control / 2)
		panel_add_text(controls->panel, area, &praise);
}

struct controls *controls_create_story(const struct controls_spec *spec, int move_count,
				       bool unaided, moment now)
{
	struct controls *controls = create_empty(spec);
	struct ui *ui = spec->ui;
	struct rect area = spec->art->layout.aside;
	bool can_be_harder = !rect_is_empty(spec->art->layout.slider) && spec->size < SIZE_HARD;
	struct button_spec buttons[] = {button_for(controls, COMMAND_AGAIN, BUTTON_PRIMARY),
					button_for(controls, COMMAND_HARDER, BUTTON_PLAIN)};
	struct card_spec card = {.title = ui_text(ui, spec->settings, "title"),
				 .text = ui_text(ui, spec->settings, "text"),
				 .credit = ui_text(ui, spec->settings, "credit"),
				 .buttons = buttons,
				 .button_count = can_be_harder ? 2 : 1};

	struct size size = ui_measure_card(ui, &card, rect_size(area));
	struct rect plate = {area.x0, area.y1 - size.height, area.x1, area.y1};

	if (rect_width(area) - size.width >= 5 * ui->metrics.control) {
		plate.x0 = area.x1 - size.width;
		area.x1 = plate.x0 - spec->art->layout.gap;
	} else {
		area.y1 = plate.y0 - spec->art->layout.gap;
	}
	panel_add_card(controls->panel, placed(controls, plate), &card);
	if (unaided)
		add_praise(controls, placed(controls, area), move_count);
	tween_to(&controls->opacity, 255, now, ui_duration(ui, millis(STORY_FADE_MS)), EASE_OUT);
	return controls;
}

void controls_destroy(struct controls *controls)
{
	if (!controls)
		return;
	panel_destroy(controls->panel);
	free(controls);
}

static void show_count(struct controls *controls, int move_count)
{
	if (controls->count && controls->count_shown == move_count)
		return;

	g_autofree char *words = count_words(controls, move_count);
	struct text text = {words, TEXT_BODY, controls->spec.ui->theme.on_background};

	sprite_destroy(controls->count);
	controls->count = panel_add_text(controls->panel, controls->count_area, &text);
	controls->count_shown = move_count;
}

moment controls_advance(struct controls *controls, const struct controls_state *state, moment now)
{
	if (!controls)
		return NEVER;
	if (controls->tools[0]) {
		for (int tool = 0; tool < TOOL_COUNT; tool++)
			button_set_lit(controls->tools[tool], state->lit[tool]);
		button_set_enabled(controls->tools[COMMAND_UNDO], state->can_undo);
		show_count(controls, state->move_count);
	}
	layer_set_opacity(panel_layer(controls->panel),
			  (int)lround(tween_value(&controls->opacity, now)));
	return tween_wake(&controls->opacity, now);
}
