/* Touches, keys, and the commands that buttons give. */
#include "kiosk/visit/visit_state.h"

#include <string.h>

void visit_set_volume(struct visit *visit)
{
	const struct choices *choices = &visit->state.choices;

	audio_set_volume(visit->platform->audio, choices->muted ? 0 : choices->volume);
}

static void change_volume(struct visit *visit, int steps)
{
	struct choices *choices = &visit->state.choices;
	int step = (choices->volume_cap + VOLUME_STEPS - 1) / VOLUME_STEPS;

	choices->volume = int_clamp(choices->volume + steps * step, step, choices->volume_cap);
	choices->muted = false;
}

/* The focus goes into the sheet, and comes back out to where it was. */
static void show_sheet(struct visit *visit, enum sheet_kind sheet)
{
	bool shown = visit->focus.shown;

	if (visit->state.sheet == SHEET_NONE)
		visit->focus_under_sheet = visit->focus;
	visit->focus = sheet == SHEET_NONE ? visit->focus_under_sheet : (struct focus){0};
	visit->focus.shown = shown;
	visit->state.sheet = sheet;
}

static void toggle_sheet(struct visit *visit, enum sheet_kind sheet)
{
	show_sheet(visit, visit->state.sheet == sheet ? SHEET_NONE : sheet);
}

static void choose_language(struct visit *visit, int language, moment now)
{
	bool changed = visit->state.choices.language != language;

	visit->state.choices.language = language;
	show_sheet(visit, SHEET_NONE);
	if (changed && visit->narration_end > now)
		visit_narrate(visit, visit->narrated);
}

static void go_home(struct visit *visit)
{
	show_sheet(visit, SHEET_NONE);
	if (visit->state.place == PLACE_MENU)
		visit->state.page = 0;
	else
		visit_go(visit, visit_home(visit));
}

static void queue_key(struct visit *visit, enum press key)
{
	if (visit->key_count < KEYS_AHEAD)
		visit->keys[visit->key_count++] = key;
}

static void obey_plain(struct visit *visit, enum command command)
{
	struct choices *choices = &visit->state.choices;

	switch (command) {
	case COMMAND_HOME:
		go_home(visit);
		break;
	case COMMAND_LANGUAGES:
	case COMMAND_ACCESS:
		toggle_sheet(visit, command == COMMAND_ACCESS ? SHEET_ACCESS : SHEET_LANGUAGES);
		break;
	case COMMAND_LARGE_TEXT:
		choices->large_text = !choices->large_text;
		break;
	case COMMAND_REDUCED_MOTION:
		choices->reduced_motion = !choices->reduced_motion;
		break;
	case COMMAND_STRIP:
		choices->strip = !choices->strip;
		show_sheet(visit, SHEET_NONE);
		break;
	case COMMAND_QUIETER:
	case COMMAND_LOUDER:
		change_volume(visit, command == COMMAND_LOUDER ? 1 : -1);
		break;
	case COMMAND_MUTE:
		choices->muted = !choices->muted;
		break;
	case COMMAND_PREVIOUS_PAGE:
	case COMMAND_NEXT_PAGE:
		visit->state.page += command == COMMAND_NEXT_PAGE ? 1 : -1;
		break;
	default:
		show_sheet(visit, SHEET_NONE);
	}
}

/* Only changes the state: the widget that calls it must outlive the call. */
void visit_obey(void *data, int command, moment now)
{
	struct visit *visit = data;

	if (command >= COMMAND_ACTIVITY)
		visit_go(visit, (struct destination){
					PLACE_GAME,
					&visit->exhibit->activities[command - COMMAND_ACTIVITY]});
	else if (command >= COMMAND_LANGUAGE)
		choose_language(visit, command - COMMAND_LANGUAGE, now);
	else if (command >= COMMAND_KEY)
		queue_key(visit, command - COMMAND_KEY);
	else
		obey_plain(visit, command);
	visit_set_volume(visit);
	audio_play_effect(visit->platform->audio, EFFECT_PRESS);
}

static const struct stops *list_stops(struct visit *visit)
{
	struct stops *stops = &visit->stops;

	stops->count = stops->game_count =
		visit->state.sheet == SHEET_NONE
			? play_stops(&visit->play, stops->list, MAX_GAME_STOPS)
			: 0;
	chrome_add_stops(visit->chrome, stops);
	return stops;
}

