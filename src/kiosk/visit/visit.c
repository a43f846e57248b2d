/* Joins the parts of a visit: input changes the state, and `settle` brings the screen into line. */
#include "kiosk/visit/visit.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/countdown.h"
#include "kiosk/events.h"
#include "kiosk/touch/rest_detector.h"
#include "kiosk/visit/host.h"
#include "kiosk/visit/idle_timer.h"
#include "kiosk/visit/input.h"
#include "kiosk/visit/navigator.h"
#include "kiosk/visit/next_view.h"

/* The first frame has the cores to itself. */
enum { FIRST_DEMONSTRATION_MS = 20 };
enum { LEAVE_MS = 70, ENTER_MS = 260, ATTRACT_FADE_MS = 600 };
enum { COUNTDOWN_NOTICE_MS = 500 };

struct visit {
	struct platform *platform;
	const struct kiosk_options *options;
	struct navigator navigator;
	struct activity_host host;
	struct chrome_parts parts; /* its scene is NULL while there is no screen */
	struct chrome *chrome;
	struct chrome_state state;
	struct idle_timer idle;
	struct rest_detector rest_detector;
	struct focus focus;
	struct target_list targets;
	struct next_view next_view;

	moment first_demonstration;
	bool is_attended;
	bool is_mid_game; /* a visitor has acted in the game, and so has something to lose */
	bool is_resting;  /* it is to hold no art */
	bool is_hurried;  /* the curtain is to jump, not fade, until this place is ready */
};

static moment visit_now(const struct visit *visit)
{
	return visit->platform->ops->now(visit->platform);
}

struct shell *visit_shell(const struct visit *visit)
{
	return navigator_is_playing(&visit->navigator) ? visit->navigator.shell : NULL;
}

struct ui *visit_ui(const struct visit *visit)
{
	return chrome_stage(visit->chrome).ui;
}

bool visit_can_play(const struct visit *visit)
{
	return visit->navigator.activities.count > 0;
}

bool visit_is_attended(const struct visit *visit)
{
	return visit->is_attended;
}

bool visit_is_mid_game(const struct visit *visit)
{
	return visit->is_mid_game;
}

static void set_volume(struct visit *visit)
{
	const struct choices *choices = &visit->state.choices;

	audio_set_volume(visit->platform->audio, choices->muted ? 0 : choices->volume);
}

static void restore_defaults(struct visit *visit)
{
	const struct kiosk_options *options = visit->options;

	visit->state.choices =
		(struct choices){.volume = int_min(options->volume, options->volume_cap),
				 .volume_cap = options->volume_cap};
	visit->state.page = 0;
	visit->state.reset_at = NEVER;
	visit->focus = (struct focus){0};
	set_volume(visit);
}

static moment fade_length(const struct visit *visit, bool closing)
{
	if (visit->is_hurried || visit->state.choices.reduced_motion)
		return 0;
	return millis(!visit->is_attended ? ATTRACT_FADE_MS : closing ? LEAVE_MS : ENTER_MS);
}

/* With no activity, that is home. */
static void go(struct visit *visit, const struct activity *activity)
{
	struct destination game = {.place = PLACE_GAME, .activity = activity};

	navigator_go(&visit->navigator, activity ? game : navigator_home(&visit->navigator),
		     visit_now(visit), fade_length(visit, true));
}

static void arrive(struct visit *visit, struct destination at)
{
	focus_change_place(&visit->focus, visit->state.place, at.place);
	navigator_arrive(&visit->navigator, at);
	activity_host_narrate(&visit->host, NULL);
	visit->state.place = at.place;
	visit->state.sheet = SHEET_NONE;
	visit->is_mid_game = false;
	visit->next_view.likely_command = NO_COMMAND;
}

static void set_attended(struct visit *visit, bool is_attended)
{
	visit->is_attended = is_attended;
	visit->next_view.is_countdown_near = false;
	audio_keep_awake(visit->platform->audio, is_attended);
}

