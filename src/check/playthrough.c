#include "check/playthrough.h"

#include "base/memory.h"
#include "check/progress.h"
#include "check/reach.h"

/* How long each kind of screen takes to settle, or its confetti to fall. */
enum { PAGE_MS = 700, ATTRACT_MS = 2000, START_MS = 1000, CARD_MS = 450, END_MS = 4000 };

/* Enough for a card's photo to arrive, which may change its layout. */
enum { LOAD_WAIT_MS = 3 * JOB_SIMULATED_MS };

enum { MOVES = 6, MOVE_MS = 250 };

/* Frames cost much the same in any language, so animations are played out only in the first. */
static bool is_first_style(const struct sim_kiosk *sim)
{
	return !sim->large_text && sim->language == sim->checker->exhibit->languages[0];
}

static int settle_ms(const struct sim_kiosk *sim, int milliseconds)
{
	bool takes_screenshot = sim->checker->screenshots && (!sim->large_text || sim->faults->len);

	if (takes_screenshot)
		return milliseconds;
	return is_first_style(sim) ? int_min(milliseconds, PAGE_MS) : LOAD_WAIT_MS;
}

/* Sheets and cards also close by a tap beside them, and a card's photo is there to see as it is. */
static bool is_dispensable(const struct touch_target *widget)
{
	return g_strcmp0(widget->name, "close") == 0 || g_strcmp0(widget->name, "enlarge") == 0;
}

/* Adds the widgets from `z_from` to below `z_to` to the reach check. */
static void note_widgets(struct sim_kiosk *sim, const char *what, int z_from, int z_to,
			 struct location location)
{
	struct target_list widgets = {0};

	ui_list_targets(visit_ui(sim->visit), z_from, z_to, &widgets);
	for (int i = 0; i < widgets.count; i++) {
		location.area = widgets.all[i].area;
		if (!is_dispensable(&widgets.all[i]))
			reach_add(sim->checker->reach, what, location);
	}
	target_list_finish(&widgets);
}

static void note_game_widgets(struct sim_kiosk *sim, const char *what, struct location location)
{
	note_widgets(sim, what, Z_GAME, Z_KIOSK, location);
}

static void check_start(struct sim_kiosk *sim, struct location location)
{
	struct bitmap view = sim->checker->screenshots ? sim_kiosk_view(sim) : (struct bitmap){0};
	const struct ui *ui = visit_ui(sim->visit);

	check_art(sim->checker, &(struct opened_activity){.art = visit_shell(sim->visit)->art,
							  .ui = ui,
							  .view = &view,
							  .location = location});
	bitmap_finish(&view);
}

/* Makes a few random moves, to measure what their frames cost. */
static void make_moves(struct sim_kiosk *sim)
{
	struct random random = {.state = sim->checker->options->seed};

	for (int move = 0; move < MOVES; move++) {
		sim_kiosk_select_any(sim, &random);
		sim_kiosk_attend(sim, MOVE_MS);
	}
}

static void play_to_the_end(struct sim_kiosk *sim, const struct activity *activity)
{
	for (int i = 0; i < activity->object_count; i++)
		for (int turn = 0; sim_kiosk_show_object(sim, &activity->objects[i], turn);
		     turn++) {
			const char *name = activity->objects[i].name;
			g_autofree char *title =
				turn ? g_strdup_printf("%s (%d)", name, turn + 1) : NULL;

			sim_kiosk_attend(sim, settle_ms(sim, CARD_MS));
			note_game_widgets(sim, "the buttons that turn a card's pages",
					  sim_kiosk_record(sim, activity, SCREENSHOT_DETAIL,
							   title ? title : name));
		}
	if (!sim_kiosk_show_ending(sim))
		return;
	sim_kiosk_attend(sim, int_max(settle_ms(sim, END_MS), START_MS));
	note_game_widgets(sim, "the buttons at the end",
			  sim_kiosk_record(sim, activity, SCREENSHOT_SCREEN, "The end"));
}

static bool open_activity(struct sim_kiosk *sim, const struct activity *activity)
{
	struct checker *checker = sim->checker;
	struct error error;

	if (sim_kiosk_open(sim, activity, &error))
		return true;
	checker_report(checker, SEVERITY_ERROR,
		       (struct location){.activity = activity, .source = error.source}, "%s",
		       error.message);
	checker->unplayable[activity_index(checker, activity)] = true;
	return false;
}

