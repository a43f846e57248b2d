#include "kiosk/shell.h"

#include "base/memory.h"
#include "kiosk/bar.h"
#include "kiosk/caption.h"
#include "kiosk/countdown.h"
#include "kiosk/curtain.h"
#include "kiosk/invitation.h"
#include "kiosk/labels.h"
#include "kiosk/menu.h"
#include "kiosk/notice.h"
#include "kiosk/ring.h"
#include "kiosk/ripples.h"
#include "kiosk/sheet.h"

#include <glib.h>
#include <stdlib.h>

enum { NO_FINGER = -1 };

struct shell {
	struct shell_parts parts;
	struct ui *ui;
	struct outlook shown;
	int activity_count; /* in the roster, when the place was built; -1 before that */
	struct menu_grid grid;

	struct layer *backdrop;
	struct curtain *curtain;
	struct ripples *ripples;
	struct ring *ring;

	/* Each of these is there only while the outlook calls for it. */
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

struct shell *shell_create(const struct shell_parts *parts, const struct outlook *outlook,
			   moment now)
{
	struct shell *shell = memory_create(1, sizeof *shell);
	const struct exhibit *exhibit = parts->roster->exhibit;
	const struct choices *choices = &outlook->choices;
	struct ui_style style = {exhibit->languages[choices->language], choices->large_text,
				 choices->reduced_motion, parts->watcher};
	struct ui *ui = ui_create(parts->scene, &parts->screen, exhibit, parts->fonts, &style);

	*shell = (struct shell){.parts = *parts,
				.ui = ui,
				.shown = {.choices = *choices, .reset_at = NEVER},
				.activity_count = -1,
				.backdrop = scene_add_layer(parts->scene, Z_BACKDROP),
				.curtain = curtain_create(ui, outlook->curtained, now),
				.ripples = ripples_create(ui),
				.ring = ring_create(ui)};
	layer_add_solid(shell->backdrop, rect_of(ui->screen.size), ui->theme.background);
	return shell;
}

static void clear_place(struct shell *shell)
{
	bar_finish(&shell->bar);
	g_clear_pointer(&shell->invitation, invitation_destroy);
	g_clear_pointer(&shell->menu, menu_destroy);
	g_clear_pointer(&shell->apology, notice_destroy);
}

void shell_destroy(struct shell *shell)
{
	if (!shell)
		return;
	clear_place(shell);
	notice_destroy(shell->notice);
	g_free(shell->notice_words);
	panel_destroy(shell->sheet);
	caption_destroy(shell->caption);
	countdown_destroy(shell->countdown);
	ring_destroy(shell->ring);
	ripples_destroy(shell->ripples);
	curtain_destroy(shell->curtain);
	layer_destroy(shell->backdrop);
	ui_destroy(shell->ui);
	free(shell);
}

bool shell_suits(const struct shell *shell, const struct choices *choices)
{
	const struct choices *built = &shell->shown.choices;

	return built->language == choices->language && built->large_text == choices->large_text &&
	       built->reduced_motion == choices->reduced_motion && built->strip == choices->strip;
}

static void build_place(struct shell *shell, const struct outlook *outlook, moment now)
{
	const struct roster *roster = shell->parts.roster;
	struct ui *ui = shell->ui;

	clear_place(shell);
	if (outlook->place == PLACE_ATTRACT)
		ui_drop_unused_images(ui);
	shell->activity_count = roster->count;
	if (!roster->count) {
		g_autofree char *reasons = roster_explain(roster);

		shell->apology =
			notice_create(ui, ui_label(ui, &kiosk_labels[LABEL_OUT_OF_ORDER]), reasons);
		return;
	}
	shell->grid = menu_grid_plan(ui, roster, outlook->choices.strip);
	if (outlook->place == PLACE_ATTRACT)
		shell->invitation = invitation_create(ui, now);
	else
		bar_init(&shell->bar, ui, &outlook->choices,
			 outlook->place == PLACE_MENU && shell->grid.page_count == 1,
			 shell->parts.commander);
	if (outlook->place == PLACE_MENU)
		shell->menu = menu_create(ui, &shell->grid, roster, shell->bar.middle,
					  outlook->page, shell->parts.commander);
}

static void update_sheet(struct shell *shell, const struct outlook *outlook)
{
	const struct outlook *shown = &shell->shown;

	if (outlook->sheet == shown->sheet && outlook->choices.volume == shown->choices.volume &&
	    outlook->choices.muted == shown->choices.muted)
		return;
	g_clear_pointer(&shell->sheet, panel_destroy);
	shell->finger_outside = NO_FINGER;
	if (outlook->sheet != SHEET_NONE)
		shell->sheet = sheet_create(shell->ui, outlook, shell->parts.commander,
					    &shell->sheet_area);
	else if (shown->sheet != SHEET_NONE)
		ui_drop_unused_images(shell->ui);
}

static void update_caption(struct shell *shell, const struct subtitle *subtitle)
{
	const struct subtitle *shown = &shell->shown.subtitle;

	if (subtitle->words == shown->words && subtitle->start == shown->start)
		return;
	caption_destroy(shell->caption);
	shell->caption = subtitle->words ? caption_create(shell->ui, subtitle) : NULL;
}

static void update_countdown(struct shell *shell, moment reset_at)
{
	if (reset_at == shell->shown.reset_at)
		return;
	countdown_destroy(shell->countdown);
	shell->countdown = reset_at != NEVER ? countdown_create(shell->ui, reset_at) : NULL;
}

static struct notice *create_notice(struct ui *ui, const char *words)
{
	const char *rest = strchr(words, '\n');
	g_autofree char *heading = rest ? g_strndup(words, rest - words) : NULL;