void visit_attend(struct visit *visit)
{
	visit->idle.last_seen = visit_now(visit);
	visit->state.reset_at = NEVER;
	visit->next_view.is_countdown_near = false;
	if (visit->is_attended)
		return;
	set_attended(visit, true);
	visit_counter_begin(&visit->host.counter, visit->platform, visit->options->usage_file);
	go(visit, NULL);
}

static struct presence presence_of(const struct visit *visit)
{
	return (struct presence){
		.language = activity_host_language(&visit->host),
		.until = moment_later(visit->idle.last_seen, visit->host.narration.subtitle.end)};
}

static void file_visit(struct visit *visit)
{
	visit_counter_end(&visit->host.counter, presence_of(visit), visit_now(visit));
	activity_host_narrate(&visit->host, NULL);
	set_attended(visit, false);
}

void visit_end(struct visit *visit)
{
	if (!visit->is_attended)
		return;
	file_visit(visit);
	restore_defaults(visit);
	arrive(visit, navigator_take_demonstration(&visit->navigator));
	event_write(visit->options->events, visit_now(visit), "reset", NULL);
}

static void drop_chrome(struct visit *visit)
{
	navigator_hide(&visit->navigator);
	g_clear_pointer(&visit->chrome, chrome_destroy);
}

static void drop_art(struct visit *visit)
{
	prerenderer_stop(&visit->next_view.prerenderer);
	art_loader_clear(&visit->navigator.loader);
}

/* The last activity's art is kept in the menu, unless the menu's pictures need the room. */
static void fetch_art(struct visit *visit)
{
	struct navigator *navigator = &visit->navigator;
	struct art_request request = {.exhibit = navigator->activities.exhibit,
				      .activity = navigator_wanted(navigator),
				      .screen = visit->parts.screen,
				      .room = bar_room(&visit->parts.screen)};

	if (!request.activity && navigator->loader.art &&
	    poster_cache_forget_starved(visit->parts.posters))
		drop_art(visit);
	if (!request.activity || visit->is_resting)
		return;
	if (navigator->loader.art && request.activity != navigator->loader.request.activity)
		drop_art(visit);
	if (visit->is_attended && (!navigator->here.activity || visit->state.place == PLACE_GAME))
		poster_cache_pause(visit->parts.posters);
	activity_list_note_loading(&navigator->activities, request.activity, USE_GAME);
	art_loader_fetch(&navigator->loader, visit->platform->jobs, &request);
}

static void prerender(struct visit *visit)
{
	if (!visit->is_hurried)
		next_view_prepare(&visit->next_view, fade_length(visit, false), visit_now(visit));
}

static moment wait_for_images(const struct visit *visit)
{
	return fade_length(visit, false) ? next_view_wait_end(&visit->next_view, visit_now(visit))
					 : 0;
}

static void expect_press(struct visit *visit, int id)
{
	next_view_expect_press(&visit->next_view, visit_ui(visit), id);
	prerender(visit);
}

static void update_chrome(struct visit *visit, moment now)
{
	visit->state.subtitle = visit->host.narration.subtitle;
	if (visit_now(visit) >= visit->state.subtitle.end)
		visit->state.subtitle.words = NULL;
	if (visit->chrome && !chrome_suits(visit->chrome, &visit->state.choices))
		drop_chrome(visit);
	if (!visit->chrome)
		visit->chrome = chrome_create(&visit->parts, &visit->state, now);
	next_view_lend(&visit->next_view, visit_ui(visit));
	chrome_update(visit->chrome, &visit->state, now);
}

/* In the attract loop, the menu's pictures are made once the game's own are in. */
static bool wants_menu_pictures(const struct visit *visit)
{
	const struct navigator *navigator = &visit->navigator;

	if (visit->is_resting || navigator->activities.count < 2 ||
	    (navigator->arrival != NEVER && navigator->next.place == PLACE_GAME))
		return false;
	return visit->state.place == PLACE_MENU ||
	       (visit->state.place == PLACE_ATTRACT && visit_shell(visit));
}

