#include "kiosk/chrome/chrome.h"

#include "base/memory.h"
#include "kiosk/attract/attract.h"
#include "kiosk/attract/attraction_layout.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/caption.h"
#include "kiosk/chrome/countdown.h"
#include "kiosk/chrome/curtain.h"
#include "kiosk/chrome/focus_ring.h"
#include "kiosk/chrome/notice.h"
#include "kiosk/chrome/ripples.h"
#include "kiosk/chrome/sheet.h"
#include "kiosk/menu/menu.h"

struct chrome {
	struct chrome_parts parts;
	struct ui *ui;
	struct choices built_for;
	struct chrome_state shown;
	int activity_count; /* in the activity list, when the place was built; -1 before that */
	struct menu_list
		list; /* these two are of the menu that shows, or that a touch would open */
	struct menu_grid grid;

	struct stage stage; /* owns these three */
	struct curtain *curtain;
	struct ripples *ripples;
	struct focus_ring *ring;

	/* Each of these is there only while the state calls for it. */
	struct bar bar;
	struct attract *attract;
	struct menu *menu;
	struct notice *apology, *notice;
	char *notice_words;
	struct panel *sheet;
	struct rect sheet_area;
	struct layer *caption;
	struct panel *failure;
	struct panel *countdown;
	struct bar countdown_languages;
};

struct chrome *chrome_create(const struct chrome_parts *parts, const struct chrome_state *state,
			     moment now)
{
	struct chrome *chrome = memory_create(1, sizeof *chrome);
	const struct exhibit *exhibit = parts->activities->exhibit;
	const struct choices *choices = &state->choices;
	struct ui_style style = {.language = exhibit->languages[choices->language],
				 .large_text = choices->large_text,
				 .reduced_motion = choices->reduced_motion,
				 .watcher = parts->watcher};
	struct ui *ui = ui_create(parts->scene, &parts->screen, exhibit, parts->fonts, &style);

	*chrome = (struct chrome){.parts = *parts,
				  .ui = ui,
				  .built_for = *choices,
				  .shown = {.choices = *choices, .reset_at = NEVER},
				  .activity_count = -1,
				  .stage = {.scene = ui->scene, .ui = ui}};
	layer_add_solid(stage_add_layer(&chrome->stage, Z_BACKDROP), rect_of(ui->screen.size),
			ui->theme.background);
	chrome->curtain = curtain_create(&chrome->stage, state->curtained, now);
	chrome->ripples = ripples_create(&chrome->stage);
	chrome->ring = focus_ring_create(&chrome->stage);
	return chrome;
}

static void clear_place(struct chrome *chrome)
{
	bar_finish(&chrome->bar);
	g_clear_pointer(&chrome->attract, attract_destroy);
	g_clear_pointer(&chrome->menu, menu_destroy);
	menu_list_finish(&chrome->list);
	g_clear_pointer(&chrome->apology, notice_destroy);
}

void chrome_destroy(struct chrome *chrome)
{
	if (!chrome)
		return;
	clear_place(chrome);
	notice_destroy(chrome->notice);
	g_free(chrome->notice_words);
	panel_destroy(chrome->sheet);
	layer_destroy(chrome->caption);
	panel_destroy(chrome->failure);
	panel_destroy(chrome->countdown);
	bar_finish(&chrome->countdown_languages);
	stage_clear(&chrome->stage);
	ui_destroy(chrome->ui);
	free(chrome);
}

bool chrome_suits(const struct chrome *chrome, const struct choices *choices)
{
	const struct choices *built = &chrome->built_for;

	return built->language == choices->language && built->large_text == choices->large_text &&
	       built->reduced_motion == choices->reduced_motion && built->strip == choices->strip;
}

static void plan_menu(struct chrome *chrome, const struct chrome_state *state)
{
	menu_list_init(&chrome->list, chrome->parts.activities, state->submenu);
	chrome->grid =
		menu_grid_plan(chrome->ui, &chrome->list, bar_middle(chrome->ui, &state->choices));
}

static void build_menu(struct chrome *chrome, const struct chrome_state *state)
{
	plan_menu(chrome, state);
	bar_init(&chrome->bar, chrome->ui, &state->choices,
		 chrome->list.is_top && chrome->grid.page_count == 1, chrome->parts.handler);
	chrome->menu = menu_create(chrome->ui, &chrome->list, &chrome->grid, chrome->parts.posters,
				   state, chrome->parts.handler);
}

