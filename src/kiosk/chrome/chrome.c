#include "kiosk/chrome/chrome.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/caption.h"
#include "kiosk/chrome/countdown.h"
#include "kiosk/chrome/curtain.h"
#include "kiosk/chrome/focus_ring.h"
#include "kiosk/chrome/invitation.h"
#include "kiosk/chrome/labels.h"
#include "kiosk/chrome/notice.h"
#include "kiosk/chrome/ripples.h"
#include "kiosk/chrome/sheet.h"
#include "kiosk/menu/menu.h"

#include <glib.h>
#include <stdlib.h>

enum { NO_FINGER = -1 };

struct chrome {
	struct chrome_parts parts;
	struct ui *ui;
	struct chrome_state shown;
	int activity_count; /* in the activity list, when the place was built; -1 before that */
	struct menu_grid grid;

	struct layer *backdrop;
	struct curtain *curtain;
	struct ripples *ripples;
	struct focus_ring *ring;

	/* Each of these is there only while the state calls for it. */
	struct bar bar;
	struct invitation *invitation;
	struct menu *menu;
	struct notice *apology, *notice;
	char *notice_words;
	struct panel *sheet;
	struct rect sheet_area;
	int finger_outside; /* of the sheet, which closes when it lifts */
	struct caption *caption;
	struct countdown *countdown;
};

struct chrome *chrome_create(const struct chrome_parts *parts, const struct chrome_state *state,
			     moment now)
{
	struct chrome *chrome = memory_create(1, sizeof *chrome);
	const struct exhibit *exhibit = parts->activities->exhibit;
	const struct choices *choices = &state->choices;
	struct ui_style style = {exhibit->languages[choices->language], choices->large_text,
				 choices->reduced_motion, parts->watcher};
	struct ui *ui = ui_create(parts->scene, &parts->screen, exhibit, parts->fonts, &style);

	*chrome = (struct chrome){.parts = *parts,
				  .ui = ui,
				  .shown = {.choices = *choices, .reset_at = NEVER},
				  .activity_count = -1,
				  .backdrop = scene_add_layer(parts->scene, Z_BACKDROP),
				  .curtain = curtain_create(ui, state->curtained, now),
				  .ripples = ripples_create(ui),
				  .ring = focus_ring_create(ui)};
	layer_add_solid(chrome->backdrop, rect_of(ui->screen.size), ui->theme.background);
	return chrome;
}

static void clear_place(struct chrome *chrome)
{
	bar_finish(&chrome->bar);
	g_clear_pointer(&chrome->invitation, invitation_destroy);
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
	caption_destroy(chrome->caption);
	countdown_destroy(chrome->countdown);
	focus_ring_destroy(chrome->ring);
	ripples_destroy(chrome->ripples);
	curtain_destroy(chrome->curtain);
	layer_destroy(chrome->backdrop);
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
	if (state->place == PLACE_ATTRACT)
		ui_drop_unused_images(ui);
	chrome->activity_count = activities->count;
	if (!activities->count) {
		g_autofree char *reasons = activity_list_explain(activities);

		chrome->apology =
			notice_create(ui, ui_label(ui, &kiosk_labels[LABEL_OUT_OF_ORDER]), reasons);
		return;
	}
	chrome->grid = menu_grid_plan(ui, activities, state->choices.strip);
	if (state->place == PLACE_ATTRACT)
		chrome->invitation = invitation_create(ui, now);
	else
		bar_init(&chrome->bar, ui, &state->choices,
			 state->place == PLACE_MENU && chrome->grid.page_count == 1,
			 chrome->parts.handler);
	if (state->place == PLACE_MENU)
		chrome->menu = menu_create(ui, &chrome->grid, activities, chrome->bar.middle,
					   state->page, chrome->parts.handler);
}