static void show_place(struct visit *visit, moment now)
{
	struct navigator *navigator = &visit->navigator;
	bool has_art = navigator->here.activity && navigator->loader.art &&
		       (navigator->shell || !wait_for_images(visit));
	bool is_ready = has_art || visit->state.place == PLACE_MENU;
	bool is_leaving = navigator->arrival != NEVER;
	bool is_played = visit->state.place == PLACE_GAME;

	if (has_art && !navigator->shell) {
		if (is_played)
			activity_host_open(&visit->host, navigator->here.activity);
		navigator_start(navigator, is_played ? &visit->host.calls : NULL, now);
	}
	visit->state.curtained = is_leaving || !is_ready;
	visit->state.fade =
		is_leaving ? navigator->arrival - now : is_ready * fade_length(visit, false);
	update_chrome(visit, now);

	struct stage stage = chrome_stage(visit->chrome);

	if (has_art && !visit_shell(visit))
		shell_show(navigator->shell, navigator->loader.art, &stage, now);
	visit->is_hurried &= !has_art;
	if (wants_menu_pictures(visit))
		chrome_prepare_menu(visit->chrome);
}

/* Never call it from a widget, which it may destroy. */
static void settle(struct visit *visit)
{
	struct navigator *navigator = &visit->navigator;
	moment now = visit_now(visit);

	if (now >= navigator->arrival && !wait_for_images(visit))
		arrive(visit, navigator->next);
	if (navigator_is_stranded(navigator)) {
		if (!visit_can_play(visit))
			visit_end(visit);
		arrive(visit, visit->is_attended ? navigator_home(navigator)
						 : navigator_take_demonstration(navigator));
	}
	if (visit->parts.scene) {
		fetch_art(visit);
		prerender(visit);
		show_place(visit, now);
	}
}

/* Only changes the state: the widget that calls it must outlive the call. */
static void obey(void *data, int command, moment now)
{
	struct visit *visit = data;
	struct chrome_state *state = &visit->state;
	struct chrome_state before = *state;

	visit->next_view.likely_command = NO_COMMAND;
	if (command >= COMMAND_ACTIVITY) {
		go(visit, &visit->host.exhibit->activities[command - COMMAND_ACTIVITY]);
	} else if (command >= COMMAND_KEY && command < COMMAND_LANGUAGE) {
		focus_queue_key(&visit->focus, command - COMMAND_KEY);
	} else if (command == COMMAND_HOME) {
		state->sheet = SHEET_NONE;
		if (state->place == PLACE_MENU)
			state->page = 0;
		else
			go(visit, NULL);
	} else {
		chrome_state_obey(state, command);
	}
	if (state->choices.language != before.choices.language &&
	    visit->host.narration.subtitle.end > now)
		activity_host_narrate(&visit->host, visit->host.narration.settings);
	focus_change_sheet(&visit->focus, before.sheet, state->sheet);
	set_volume(visit);
	audio_play_effect(visit->platform->audio, EFFECT_PRESS);
}

struct visit *visit_create(struct platform *platform, const struct exhibit *exhibit,
			   const struct kiosk_options *options)
{
	struct visit *visit = memory_create(1, sizeof *visit);
	struct activity_list *activities = &visit->navigator.activities;

	*visit = (struct visit){
		.platform = platform,
		.options = options,
		.state.curtained = true,
		.next_view = {.navigator = &visit->navigator,
			      .state = &visit->state,
			      .parts = &visit->parts,
			      .likely_command = NO_COMMAND},
		.idle = {.timeout = seconds(settings_number(exhibit->settings, "timeout")),
			 .closing_time = NEVER},
		.first_demonstration = NEVER};
	navigator_init(&visit->navigator, exhibit, &options->exhibit_watcher, options->seed);
	activity_host_init(&visit->host, platform, options->events, exhibit, &visit->state);
	visit->parts = (struct chrome_parts){
		.jobs = platform->jobs,
		.fonts = fonts_create(settings_string(exhibit->settings, "font")),
		.activities = activities,
		.watcher = options->watcher,
		.posters = poster_cache_create(platform->jobs, activities),
		.handler = {.obey = obey, .data = visit}};
	restore_defaults(visit);
	return visit;
}