static void build_place(struct chrome *chrome, const struct chrome_state *state)
{
	struct activity_list *activities = chrome->parts.activities;
	struct ui *ui = chrome->ui;

	clear_place(chrome);
	chrome->activity_count = activities->count;
	if (!activities->count) {
		g_autofree char *reasons = activity_list_explain(activities);

		chrome->apology = notice_create(ui, ui_label(ui, "out-of-order"), reasons, NULL);
		return;
	}
	if (state->place == PLACE_ATTRACT)
		chrome->attract =
			attract_create(ui, chrome->parts.jobs, activities, chrome->parts.handler);
	else if (state->place == PLACE_MENU)
		build_menu(chrome, state);
	else
		bar_init(&chrome->bar, ui, &state->choices, false, chrome->parts.handler);
}

static void update_sheet(struct chrome *chrome, const struct chrome_state *state)
{
	const struct chrome_state *shown = &chrome->shown;

	if (state->sheet == shown->sheet && state->choices.volume == shown->choices.volume &&
	    state->choices.muted == shown->choices.muted &&
	    state->choices.reads_aloud == shown->choices.reads_aloud &&
	    state->facing == shown->facing)
		return;
	g_clear_pointer(&chrome->sheet, panel_destroy);
	if (state->sheet != SHEET_NONE)
		chrome->sheet =
			sheet_create(chrome->ui, state, chrome->parts.handler, &chrome->sheet_area);
	else if (shown->sheet != SHEET_NONE)
		ui_drop_unused_images(chrome->ui);
}

static void update_caption(struct chrome *chrome, const struct subtitle *subtitle)
{
	const struct subtitle *shown = &chrome->shown.subtitle;

	if (subtitle->words == shown->words && subtitle->start == shown->start)
		return;
	layer_destroy(chrome->caption);
	chrome->caption = subtitle->words ? caption_show(chrome->ui, subtitle) : NULL;
}

static void update_failure(struct chrome *chrome, const struct chrome_state *state, moment now)
{
	if (!state->apology_end || ui_is_due(chrome->ui, state->apology_end, now))
		g_clear_pointer(&chrome->failure, panel_destroy);
	else if (!chrome->failure)
		chrome->failure = notice_show_apology(chrome->ui, state->facing);
}

static void update_countdown(struct chrome *chrome, const struct chrome_state *state)
{
	if (state->reset_at == chrome->shown.reset_at)
		return;
	g_clear_pointer(&chrome->countdown, panel_destroy);
	bar_finish(&chrome->countdown_languages);
	if (state->reset_at == NEVER)
		return;
	chrome->countdown = countdown_show(chrome->ui, state->reset_at, state->facing);
	bar_init_languages(&chrome->countdown_languages, chrome->ui, &state->choices,
			   Z_COUNTDOWN_LANGUAGES, 0, chrome->parts.handler);
}

static struct notice *create_notice(struct ui *ui, const char *words, const char *language)
{
	const char *rest = strchr(words, '\n');
	g_autofree char *heading = rest ? g_strndup(words, rest - words) : NULL;

	return notice_create(ui, heading, rest ? rest + 1 : words, language);
}

static void update_notice(struct chrome *chrome, const struct chrome_state *state)
{
	const char *words = state->notice;

	if (g_strcmp0(words, chrome->notice_words) != 0) {
		notice_destroy(chrome->notice);
		g_free(chrome->notice_words);
		chrome->notice_words = g_strdup(words);
		chrome->notice =
			words ? create_notice(chrome->ui, words, state->notice_language) : NULL;
	}
	if (chrome->notice)
		notice_set_progress(chrome->notice, state->progress);
}

