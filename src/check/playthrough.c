#include "check/playthrough.h"

#include "base/memory.h"
#include "check/progress.h"
#include "check/reach.h"

/* How long each kind of screen takes to settle, or its confetti to fall. */
enum { PAGE_MS = 700, ATTRACT_MS = 2000, START_MS = 1000, CARD_MS = 450, END_MS = 4000 };

/* Enough for a card's photo to arrive, which may change its layout. */
enum { GLANCE_MS = 3 * JOB_SIMULATED_MS };

enum { MOVES = 6, MOVE_MS = 250 };

/* Frames cost much the same in any language, so only the first is watched for its own sake. */
static bool is_first_style(const struct sim_kiosk *sim)
{
	return !sim->large_text && sim->language == sim->checker->exhibit->languages[0];
}

static int settling(const struct sim_kiosk *sim, int milliseconds)
{
	bool is_pictured = sim->checker->screenshots && (!sim->large_text || sim->faults->len);

	if (is_pictured)
		return milliseconds;
	return is_first_style(sim) ? int_min(milliseconds, PAGE_MS) : GLANCE_MS;
}

/* Notes the reach of the widgets from `z_from` to below `z_to`. */
static void note_widgets(struct sim_kiosk *sim, const char *what, int z_from, int z_to,
			 struct location location)
{
	struct target_list widgets = {0};

	ui_list_targets(visit_ui(sim->visit), z_from, z_to, &widgets);
	/* A sheet's last button only closes it, as the one that opened it does too. */
	for (int i = 0; i < widgets.count - (z_from == Z_SHEET); i++) {
		location.area = widgets.all[i].area;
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

/* A few moves as a visitor might make them, for what their frames cost. */
static void make_moves(struct sim_kiosk *sim)
{
	struct random random = {sim->checker->options->seed};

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

			sim_kiosk_attend(sim, settling(sim, CARD_MS));
			note_game_widgets(sim, "the buttons that turn a card's pages",
					  sim_kiosk_record(sim, activity, SCREENSHOT_DETAIL,
							   title ? title : name));
		}
	if (!sim_kiosk_show_ending(sim))
		return;
	sim_kiosk_attend(sim, int_max(settling(sim, END_MS), START_MS));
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
	sim_kiosk_attend(sim, settling(sim, START_MS));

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

static void show_pages(struct sim_kiosk *sim)
{
	static const struct {
		enum visit_page page;
		int milliseconds;
		const char *title;
		const char *widgets; /* NULL where a touch anywhere will do */
		int z_from, z_to;
	} pages[] = {
		{PAGE_MENU, PAGE_MS, "Menu", "the menu's cards", Z_GAME, Z_KIOSK},
		{PAGE_LANGUAGES, PAGE_MS, "Languages", "the buttons in the list of languages",
		 Z_SHEET, Z_BAR},
		{PAGE_ACCESS, PAGE_MS, "Access", "the buttons for access and sound", Z_SHEET,
		 Z_BAR},
		{PAGE_COUNTDOWN, PAGE_MS, "Countdown"},
		{PAGE_ATTRACT, ATTRACT_MS, "While nobody is there"},
	};

	for (int i = 0; i < COUNT_OF(pages); i++)
		for (int index = 0; visit_show_page(sim->visit, pages[i].page, index); index++) {
			g_autofree char *title =
				index ? g_strdup_printf("%s, page %d", pages[i].title, index + 1)
				      : NULL;

			sim_kiosk_wait(sim, settling(sim, pages[i].milliseconds));

			struct location location = sim_kiosk_record(sim, NULL, SCREENSHOT_SCREEN,
								    title ? title : pages[i].title);

			if (pages[i].widgets)
				note_widgets(sim, pages[i].widgets, pages[i].z_from, pages[i].z_to,
					     location);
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
		else
			show_pages(sim);
	}
}

/* Games come first, so that a fault of theirs is marked on them, and not on a page over them. */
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