static bool focus_shows(const struct visit *visit)
{
	return visit->focus.shown || visit->state.choices.strip;
}

const struct stop *visit_focused(struct visit *visit)
{
	const struct chrome_state *state = &visit->state;

	if (!focus_shows(visit) || state->place == PLACE_ATTRACT || state->curtained ||
	    state->reset_at != NEVER)
		return NULL;
	return focus_find(&visit->focus, list_stops(visit));
}

static void select_focused(struct visit *visit, moment now)
{
	const struct stop *stop = focus_find(&visit->focus, list_stops(visit));

	if (stop && visit->focus.on_game)
		play_select(&visit->play, stop->id, now);
	else if (stop)
		ui_select(chrome_stage(visit->chrome).ui, stop->id, now);
}

static void note_action(struct visit *visit)
{
	visit->play.is_under_way |= visit->state.place == PLACE_GAME;
}

/* In a game, the first key only shows where the focus is. In the menu, select does no harm. */
static void take_key(struct visit *visit, enum press key)
{
	moment now = visit_now(visit);
	bool in_sheet = visit->state.sheet != SHEET_NONE;
	bool showed = focus_shows(visit);

	note_action(visit);
	if (!in_sheet && play_press(&visit->play, key, now))
		return;
	visit->focus.shown = true;
	if (key == PRESS_BACK)
		visit_obey(visit, in_sheet ? COMMAND_CLOSE : COMMAND_HOME, now);
	else if (key == PRESS_SELECT && (showed || visit->state.place == PLACE_MENU))
		select_focused(visit, now);
	else if (showed)
		focus_move(&visit->focus, list_stops(visit), key);
}

void visit_take_keys(struct visit *visit)
{
	while (visit->key_count && visit->chrome && !visit->state.curtained) {
		enum press key = visit->keys[0];

		memmove(visit->keys, visit->keys + 1, --visit->key_count * sizeof *visit->keys);
		take_key(visit, key);
		visit_settle(visit);
	}
}

static bool takes_input(const struct visit *visit)
{
	return visit->chrome && visit->activities.count && !visit->state.notice;
}

/* What wakes the kiosk or stops the countdown does nothing else. */
static bool is_dozing(const struct visit *visit)
{
	return !visit->attended || visit->state.reset_at != NEVER;
}

void visit_press(struct visit *visit, enum press key)
{
	if (!takes_input(visit))
		return;
	hands_note_key(&visit->hands, visit_now(visit));
	if (!is_dozing(visit))
		queue_key(visit, key);
	else if (!visit->attended)
		visit->focus.shown = true;
	visit_attend(visit);
	visit_settle(visit);
	visit_take_keys(visit);
}

void visit_acknowledge(struct visit *visit, const struct contact *landing)
{
	if (takes_input(visit))
		chrome_acknowledge(visit->chrome, landing);
}

/* A hand that has only rested presses no control. The game is told, and judges for itself. */
static void route_touch(struct visit *visit, const struct contact *contact, bool rested)
{
	struct contact for_controls = *contact;

	if (rested)
		for_controls.phase = CONTACT_CANCEL;
	if (contact->phase == CONTACT_DOWN)
		note_action(visit);
	visit->host.hand_rested = rested;
	if (!chrome_touch(visit->chrome, &for_controls))
		play_touch(&visit->play, contact);
}

/* A landing that is held back leaves the rest of its contact with nobody to hear it. */
void visit_touch(struct visit *visit, const struct contact *contact, bool deliberate)
{
	bool landing = contact->phase == CONTACT_DOWN;
	bool rested =
		hands_follow(&visit->hands, contact, deliberate, visit->state.place == PLACE_GAME);
	struct contact passed = *contact;

	if (!visit->chrome || (landing && !takes_input(visit)))
		return;
	if (!takes_input(visit))
		passed.phase = CONTACT_CANCEL;

	bool held_back = landing && (is_dozing(visit) || visit->arrival != NEVER);

	if (deliberate && takes_input(visit)) {
		visit->focus.shown = false;
		visit_attend(visit);
	}
	if (!held_back)
		route_touch(visit, &passed, rested);
	visit_settle(visit);
	visit_take_keys(visit);
}