	return notice_create(ui, heading, rest ? rest + 1 : words);
}

static void update_notice(struct shell *shell, const char *words, double progress)
{
	if (g_strcmp0(words, shell->notice_words) != 0) {
		notice_destroy(shell->notice);
		g_free(shell->notice_words);
		shell->notice_words = g_strdup(words);
		shell->notice = words ? create_notice(shell->ui, words) : NULL;
	}
	if (shell->notice)
		notice_set_progress(shell->notice, progress);
}

void shell_update(struct shell *shell, const struct outlook *outlook, moment now)
{
	if (outlook->place != shell->shown.place ||
	    shell->activity_count != shell->parts.roster->count)
		build_place(shell, outlook, now);
	if (shell->menu)
		menu_turn_to(shell->menu, outlook->page, now);
	curtain_set(shell->curtain, outlook->curtained, now, outlook->fade);
	update_sheet(shell, outlook);
	update_caption(shell, &outlook->subtitle);
	update_countdown(shell, outlook->reset_at);
	update_notice(shell, outlook->notice, outlook->progress);
	shell->shown = *outlook;
}

void shell_prepare_menu(struct shell *shell)
{
	gallery_prepare(shell->parts.gallery, shell->ui, &shell->grid, shell->shown.page);
}

struct stage shell_stage(const struct shell *shell)
{
	return (struct stage){shell->ui, bar_room(&shell->parts.screen), shell->bar.middle};
}

void shell_acknowledge(struct shell *shell, const struct contact *contact)
{
	ripples_add(shell->ripples, contact->at, contact->time);
}

static void close_sheet_from_outside(struct shell *shell, const struct contact *contact)
{
	struct commander commander = shell->parts.commander;

	if (contact->phase == CONTACT_DOWN && !rect_contains(shell->sheet_area, contact->at) &&
	    rect_contains(bar_room(&shell->parts.screen), contact->at))
		shell->finger_outside = contact->id;
	if (contact->id != shell->finger_outside || !contact_ends(contact))
		return;
	shell->finger_outside = NO_FINGER;
	if (contact->phase == CONTACT_UP)
		commander.obey(commander.data, COMMAND_CLOSE, contact->time);
}

bool shell_touch(struct shell *shell, const struct contact *contact)
{
	struct contact passed = *contact;
	bool covered = shell->sheet && contact->phase == CONTACT_DOWN;

	if (shell->sheet)
		close_sheet_from_outside(shell, contact);
	if (shell->menu && !covered && menu_touch(shell->menu, contact))
		passed.phase = CONTACT_CANCEL;
	return ui_touch(shell->ui, &passed);
}

static void add_stops(const struct shell *shell, struct stops *stops, int z_from, int z_to)
{
	stops->count += ui_stops(shell->ui, z_from, z_to, stops->list + stops->count,
				 MAX_STOPS - stops->count);
}

void shell_add_stops(const struct shell *shell, struct stops *stops)
{
	if (shell->sheet) {
		add_stops(shell, stops, Z_SHEET, Z_SHEET + 1);
		return;
	}
	add_stops(shell, stops, Z_CARD, Z_KIOSK);
	add_stops(shell, stops, Z_GAME, Z_CARD);
	add_stops(shell, stops, Z_BAR, Z_BAR + 1);
}

moment shell_advance(struct shell *shell, const struct stop *focused, moment now)
{
	const moment wakes[] = {
		shell->menu ? menu_advance(shell->menu, shell->parts.gallery, now) : NEVER,
		shell->invitation ? invitation_advance(shell->invitation, now) : NEVER,
		shell->caption ? caption_advance(shell->caption, now) : NEVER,
		shell->countdown ? countdown_advance(shell->countdown, now) : NEVER,
		curtain_advance(shell->curtain, shell->shown.place == PLACE_GAME, now),
		ripples_advance(shell->ripples, now),
		ring_follow(shell->ring, focused, now),
		ui_advance(shell->ui, now),
	};
	moment wake = NEVER;

	for (int i = 0; i < COUNT_OF(wakes); i++)
		wake = moment_earlier(wake, wakes[i]);
	return wake;
}