void chrome_update(struct chrome *chrome, const struct chrome_state *state, moment now)
{
	if (state->place != chrome->shown.place || state->submenu != chrome->shown.submenu ||
	    chrome->activity_count != chrome->parts.activities->count) {
		build_place(chrome, state);
		ui_drop_unused_images(chrome->ui);
	}
	if (chrome->attract)
		attract_update(chrome->attract, state, now);
	if (chrome->menu) {
		menu_face(chrome->menu, state->facing);
		menu_turn_to(chrome->menu, state->page, now);
	}
	curtain_set(chrome->curtain, state->curtained, state->place == PLACE_GAME, now,
		    state->fade);
	update_sheet(chrome, state);
	update_caption(chrome, &state->subtitle);
	if (chrome->caption)
		layer_set_turn(chrome->caption, screen_turn(&chrome->ui->screen, state->facing));
	if (state->is_bar_faint != chrome->shown.is_bar_faint)
		bar_set_faint(&chrome->bar, chrome->ui, state->is_bar_faint, now);
	update_failure(chrome, state, now);
	update_countdown(chrome, state);
	update_notice(chrome, state);
	chrome->shown = *state;
}

void chrome_prepare_menu(struct chrome *chrome)
{
	if (!chrome->list.items)
		plan_menu(chrome, &chrome->shown);
	poster_cache_prepare(chrome->parts.posters, chrome->ui, &chrome->list, &chrome->grid,
			     chrome->shown.page);
}

bool chrome_has_still(const struct chrome *chrome, const struct attraction *attraction)
{
	return chrome->attract && attract_has_still(chrome->attract, attraction);
}

struct stage chrome_stage(const struct chrome *chrome)
{
	const struct screen *screen = &chrome->parts.screen;

	return (struct stage){.ui = chrome->ui,
			      .jobs = chrome->parts.jobs,
			      .room = chrome->attract ? attraction_room(&chrome->shown.attraction,
									chrome->ui->exhibit, screen)
						      : bar_room(screen, chrome->ui->exhibit),
			      .bar = chrome->bar.middle};
}

void chrome_acknowledge(struct chrome *chrome, const struct contact *contact)
{
	ripples_add(chrome->ripples, contact->at, contact->time);
}

/* The gaps between the bar's buttons do not count: a finger there has only missed one. */
static bool closes_sheet(const struct chrome *chrome, const struct gesture *gesture)
{
	return gesture->owner == chrome->sheet && gesture_lifts(gesture) && !gesture->has_rested &&
	       !rect_contains(chrome->sheet_area, gesture->start) &&
	       rect_contains(bar_room(&chrome->parts.screen, chrome->ui->exhibit), gesture->start);
}

bool chrome_touch(struct chrome *chrome, struct gesture *gesture)
{
	struct command_handler handler = chrome->parts.handler;

	if (chrome->sheet && closes_sheet(chrome, gesture))
		handler.obey(handler.data, COMMAND_CLOSE, gesture->time);
	return (chrome->menu && !chrome->sheet && menu_swipe(chrome->menu, gesture)) ||
	       ui_route(chrome->ui, gesture);
}

void chrome_list_idle_targets(const struct chrome *chrome, struct target_list *targets)
{
	int z = chrome->attract ? Z_ATTRACT_LANGUAGES : Z_COUNTDOWN_LANGUAGES;

	ui_list_targets(chrome->ui, z, z + 1, targets);
}

bool chrome_is_idle_target(const struct chrome *chrome, struct point at)
{
	struct target_list targets = {0};
	bool is_there = false;

	chrome_list_idle_targets(chrome, &targets);
	for (int i = 0; i < targets.count; i++)
		is_there |= rect_contains(targets.all[i].area, at);
	target_list_finish(&targets);
	return is_there;
}

void chrome_list_targets(const struct chrome *chrome, struct target_list *targets)
{
	if (chrome->sheet) {
		ui_list_targets(chrome->ui, Z_SHEET, Z_SHEET + 1, targets);
	} else {
		ui_list_targets(chrome->ui, Z_CARD, Z_KIOSK, targets);
		ui_list_targets(chrome->ui, Z_GAME, Z_CARD, targets);
	}

	/* The focus stays within a sheet, and passes by the strip, whose buttons move it. */
	int first = targets->count;

	ui_list_targets(chrome->ui, Z_BAR, Z_BAR + 1, targets);
	first = chrome->sheet ? first : targets->count;
	ui_list_targets(chrome->ui, Z_STRIP, Z_STRIP + 1, targets);
	while (first < targets->count)
		targets->all[first++].skips_focus = true;
}

bool chrome_show_focus(struct chrome *chrome, const struct touch_target *focused, moment now)
{
	return focus_ring_follow(chrome->ring, focused, now);
}