void visit_destroy(struct visit *visit)
{
	if (!visit)
		return;
	drop_chrome(visit);
	prerenderer_clear(&visit->next_view.prerenderer);
	file_visit(visit);
	activity_host_finish(&visit->host);
	poster_cache_destroy(visit->parts.posters);
	navigator_finish(&visit->navigator, visit->platform->jobs);
	fonts_destroy(visit->parts.fonts);
	target_list_finish(&visit->targets);
	free(visit);
}

void visit_set_screen(struct visit *visit, struct scene *scene, const struct screen *screen)
{
	drop_chrome(visit);
	prerenderer_clear(&visit->next_view.prerenderer);
	visit->parts.scene = scene;
	if (!scene)
		return;
	if (!screen_equal(&visit->parts.screen, screen)) {
		poster_cache_clear(visit->parts.posters);
		art_loader_clear(&visit->navigator.loader);
		activity_list_restore(&visit->navigator.activities);
	}
	visit->parts.screen = *screen;
	if (!visit->navigator.here.activity)
		visit->first_demonstration = visit_now(visit) + millis(FIRST_DEMONSTRATION_MS);
	settle(visit);
}

void visit_set_resting(struct visit *visit, bool resting)
{
	visit->is_resting = resting;
	if (!resting)
		return;
	navigator_hide(&visit->navigator);
	drop_art(visit);
	poster_cache_pause(visit->parts.posters);
}

void visit_set_closing(struct visit *visit, bool closing)
{
	idle_timer_set_closing(&visit->idle, closing, visit_now(visit));
}

void visit_show_notice(struct visit *visit, const char *message, double progress)
{
	visit->state.notice = message;
	visit->state.progress = progress;
}

bool visit_open(struct visit *visit, const char *name, struct error *error)
{
	const struct activity_list *activities = &visit->navigator.activities;
	const struct art_loader *loader = &visit->navigator.loader;
	const struct activity *activity = exhibit_find(activities->exhibit, name);

	if (!activity)
		return activity_list_reject_name(activities, name, error);
	if (!activity_list_fault(activities, activity)) {
		visit_attend(visit);
		visit->focus.key_count = 0;
		visit->focus.shown = false;
		visit->is_hurried = true;
		arrive(visit, (struct destination){.place = PLACE_GAME, .activity = activity});
		settle(visit);
		if (loader->job)
			jobs_drain(visit->platform->jobs);
		if (loader->failed && loader->request.activity == activity) {
			*error = loader->error;
			return false;
		}
		settle(visit);
	}

	const char *fault = activity_list_fault(activities, activity);

	return !fault || error_set(error, "%s", fault);
}

struct bookmark visit_bookmark(struct visit *visit)
{
	const struct activity *activity = visit->navigator.here.activity;
	struct bookmark bookmark = {.attended = visit->is_attended,
				    .activity = activity ? activity->name : NULL,
				    .language = activity_host_language(&visit->host),
				    .choices = visit->state.choices,
				    .counter = visit->host.counter};

	visit->host.counter = (struct visit_counter){0};
	return bookmark;
}

void visit_resume(struct visit *visit, const struct bookmark *bookmark)
{
	const struct exhibit *exhibit = visit->host.exhibit;
	struct choices *choices = &visit->state.choices;

	visit->host.counter = bookmark->counter;
	if (!bookmark->attended || !visit_can_play(visit)) {
		visit_counter_end(&visit->host.counter,
				  (struct presence){.language = bookmark->language, .until = NEVER},
				  visit_now(visit));
		return;
	}
	*choices = bookmark->choices;
	choices->language = exhibit->language_count - 1;
	while (choices->language &&
	       strcmp(exhibit->languages[choices->language], bookmark->language) != 0)
		choices->language--;
	set_volume(visit);
	set_attended(visit, true);
	visit->idle.last_seen = visit_now(visit);
	go(visit, bookmark->activity ? exhibit_find(exhibit, bookmark->activity) : NULL);
}

