/* The keypad. A visitor may come upon it by accident, so there are many ways out. */
#include "kiosk/staff/page.h"

#include <glib.h>

enum { KEYPAD_IDLE_SECONDS = 15, COLUMNS = 3, ROWS = 4 };

/* A digit's tag is the digit. */
enum { TAG_ERASE = 10, TAG_OK };

static int seconds_to_wait(const struct staff *staff)
{
	return seconds_until(staff->lock.next_try, staff_now(staff));
}

static void add_dots(struct staff_view *view, struct rect area, int typed)
{
	int count = int_max(typed, PIN_FEWEST_DIGITS);
	int pitch = int_clamp(rect_width(area) / count, 2, int_max(rect_height(area), 2));
	int side = pitch * 3 / 5;
	struct bitmap bitmap = bitmap_create((struct size){count * pitch, pitch});
	const struct theme *theme = &view->ui->theme;

	for (int i = 0; i < count; i++) {
		struct rect cell = rect_at((struct point){i * pitch, 0}, size_square(pitch));

		shape_rounded(&bitmap, rect_centred(size_square(side), cell), side / 2,
			      i < typed ? theme->accent : theme->raised);
	}
	layer_add_bitmap(panel_layer(view->readout), &bitmap,
			 rect_origin(rect_centred(bitmap.size, area)));
}

static char *prompt_words(const struct staff *staff)
{
	if (seconds_to_wait(staff))
		return label_fill_numbers(staff_label(staff, "staff-pin-wait"),
					  seconds_to_wait(staff), 0);
	return g_strdup(
		staff_label(staff, staff->state.pin.was_wrong ? "staff-pin-wrong" : "staff-pin"));
}

static void show_prompt(struct staff *staff)
{
	struct staff_view *view = staff->view;
	struct rect area = staff->state.pin.prompt;
	g_autofree char *words = prompt_words(staff);

	staff->state.pin.wait_shown = seconds_to_wait(staff);
	layer_clear(panel_layer(view->readout));
	add_dots(view, rect_take_foot(&area, rect_height(area) / 2, 0),
		 (int)strlen(staff->state.pin.digits));
	panel_add_text(view->readout, area,
		       &(struct text){.words = words,
				      .role = TEXT_BODY,
				      .colour = view->ui->theme.on_background_muted,
				      .across = ALIGN_CENTRE});
}

static struct button_spec key_at(int place)
{
	static const char *const digits[] = {"1", "2", "3", "4",  "5", "6",
					     "7", "8", "9", NULL, "0", NULL};

	if (digits[place])
		return (struct button_spec){
			.name = digits[place], .label = digits[place], .tag = *digits[place] - '0'};
	if (place % COLUMNS == 0)
		return (struct button_spec){.name = "erase", .icon = ICON_ERASE, .tag = TAG_ERASE};
	return (struct button_spec){
		.name = "ok", .look = BUTTON_PRIMARY, .icon = ICON_TICK, .tag = TAG_OK};
}

/* Returns the part of the area that they take. */
static struct rect add_keys(struct staff_view *view, struct rect area)
{
	struct grid_layout grid = grid_layout_fill(area, COLUMNS, ROWS, view->ui->metrics.gap);

	grid.cell = size_square(size_shorter(grid.cell));
	for (int i = 0; i < COLUMNS * ROWS; i++)
		staff_view_add_button(view, grid_layout_cell(&grid, i), key_at(i));
	return rect_union(grid_layout_cell(&grid, 0), grid_layout_cell(&grid, COLUMNS * ROWS - 1));
}

/* The title and the prompt, with the way out beneath them. */
static void add_words(struct staff *staff, struct staff_view *view, struct rect area)
{
	const struct metrics *metrics = &view->ui->metrics;
	int control = metrics->control;
	struct button_spec close = {.name = "close",
				    .icon = ICON_CLOSE,
				    .label = staff_label(staff, "staff-cancel"),
				    .tag = TAG_BACK};
	struct size button = {int_min(ui_button_width(view->ui, &close), rect_width(area)),
			      control};
	struct rect foot = rect_take_foot(&area, control, metrics->gap);
	int line = int_min(rect_height(area) / 3, control * 4 / 5);

	if (rect_height(area) > 4 * line) {
		area = rect_centred((struct size){rect_width(area), 4 * line}, area);
		staff_view_add_icon(view->panel, rect_take_top(&area, line, 0), ICON_LOCK,
				    view->ui->theme.accent);
	}
	panel_add_text(view->panel, rect_take_top(&area, line, 0),
		       &(struct text){.words = staff_label(staff, "staff-only"),
				      .role = TEXT_HEADING,
				      .colour = view->ui->theme.on_background,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
	staff->state.pin.prompt = area;
	staff_view_add_button(view, rect_centred(button, foot), close);
}

/* The words are beside the keys, or above them on a tall screen. */
static void pin_build(struct staff *staff, struct staff_view *view)
{
	int control = view->ui->metrics.control;
	bool is_wide = rect_width(view->room) > rect_height(view->room);
	struct size most = is_wide ? (struct size){control * 12, control * 13 / 2}
				   : (struct size){control * 7, control * 12};
	struct rect words = rect_intersect(rect_centred(most, view->room), view->room);
	struct rect keys = words;

	if (is_wide)
		words.x1 = keys.x0 = rect_centre(words).x;
	else
		keys = rect_take_foot(&words, rect_height(words) * 14 / 25, control / 3);
	staff->state.pin.keys = add_keys(view, keys);
	add_words(staff, view, words);
	show_prompt(staff);
}

static void try_digits(struct staff *staff)
{
	if (pin_lock_try(&staff->lock, staff->state.pin.digits, staff_now(staff))) {
		staff->is_unlocked = true;
		staff_go(staff, &staff_menu_page);
		return;
	}
	staff_report(staff, "action", "wrong-pin");
	memset(staff->state.pin.digits, 0, sizeof staff->state.pin.digits);
	staff->state.pin.was_wrong = true;
	show_prompt(staff);
}

static void pin_pressed(struct staff *staff, int tag)
{
	char *digits = staff->state.pin.digits;
	size_t length = strlen(digits);

	if (seconds_to_wait(staff))
		return;
	if (tag == TAG_OK && length) {
		try_digits(staff);
		return;
	}
	if (tag == TAG_ERASE && length)
		digits[length - 1] = '\0';
	else if (tag < TAG_ERASE && length < PIN_MOST_DIGITS)
		digits[length] = (char)('0' + tag);
	staff->state.pin.was_wrong = false;
	show_prompt(staff);
}

static void pin_tapped(struct staff *staff, struct point at)
{
	int slack = staff->view->ui->metrics.near;

	if (!rect_contains(rect_inset(staff->state.pin.keys, -slack), at))
		staff_go_back(staff);
}

static moment pin_step(struct staff *staff, moment now G_GNUC_UNUSED)
{
	int left = seconds_to_wait(staff);

	if (left != staff->state.pin.wait_shown)
		show_prompt(staff);
	return left ? staff->lock.next_try - seconds(left - 1) : NEVER;
}

const struct staff_page pin_page = {
	.name = "pin",
	.idle_seconds = KEYPAD_IDLE_SECONDS,
	.build = pin_build,
	.pressed = pin_pressed,
	.tapped = pin_tapped,
	.step = pin_step,
};
