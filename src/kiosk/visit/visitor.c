/* What a visitor does: touches, keys, and the commands of the kiosk's own buttons. */
#include "kiosk/chrome/bar.h"
#include "kiosk/events.h"
#include "kiosk/visit/parts.h"

/* Loading FFmpeg is most of the wait for a film's first frame. */
static void expect_item(const struct visit *visit, int number)
{
	struct menu_item item = menu_item_numbered(visit->host.exhibit, number);

	if (item.activity && item.activity->film)
		film_warm_up();
}

static void open_item(struct visit *visit, int number)
{
	struct menu_item item = menu_item_numbered(visit->host.exhibit, number);
	struct destination game = {.place = PLACE_GAME, .activity = item.activity};

	expect_item(visit, number);
	visit_go(visit, item.activity ? game : navigator_menu(&visit->navigator, item.submenu));
}

/* From an activity, home and back both lead to the page that holds it. In the menu, home leads to
 * the top and back leads up one level. At the top, both turn to its first cards. */
static void go_up(struct visit *visit, bool is_home)
{
	const struct navigator *navigator = &visit->navigator;
	bool is_in_menu = navigator->here.place == PLACE_MENU;
	struct destination to =
		is_home && is_in_menu ? navigator_menu(navigator, NULL) : navigator_back(navigator);

	visit->state.sheet = SHEET_NONE;
	if (is_in_menu && to.submenu == navigator->here.submenu)
		visit->state.page = 0;
	else
		visit_go(visit, to);
}

/* A visitor who cannot see has asked for speech, or to hear the screen again. */
static void take_shortcut(struct visit *visit)
{
	visit->state.choices.reads_aloud = true;
	visit->state.choices.muted = false;
	read_aloud_repeat(&visit->aloud);
	visit_set_volume(visit);
}

void visit_obey(void *data, int command, moment now)
{
	struct visit *visit = data;
	struct chrome_state *state = &visit->state;
	struct chrome_state before = *state;

	visit->next_view.likely_command = NO_COMMAND;
	if (command >= COMMAND_ITEM)
		open_item(visit, command - COMMAND_ITEM);
	else if (command >= COMMAND_KEY && command < COMMAND_LANGUAGE)
		focus_queue_key(&visit->focus, command - COMMAND_KEY);
	else if (command == COMMAND_HOME || command == COMMAND_BACK)
		go_up(visit, command == COMMAND_HOME);
	else
		chrome_state_obey(state, command);
	if (read_aloud_note_command(&visit->aloud, command, now)) {
		take_shortcut(visit);
		state->choices.strip = true;
		state->sheet = SHEET_NONE;
	}
	if (state->choices.language != before.choices.language &&
	    visit->host.narration.subtitle.end > now)
		activity_host_narrate(&visit->host, visit->host.narration.settings);
	focus_change_sheet(&visit->focus, before.sheet, state->sheet);
	visit_set_volume(visit);
	audio_play_effect(visit->platform->audio, EFFECT_PRESS);
}

struct input_scope visit_input_scope(struct visit *visit)
{
	return (struct input_scope){.chrome = visit->chrome,
				    .shell = visit_shell(visit),
				    .state = &visit->state,
				    .handler = visit->parts.handler,
				    .focus = &visit->focus,
				    .targets = &visit->targets};
}

void visit_take_keys(struct visit *visit)
{
	visit_settle(visit);
	while (visit->focus.key_count && visit->chrome && !visit->state.curtained) {
		visit->is_mid_game |= visit->state.place == PLACE_GAME;
		input_take_key(visit_input_scope(visit), visit_now(visit));
		visit_settle(visit);
	}
}

static bool takes_input(const struct visit *visit)
{
	return visit->chrome && visit_can_play(visit) && !visit->state.notice;
}