static struct input_scope scope_of(struct visit *visit)
{
	return (struct input_scope){.chrome = visit->chrome,
				    .shell = visit_shell(visit),
				    .state = &visit->state,
				    .handler = visit->parts.handler,
				    .focus = &visit->focus,
				    .targets = &visit->targets};
}

/* Keys wait until the place is ready for them. */
static void settle_and_take_keys(struct visit *visit)
{
	settle(visit);
	while (visit->focus.key_count && visit->chrome && !visit->state.curtained) {
		visit->is_mid_game |= visit->state.place == PLACE_GAME;
		input_take_key(scope_of(visit), visit_now(visit));
		settle(visit);
	}
}

static bool takes_input(const struct visit *visit)
{
	return visit->chrome && visit_can_play(visit) && !visit->state.notice;
}

/* What wakes the kiosk or stops the countdown does nothing else. */
static bool is_idle(const struct visit *visit)
{
	return !visit->is_attended || visit->state.reset_at != NEVER;
}

void visit_press(struct visit *visit, enum press key)
{
	if (!takes_input(visit))
		return;
	rest_detector_note_key(&visit->rest_detector, visit_now(visit));
	if (!is_idle(visit))
		focus_queue_key(&visit->focus, key);
	visit->focus.shown |= !visit->is_attended;
	visit_attend(visit);
	settle_and_take_keys(visit);
}

void visit_acknowledge(struct visit *visit, const struct contact *landing)
{
	if (takes_input(visit))
		chrome_acknowledge(visit->chrome, landing);
}

void visit_touch(struct visit *visit, const struct contact *contact, bool deliberate)
{
	bool lands = contact->phase == CONTACT_DOWN;
	bool in_game = visit->state.place == PLACE_GAME;
	bool is_held_back = lands && (is_idle(visit) || visit->navigator.arrival != NEVER);
	bool has_rested = rest_detector_follow(&visit->rest_detector, contact, deliberate, in_game);
	struct contact passed = *contact;

	if (!visit->chrome || (lands && !takes_input(visit)))
		return;
	if (!takes_input(visit)) {
		passed.phase = CONTACT_CANCEL;
	} else if (deliberate) {
		visit->focus.shown = false;
		visit_attend(visit);
	}
	if (!is_held_back) {
		visit->is_mid_game |= lands && in_game;
		input_touch(scope_of(visit), &passed, has_rested);
	}
	if (lands && !is_held_back) {
		int id;

		ui_takes_touch(visit_ui(visit), contact->at, &id);
		expect_press(visit, id);
	}
	settle_and_take_keys(visit);
}

void visit_report_targets(struct visit *visit)
{
	struct touch_target anywhere = {.name = visit->is_attended ? "carry-on" : "touch-to-play",
					.area = rect_of(visit->parts.screen.size)};

	visit->targets.count = 0;
	if (takes_input(visit) && is_idle(visit))
		target_list_add(&visit->targets, anywhere);
	else if (takes_input(visit) && !visit->state.curtained)
		input_aim_targets(scope_of(visit));
	event_targets(visit->options->events, visit_now(visit), &visit->targets);
}

/* A finger that landed in time may yet lift, or else prove to be a palm. Either brings a step.
 * Returns when to look again. */
static moment watch_for_absence(struct visit *visit, moment now)
{
	moment warning =
		idle_timer_warning(&visit->idle, narration_busy_until(&visit->host.narration));
	moment reset_at = warning + seconds(COUNTDOWN_SECONDS);
	moment near = warning - millis(COUNTDOWN_NOTICE_MS);

	visit->next_view.is_countdown_near = now >= near;
	visit->state.reset_at = now >= warning ? reset_at : NEVER;
	if (now < reset_at)
		return now < near ? near : now < warning ? warning : reset_at;
	if (!rest_detector_down_before(&visit->rest_detector, reset_at))
		visit_end(visit);
	return NEVER;
}