static void play_activity(struct sim_kiosk *sim, const struct activity *activity)
{
	if (!open_activity(sim, activity))
		return;
	sim_kiosk_attend(sim, settle_ms(sim, START_MS));

	struct location start = sim_kiosk_record(sim, activity, SCREENSHOT_SCREEN, "Start");

	note_widgets(sim, REACH_CONTROLS, Z_KIOSK, Z_MODAL,
		     (struct location){.activity = NULL, .screenshot = start.screenshot});
	note_game_widgets(sim, "its buttons", start);
	if (is_first_style(sim)) {
		check_start(sim, start);
		make_moves(sim);
		open_activity(sim, activity);
	}
	play_to_the_end(sim, activity);
}

static const struct kiosk_page {
	enum visit_page page;
	int milliseconds;
	const char *title;
	const char *widgets; /* NULL where a touch anywhere will do */
	int z_from, z_to;
} pages[] = {
	{.page = PAGE_MENU,
	 .milliseconds = PAGE_MS,
	 .title = "Menu",
	 .widgets = "the menu's cards",
	 .z_from = Z_GAME,
	 .z_to = Z_KIOSK},
	{.page = PAGE_LANGUAGES,
	 .milliseconds = PAGE_MS,
	 .title = "Languages",
	 .widgets = "the buttons in the list of languages",
	 .z_from = Z_SHEET,
	 .z_to = Z_BAR},
	{.page = PAGE_ACCESS,
	 .milliseconds = PAGE_MS,
	 .title = "Access",
	 .widgets = "the buttons for access and sound",
	 .z_from = Z_SHEET,
	 .z_to = Z_BAR},
	{.page = PAGE_COUNTDOWN, .milliseconds = PAGE_MS, .title = "Countdown"},
	{.page = PAGE_ATTRACT, .milliseconds = ATTRACT_MS, .title = "While nobody is there"},
};

static void show_pages(struct sim_kiosk *sim, const struct kiosk_page *page)
{
	const struct submenu *last = NULL;

	for (int index = 0, first = 0; visit_show_page(sim->visit, page->page, index); index++) {
		const struct submenu *submenu =
			page->page == PAGE_MENU ? visit_submenu(sim->visit) : NULL;
		g_autoptr(GString) title = g_string_new(page->title);

		first = submenu == last ? first : index;
		last = submenu;
		if (submenu)
			g_string_append_printf(title, ": %s", submenu->name);
		if (index > first)
			g_string_append_printf(title, ", page %d", index - first + 1);
		sim_kiosk_wait(sim, settle_ms(sim, page->milliseconds));

		struct location location =
			sim_kiosk_record(sim, NULL, SCREENSHOT_SCREEN, title->str);

		if (page->widgets)
			note_widgets(sim, page->widgets, page->z_from, page->z_to, location);
	}
}

/* `activity` is NULL for the screens around the games. */
static void play_in_each_style(struct sim_kiosk *sim, const struct activity *activity)
{
	const struct checker *checker = sim->checker;
	int languages = checker->exhibit->language_count;

	for (int style = 0; style < 2 * languages; style++) {
		if (activity && checker->unplayable[activity_index(checker, activity)])
			return;
		sim_kiosk_set_style(sim, style % languages, style >= languages);
		if (activity)
			play_activity(sim, activity);
		for (int i = 0; i < COUNT_OF(pages) && !activity; i++)
			show_pages(sim, &pages[i]);
	}
}

/* Games are played first, so that their faults are marked on their own screenshots and not on those
 * of a page that opens over them. */
void playthrough_run(struct sim_kiosk *sim)
{
	struct checker *checker = sim->checker;
	const struct exhibit *exhibit = checker->exhibit;
	int total = exhibit->activity_count + 1;

	checker->reach = reach_create(&checker->screen, checker->options);
	for (int i = 0; i < exhibit->activity_count; i++) {
		progress_show("Playing", i, total, exhibit->activities[i].name);
		sim->load = &checker->loads[i];
		play_in_each_style(sim, &exhibit->activities[i]);
	}
	progress_show("Playing", total - 1, total, "the menu");
	sim->load = &checker->shell;
	play_in_each_style(sim, NULL);
	check_texts(checker, visit_ui(sim->visit)->fonts);
	reach_report(checker->reach, checker);
	g_clear_pointer(&checker->reach, reach_destroy);
}