void visit_press(struct visit *visit, enum press key)
{
	if (!takes_input(visit))
		return;
	rest_detector_note_key(&visit->rest_detector, visit_now(visit));
	if (!visit_is_idle(visit))
		focus_queue_key(&visit->focus, key);
	if (read_aloud_note_key(&visit->aloud, key, visit_now(visit)))
		take_shortcut(visit);
	visit->focus.shown |= !visit->is_attended;
	visit_attend(visit);
	visit_take_keys(visit);
}

void visit_acknowledge(struct visit *visit, const struct contact *landing)
{
	if (takes_input(visit))
		chrome_acknowledge(visit->chrome, landing);
}

/* At a table, a reach for a far card or into a sheet is no sign of who is there. A press on a bar
 * is, and so is a tap on the menu's background. */
static void follow_facing(struct visit *visit, const struct gesture *gesture)
{
	const struct screen *screen = &visit->parts.screen;
	struct chrome_state *state = &visit->state;
	bool is_meant =
		gesture_lifts(gesture) && !gesture->has_rested && state->sheet == SHEET_NONE;
	int id;

	if (!screen->is_table)
		return;
	ui_takes_touch(visit_ui(visit), gesture->start, &id);
	if (is_meant && state->place == PLACE_GAME)
		state->facing = ui_facing(visit_ui(visit));
	else if (id == NO_ITEM ? is_meant && gesture->kind == GESTURE_TAP
			       : gesture->kind == GESTURE_PRESS &&
					 !rect_contains(bar_room(screen, visit->host.exhibit),
							gesture->start))
		state->facing = screen_facing(screen, gesture->start);
}

/* A finger that wakes the kiosk or stops the countdown presses nothing, unless it is a language. */
static bool holds_back(const struct visit *visit, struct point landing)
{
	return visit_is_idle(visit) ? !chrome_is_idle_target(visit->chrome, landing)
				    : visit->navigator.arrival != NEVER;
}

static void pass_on(struct visit *visit, const struct contact *contact, bool has_rested)
{
	const struct gesture *gesture = input_touch(visit_input_scope(visit), contact, has_rested);
	int id;

	if (gesture)
		follow_facing(visit, gesture);
	if (contact->phase != CONTACT_DOWN)
		return;
	visit->is_mid_game |= visit->state.place == PLACE_GAME;
	ui_takes_touch(visit_ui(visit), contact->at, &id);
	visit_expect_press(visit, id);

	const struct button_spec *button = ui_find_button(visit_ui(visit), id);

	if (button && button->pressed == visit_obey && button->tag >= COMMAND_ITEM)
		expect_item(visit, button->tag - COMMAND_ITEM);
}

void visit_touch(struct visit *visit, const struct contact *contact, bool deliberate)
{
	bool lands = contact->phase == CONTACT_DOWN;
	bool has_rested = rest_detector_follow(&visit->rest_detector, contact, deliberate,
					       visit->state.place == PLACE_GAME);
	struct contact passed = *contact;

	read_aloud_note_touch(&visit->aloud, contact);
	if (!visit->chrome || (lands && !takes_input(visit)))
		return;

	bool is_held_back = lands && holds_back(visit, contact->at);

	if (!takes_input(visit)) {
		passed.phase = CONTACT_CANCEL;
	} else if (deliberate) {
		if (visit_is_idle(visit))
			visit->state.facing = screen_facing(&visit->parts.screen, contact->at);
		visit->focus.shown = false;
		visit_attend(visit);
	}
	if (!is_held_back)
		pass_on(visit, &passed, has_rested);
	visit_take_keys(visit);
}

void visit_report_targets(struct visit *visit)
{
	struct touch_target anywhere = {.name = visit->is_attended ? "carry-on" : "touch-to-play",
					.area = rect_of(visit->parts.screen.size)};

	visit->targets.count = 0;
	if (takes_input(visit) && visit_is_idle(visit)) {
		target_list_add(&visit->targets, anywhere);
		chrome_list_idle_targets(visit->chrome, &visit->targets);
	} else if (takes_input(visit) && !visit->state.curtained) {
		input_aim_targets(visit_input_scope(visit));
	}
	event_targets(visit->options->events, visit_now(visit), &visit->targets);
}