static moment next_demonstration(const struct visit *visit)
{
	const struct navigator *navigator = &visit->navigator;

	if (visit->is_attended || navigator->arrival != NEVER)
		return NEVER;
	if (!navigator->here.activity)
		return visit->first_demonstration;
	return navigator->shell ? navigator->shell->attract_end : NEVER;
}

static moment next_change(const struct visit *visit, moment now)
{
	moment narration_end = visit->host.narration.subtitle.end;
	moment wait_end = wait_for_images(visit);
	moment arrival = wait_end ? wait_end : visit->navigator.arrival;

	return moment_earlier(narration_end > now ? narration_end : NEVER,
			      moment_earlier(arrival, next_demonstration(visit)));
}

moment visit_step(struct visit *visit)
{
	struct navigator *navigator = &visit->navigator;
	moment now = visit_now(visit);
	moment wake = visit->is_attended ? watch_for_absence(visit, now) : NEVER;

	if (now >= next_demonstration(visit)) {
		navigator_go(navigator, navigator_take_demonstration(navigator), now,
			     fade_length(visit, true));
		visit->first_demonstration = NEVER;
	}
	settle_and_take_keys(visit);
	wake = moment_earlier(wake,
			      visit_counter_step(&visit->host.counter, presence_of(visit), now));
	return moment_earlier(wake, next_change(visit, now));
}

moment visit_advance(struct visit *visit, moment shown)
{
	const struct chrome_state *state = &visit->state;
	bool is_covered = state->sheet != SHEET_NONE || state->reset_at != NEVER || state->notice;
	bool can_focus = !is_idle(visit) && !state->curtained;

	if (visit_shell(visit))
		shell_update(visit_shell(visit), is_covered, shown);
	/* The game may have begun a narration, or ended its demonstration. */
	update_chrome(visit, shown);

	moment wake = ui_advance(visit_ui(visit), shown);
	const struct touch_target *focused = can_focus ? input_focused(scope_of(visit)) : NULL;

	if (focused && focused->is_widget)
		expect_press(visit, focused->id);
	if (chrome_show_focus(visit->chrome, focused, shown))
		return shown;
	return moment_earlier(wake, next_change(visit, visit_now(visit)));
}

void visit_set_style(struct visit *visit, int language, bool large_text)
{
	visit->state.choices.language = language;
	visit->state.choices.large_text = large_text;
	settle(visit);
}

static int page_count(const struct visit *visit, enum visit_page page)
{
	const struct activity_list *activities = &visit->navigator.activities;

	if (page == PAGE_MENU && activities->count > 1)
		return menu_grid_plan(visit_ui(visit), activities, false).page_count;
	if (page == PAGE_LANGUAGES && activities->exhibit->language_count < 2)
		return 0;
	return page != PAGE_MENU && activities->count;
}

bool visit_show_page(struct visit *visit, enum visit_page page, int index)
{
	struct choices choices = visit->state.choices;
	bool goes_home = page == PAGE_MENU || !visit->is_attended;

	if (index >= page_count(visit, page))
		return false;
	visit->navigator.demonstration = 0;
	(page == PAGE_ATTRACT ? visit_end : visit_attend)(visit);
	if (page != PAGE_ATTRACT && goes_home)
		arrive(visit, navigator_home(&visit->navigator));
	if (page == PAGE_COUNTDOWN) {
		activity_host_narrate(&visit->host, NULL);
		visit->idle.last_seen -= visit->idle.timeout;
	}
	visit->state.choices = choices;
	visit->state.page = index;
	visit->state.sheet = page == PAGE_LANGUAGES ? SHEET_LANGUAGES
			     : page == PAGE_ACCESS  ? SHEET_ACCESS
						    : SHEET_NONE;
	visit_step(visit);
	return true;
}