static void update_sheet(struct chrome *chrome, const struct chrome_state *state)
{
	const struct chrome_state *shown = &chrome->shown;

	if (state->sheet == shown->sheet && state->choices.volume == shown->choices.volume &&
	    state->choices.muted == shown->choices.muted)
		return;
	g_clear_pointer(&chrome->sheet, panel_destroy);
	chrome->finger_outside = NO_FINGER;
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
	caption_destroy(chrome->caption);
	chrome->caption = subtitle->words ? caption_create(chrome->ui, subtitle) : NULL;
}

static void update_countdown(struct chrome *chrome, moment reset_at)
{
	if (reset_at == chrome->shown.reset_at)
		return;
	countdown_destroy(chrome->countdown);
	chrome->countdown = reset_at != NEVER ? countdown_create(chrome->ui, reset_at) : NULL;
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
	    chrome->activity_count != chrome->parts.activities->count)
		build_place(chrome, state, now);
	if (chrome->menu)
		menu_turn_to(chrome->menu, state->page, now);
	curtain_set(chrome->curtain, state->curtained, now, state->fade);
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
	return (struct stage){chrome->ui, bar_room(&chrome->parts.screen), chrome->bar.middle};
}

void chrome_acknowledge(struct chrome *chrome, const struct contact *contact)
{
	ripples_add(chrome->ripples, contact->at, contact->time);
}

static void close_sheet_from_outside(struct chrome *chrome, const struct contact *contact)
{
	struct command_handler handler = chrome->parts.handler;

	if (contact->phase == CONTACT_DOWN && !rect_contains(chrome->sheet_area, contact->at) &&
	    rect_contains(bar_room(&chrome->parts.screen), contact->at))
		chrome->finger_outside = contact->id;
	if (contact->id != chrome->finger_outside || !contact_ends(contact))
		return;
	chrome->finger_outside = NO_FINGER;
	if (contact->phase == CONTACT_UP)
		handler.obey(handler.data, COMMAND_CLOSE, contact->time);
}

bool chrome_touch(struct chrome *chrome, const struct contact *contact)
{
	struct contact passed = *contact;
	bool covered = chrome->sheet && contact->phase == CONTACT_DOWN;

	if (chrome->sheet)
		close_sheet_from_outside(chrome, contact);
	if (chrome->menu && !covered && menu_touch(chrome->menu, contact))
		passed.phase = CONTACT_CANCEL;
	return ui_touch(chrome->ui, &passed);
}

static void add_stops(const struct chrome *chrome, struct stops *stops, int z_from, int z_to)
{
	stops->count += ui_stops(chrome->ui, z_from, z_to, stops->list + stops->count,
				 MAX_STOPS - stops->count);
}

void chrome_add_stops(const struct chrome *chrome, struct stops *stops)
{
	if (chrome->sheet) {
		add_stops(chrome, stops, Z_SHEET, Z_SHEET + 1);
		return;
	}
	add_stops(chrome, stops, Z_CARD, Z_KIOSK);
	add_stops(chrome, stops, Z_GAME, Z_CARD);
	add_stops(chrome, stops, Z_BAR, Z_BAR + 1);
}

moment chrome_advance(struct chrome *chrome, const struct stop *focused, moment now)
{
	const moment wakes[] = {
		chrome->menu ? menu_advance(chrome->menu, chrome->parts.posters, now) : NEVER,
		chrome->invitation ? invitation_advance(chrome->invitation, now) : NEVER,
		chrome->caption ? caption_advance(chrome->caption, now) : NEVER,
		chrome->countdown ? countdown_advance(chrome->countdown, now) : NEVER,
		curtain_advance(chrome->curtain, chrome->shown.place == PLACE_GAME, now),
		ripples_advance(chrome->ripples, now),
		focus_ring_follow(chrome->ring, focused, now),
		ui_advance(chrome->ui, now),
	};
	moment wake = NEVER;

	for (int i = 0; i < COUNT_OF(wakes); i++)
		wake = moment_earlier(wake, wakes[i]);
	return wake;
}
