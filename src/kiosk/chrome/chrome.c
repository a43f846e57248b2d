#include "kiosk/chrome/chrome.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/caption.h"
#include "kiosk/chrome/countdown.h"
#include "kiosk/chrome/curtain.h"
#include "kiosk/chrome/focus_ring.h"
#include "kiosk/chrome/invitation.h"
#include "kiosk/chrome/notice.h"
#include "kiosk/chrome/ripples.h"
#include "kiosk/chrome/sheet.h"
#include "kiosk/menu/menu.h"

struct chrome {
	struct chrome_parts parts;
	struct ui *ui;
	struct chrome_state shown;
	int activity_count; /* in the activity list, when the place was built; -1 before that */
	struct menu_grid grid;

	struct stage stage; /* owns these three */
	struct curtain *curtain;
	struct ripples *ripples;
	struct focus_ring *ring;

	/* Each of these is there only while the state calls for it. */
	struct bar bar;
	struct layer *invitation;
	struct menu *menu;
	struct notice *apology, *notice;
	char *notice_words;
	struct panel *sheet;
	struct rect sheet_area;
	struct layer *caption;
	struct panel *countdown;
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
	g_clear_pointer(&chrome->invitation, layer_destroy);
	g_clear_pointer(&chrome->menu, menu_destroy);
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
	panel_destroy(chrome->countdown);
	stage_clear(&chrome->stage);
	ui_destroy(chrome->ui);
	free(chrome);
}

bool chrome_suits(const struct chrome *chrome, const struct choices *choices)
{
	const struct choices *built = &chrome->shown.choices;

	return built->language == choices->language && built->large_text == choices->large_text &&
	       built->reduced_motion == choices->reduced_motion && built->strip == choices->strip;
}

static void build_place(struct chrome *chrome, const struct chrome_state *state, moment now)
{
	const struct activity_list *activities = chrome->parts.activities;
	struct ui *ui = chrome->ui;

	clear_place(chrome);
	chrome->activity_count = activities->count;
	if (!activities->count) {
		g_autofree char *reasons = activity_list_explain(activities);

		chrome->apology = notice_create(ui, ui_label(ui, "out-of-order"), reasons);
		return;
	}
	chrome->grid = menu_grid_plan(ui, activities, state->choices.strip);
	if (state->place == PLACE_ATTRACT)
		chrome->invitation = invitation_show(ui, chrome->parts.jobs, now);
	else
		bar_init(&chrome->bar, ui, &state->choices,
			 state->place == PLACE_MENU && chrome->grid.page_count == 1,
			 chrome->parts.handler);
	if (state->place == PLACE_MENU)
		chrome->menu = menu_create(ui, &chrome->grid, activities, chrome->parts.posters,
					   chrome->bar.middle, state->page, chrome->parts.handler);
}

static void update_sheet(struct chrome *chrome, const struct chrome_state *state)
{
	const struct chrome_state *shown = &chrome->shown;

	if (state->sheet == shown->sheet && state->choices.volume == shown->choices.volume &&
	    state->choices.muted == shown->choices.muted)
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

static void update_countdown(struct chrome *chrome, moment reset_at)
{
	if (reset_at == chrome->shown.reset_at)
		return;
	panel_destroy(chrome->countdown);
	chrome->countdown = reset_at != NEVER ? countdown_show(chrome->ui, reset_at) : NULL;
}

static struct notice *create_notice(struct ui *ui, const char *words)
{
	const char *rest = strchr(words, '\n');
	g_autofree char *heading = rest ? g_strndup(words, rest - words) : NULL;

	return notice_create(ui, heading, rest ? rest + 1 : words);
}

static void update_notice(struct chrome *chrome, const char *words, double progress)
{
	if (g_strcmp0(words, chrome->notice_words) != 0) {
		notice_destroy(chrome->notice);
		g_free(chrome->notice_words);
		chrome->notice_words = g_strdup(words);
		chrome->notice = words ? create_notice(chrome->ui, words) : NULL;
	}
	if (chrome->notice)
		notice_set_progress(chrome->notice, progress);
}

void chrome_update(struct chrome *chrome, const struct chrome_state *state, moment now)
{
	if (state->place != chrome->shown.place ||
	    chrome->activity_count != chrome->parts.activities->count) {
		build_place(chrome, state, now);
		ui_drop_unused_images(chrome->ui);
	}
	if (chrome->menu)
		menu_turn_to(chrome->menu, state->page, now);
	curtain_set(chrome->curtain, state->curtained, state->place == PLACE_GAME, now,
		    state->fade);
	update_sheet(chrome, state);
	update_caption(chrome, &state->subtitle);
	update_countdown(chrome, state->reset_at);
	update_notice(chrome, state->notice, state->progress);
	chrome->shown = *state;
}

void chrome_prepare_menu(struct chrome *chrome)
{
	poster_cache_prepare(chrome->parts.posters, chrome->ui, &chrome->grid, chrome->shown.page);
}

struct stage chrome_stage(const struct chrome *chrome)
{
	return (struct stage){.ui = chrome->ui,
			      .jobs = chrome->parts.jobs,
			      .room = bar_room(&chrome->parts.screen),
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
	       rect_contains(bar_room(&chrome->parts.screen), gesture->start);
}

bool chrome_touch(struct chrome *chrome, struct gesture *gesture)
{
	struct command_handler handler = chrome->parts.handler;

	if (chrome->sheet && closes_sheet(chrome, gesture))
		handler.obey(handler.data, COMMAND_CLOSE, gesture->time);
	return (chrome->menu && !chrome->sheet && menu_swipe(chrome->menu, gesture)) ||
	       ui_route(chrome->ui, gesture);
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
