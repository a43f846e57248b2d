/* The way from place to place: attract loop, menu, game, and back by the reset. */
#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/countdown.h"
#include "kiosk/events.h"
#include "kiosk/visit/visit_state.h"

#include <glib.h>
#include <stdlib.h>

enum {
	CLOSING_TIMEOUT_SECONDS = 60,
	DEMONSTRATION_SECONDS = 24,
	/* The first frame has the cores to itself. */
	FIRST_DEMONSTRATION_MS = 20,
	LEAVE_MS = 70,
	ENTER_MS = 260,
	ATTRACT_FADE_MS = 600,
};

static void restore_defaults(struct visit *visit)
{
	const struct kiosk_options *options = visit->options;

	visit->state.choices =
		(struct choices){.volume = int_min(options->volume, options->volume_cap),
				 .volume_cap = options->volume_cap};
	visit->state.page = 0;
	visit->state.reset_at = NEVER;
	visit->focus = visit->focus_in_menu = (struct focus){0};
	visit->key_count = 0;
	visit_set_volume(visit);
}

struct visit *visit_create(struct platform *platform, const struct exhibit *exhibit,
			   const struct kiosk_options *options)
{
	struct visit *visit = memory_create(1, sizeof *visit);

	visit->host = visit_host(platform->jobs);
	visit->platform = platform;
	visit->options = options;
	visit->exhibit = exhibit;
	activity_list_init(&visit->activities, exhibit, &options->exhibit_watcher);
	visit->parts = (struct chrome_parts){
		.fonts = fonts_create(settings_string(exhibit->settings, "font")),
		.activities = &visit->activities,
		.watcher = options->watcher,
		.posters = poster_cache_create(platform->jobs, &visit->activities),
		.handler = {visit_obey, visit}};
	visit->deals.state = options->seed;
	visit->demonstrations.state = ~options->seed;
	visit->arrival = visit->demonstration_end = visit->closing_time = NEVER;
	visit->state.curtained = true;
	restore_defaults(visit);
	return visit;
}

static void drop_chrome(struct visit *visit)
{
	play_hide(&visit->play);
	g_clear_pointer(&visit->chrome, chrome_destroy);
}

static struct presence presence_of(const struct visit *visit)
{
	return (struct presence){visit_language(visit),
				 moment_later(visit->last_seen, visit->narration_end)};
}

static void set_attended(struct visit *visit, bool attended)
{
	visit->attended = attended;
	audio_keep_awake(visit->platform->audio, attended);
}

static void file_visit(struct visit *visit)
{
	tally_end(&visit->tally, presence_of(visit), visit_now(visit));
	visit_narrate(visit, NULL);
	set_attended(visit, false);
}

void visit_destroy(struct visit *visit)
{
	if (!visit)
		return;
	drop_chrome(visit);
	play_stop(&visit->play);
	file_visit(visit);
	art_loader_clear(&visit->loader);
	poster_cache_destroy(visit->parts.posters);
	jobs_drain(visit->platform->jobs);
	fonts_destroy(visit->parts.fonts);
	activity_list_finish(&visit->activities);
	free(visit);
}

void visit_set_screen(struct visit *visit, struct scene *scene, const struct screen *screen)
{
	drop_chrome(visit);
	visit->parts.scene = scene;
	if (!scene)
		return;
	if (!screen_equal(&visit->parts.screen, screen)) {
		poster_cache_clear(visit->parts.posters);
		art_loader_clear(&visit->loader);
		activity_list_restore(&visit->activities);
	}
	visit->parts.screen = *screen;
	if (!visit->attended && !visit->activity)
		visit->demonstration_end = visit_now(visit) + millis(FIRST_DEMONSTRATION_MS);
	visit_settle(visit);
}

void visit_set_resting(struct visit *visit, bool resting)
{
	visit->is_resting = resting;
	if (!resting)
		return;
	play_hide(&visit->play);
	art_loader_clear(&visit->loader);
	poster_cache_pause(visit->parts.posters);
}

bool visit_is_mid_game(const struct visit *visit)
{
	return visit->play.is_under_way;
}

bool visit_can_play(const struct visit *visit)
{
	return visit->activities.count > 0;
}

struct destination visit_home(const struct visit *visit)
{
	return visit->activities.count == 1
		       ? (struct destination){PLACE_GAME, visit->activities.playable[0]}
		       : (struct destination){PLACE_MENU};
}

static struct destination next_demonstration(struct visit *visit)
{
	if (!visit->activities.count)
		return (struct destination){PLACE_ATTRACT};
	visit->demonstration %= visit->activities.count;
	return (struct destination){PLACE_ATTRACT,
				    visit->activities.playable[visit->demonstration++]};
}

static moment fade_length(const struct visit *visit, bool closing)
{
	if (visit->hurried || visit->state.choices.reduced_motion)
		return 0;
	if (!visit->attended)
		return millis(ATTRACT_FADE_MS);
	return millis(closing ? LEAVE_MS : ENTER_MS);
}

void visit_go(struct visit *visit, struct destination destination)
{
	bool showing = visit->play.art || visit->state.place == PLACE_MENU;
	moment arrival = visit_now(visit) + (showing ? fade_length(visit, true) : 0);

	visit->next = destination;
	visit->arrival = moment_earlier(visit->arrival, arrival);
	visit->demonstration_end = NEVER;
}

/* Home leads back to the card that was chosen. */
static void carry_focus(struct visit *visit, enum place to)
{
	bool shown = visit->focus.shown;

	if (visit->state.place == PLACE_MENU)
		visit->focus_in_menu = visit->focus;
	visit->focus = to == PLACE_MENU ? visit->focus_in_menu : (struct focus){0};
	visit->focus.shown = shown;
}

void visit_arrive(struct visit *visit, struct destination destination)
{
	carry_focus(visit, destination.place);
	play_stop(&visit->play);
	visit_narrate(visit, NULL);
	visit->activity = destination.activity;
	visit->state.place = destination.place;
	visit->state.sheet = SHEET_NONE;
	visit->arrival = visit->demonstration_end = NEVER;
}

void visit_attend(struct visit *visit)
{
	visit->last_seen = visit_now(visit);
	visit->state.reset_at = NEVER;
	if (visit->attended)
		return;
	set_attended(visit, true);
	tally_begin(&visit->tally, visit->platform, visit->options->usage_file);
	visit_go(visit, visit_home(visit));
}

void visit_end(struct visit *visit)
{
	if (!visit->attended)
		return;
	file_visit(visit);
	restore_defaults(visit);
	visit_arrive(visit, next_demonstration(visit));
	event_plain(visit->options->events, visit_now(visit), "reset");
}

/* The menu holds no art, so the next activity's can load while the menu fades. */
static void fetch_art(struct visit *visit)
{
	bool ahead = !visit->activity && visit->arrival != NEVER;
	const struct activity *wanted = ahead ? visit->next.activity : visit->activity;

	/* The last activity's art is kept in the menu, unless the menu's pictures need the room. */
	if (!wanted && visit->loader.art && poster_cache_forget_starved(visit->parts.posters))
		art_loader_clear(&visit->loader);
	if (!wanted || !visit->parts.scene || visit->is_resting)
		return;
	if (visit->attended && (ahead || visit->state.place == PLACE_GAME))
		poster_cache_pause(visit->parts.posters);
	activity_list_note_loading(&visit->activities, wanted, USE_GAME);
	art_loader_fetch(&visit->loader, visit->platform->jobs,
			 &(struct art_request){visit->exhibit, wanted, visit->parts.screen,
					       bar_room(&visit->parts.screen)});
}

static void leave_what_cannot_play(struct visit *visit)
{
	const struct activity_list *activities = &visit->activities;

	if (visit->loader.failed)
		activity_list_remove(&visit->activities, visit->loader.request.activity,
				     &visit->loader.error);

	bool broken = visit->activity && activity_list_fault(activities, visit->activity);
	bool needless = visit->state.place == PLACE_MENU && activities->count < 2;

	if (!broken && !needless)
		return;
	if (!activities->count)
		visit_end(visit);
	visit_arrive(visit, visit->attended ? visit_home(visit) : next_demonstration(visit));
}

static void start_game(struct visit *visit, moment now)
{
	const struct activity *activity = visit->activity;
	bool attract = visit->state.place == PLACE_ATTRACT;

	visit->host.attract = attract;
	if (attract) {
		visit->demonstration_end = now + seconds(DEMONSTRATION_SECONDS);
	} else {
		event_text(visit->options->events, now, "open", "activity", activity->name);
		tally_count(&visit->tally, MEASURE_PLAYS, activity->name);
		visit_narrate(visit, activity->settings);
	}
	play_start(&visit->play, &visit->host, activity, visit->loader.art,
		   random_next(attract ? &visit->demonstrations : &visit->deals), now);
}

static void update_chrome(struct visit *visit, bool ready, moment now)
{
	struct chrome_state *state = &visit->state;
	bool leaving = visit->arrival != NEVER;

	state->curtained = leaving || !ready;
	state->fade = leaving ? visit->arrival - now : ready ? fade_length(visit, false) : 0;
	if (now >= visit->narration_end)
		state->subtitle.words = NULL;
	if (visit->chrome && !chrome_suits(visit->chrome, &state->choices))
		drop_chrome(visit);
	if (!visit->chrome)
		visit->chrome = chrome_create(&visit->parts, state, now);
	chrome_update(visit->chrome, state, now);
}

/* In the attract loop, the menu's pictures are made once the game's own are in. */
static bool wants_menu_pictures(const struct visit *visit)
{
	if (visit->is_resting || visit->activities.count < 2 ||
	    (visit->arrival != NEVER && visit->next.place == PLACE_GAME))
		return false;
	return visit->state.place == PLACE_MENU ||
	       (visit->state.place == PLACE_ATTRACT && visit->play.art);
}

void visit_settle(struct visit *visit)
{
	moment now = visit_now(visit);

	if (now >= visit->arrival)
		visit_arrive(visit, visit->next);
	leave_what_cannot_play(visit);
	if (!visit->parts.scene)
		return;
	fetch_art(visit);

	bool has_art = visit->activity && visit->loader.art;

	if (has_art && !visit->play.activity)
		start_game(visit, now);
	update_chrome(visit, has_art || visit->state.place == PLACE_MENU, now);
	if (has_art) {
		struct stage stage = chrome_stage(visit->chrome);

		play_show(&visit->play, visit->loader.art, &stage, now);
		visit->hurried = false;
	}
	if (wants_menu_pictures(visit))
		chrome_prepare_menu(visit->chrome);
}

bool visit_open(struct visit *visit, const char *name, struct error *error)
{
	const struct activity *activity = exhibit_find(visit->exhibit, name);

	if (!activity)
		return activity_list_reject_name(&visit->activities, name, error);
	if (!activity_list_fault(&visit->activities, activity)) {
		visit_attend(visit);
		visit->key_count = 0;
		visit->hurried = true;
		visit->focus.shown = false;
		visit_arrive(visit, (struct destination){PLACE_GAME, activity});
		visit_settle(visit);
		if (visit->loader.job)
			jobs_drain(visit->platform->jobs);
		if (visit->loader.failed && visit->loader.request.activity == activity)
			return error_set(error, "%s", visit->loader.error.message);
		visit_settle(visit);
	}

	const char *fault = activity_list_fault(&visit->activities, activity);

	return !fault || error_set(error, "%s", fault);
}

struct bookmark visit_bookmark(struct visit *visit)
{
	struct tally tally = visit->tally;

	visit->tally = (struct tally){0};
	return (struct bookmark){visit->attended, visit->activity ? visit->activity->name : NULL,
				 visit_language(visit), visit->state.choices, tally};
}

void visit_resume(struct visit *visit, const struct bookmark *bookmark)
{
	const struct exhibit *exhibit = visit->exhibit;
	const struct activity *activity =
		bookmark->activity ? exhibit_find(exhibit, bookmark->activity) : NULL;
	struct choices *choices = &visit->state.choices;

	visit->tally = bookmark->tally;
	if (!bookmark->attended || !visit->activities.count) {
		tally_end(&visit->tally, (struct presence){bookmark->language, NEVER},
			  visit_now(visit));
		return;
	}
	*choices = bookmark->choices;
	choices->language = exhibit->language_count - 1;
	while (choices->language &&
	       strcmp(exhibit->languages[choices->language], bookmark->language) != 0)
		choices->language--;
	visit_set_volume(visit);
	set_attended(visit, true);
	visit->last_seen = visit_now(visit);
	visit_go(visit, activity ? (struct destination){PLACE_GAME, activity} : visit_home(visit));
}

void visit_show_notice(struct visit *visit, const char *message, double progress)
{
	visit->state.notice = message;
	visit->state.progress = progress;
}

moment visit_timeout(const struct visit *visit)
{
	return seconds(settings_number(visit->exhibit->settings, "timeout"));
}

void visit_set_closing(struct visit *visit, bool closing)
{
	visit->closing_time =
		closing ? moment_earlier(visit->closing_time, visit_now(visit)) : NEVER;
}

bool visit_is_attended(const struct visit *visit)
{
	return visit->attended;
}

/* After closing time, a long timeout must not keep the screen on all night. */
static moment countdown_start(const struct visit *visit)
{
	moment after_hours = moment_later(visit->closing_time,
					  visit->last_seen + seconds(CLOSING_TIMEOUT_SECONDS));
	moment absent = moment_earlier(visit->last_seen + visit_timeout(visit), after_hours);

	return moment_later(absent, moment_later(visit->narration_end, visit->reading_end));
}

/* A finger that landed in time may yet lift, or else prove to be a palm. Either brings a step.
 * Returns when to look again. */
static moment watch_for_absence(struct visit *visit, moment now)
{
	moment warning = countdown_start(visit);
	moment reset_at = warning + seconds(COUNTDOWN_SECONDS);

	visit->state.reset_at = now >= warning ? reset_at : NEVER;
	if (now < reset_at)
		return now < warning ? warning : reset_at;
	if (!hands_down_before(&visit->hands, reset_at))
		visit_end(visit);
	return NEVER;
}

moment visit_step(struct visit *visit)
{
	moment now = visit_now(visit);
	moment wake = visit->attended ? watch_for_absence(visit, now) : NEVER;

	if (now >= visit->demonstration_end)
		visit_go(visit, next_demonstration(visit));
	visit_settle(visit);
	visit_take_keys(visit);
	wake = moment_earlier(wake, tally_step(&visit->tally, presence_of(visit), now));
	if (visit->narration_end > now)
		wake = moment_earlier(wake, visit->narration_end);
	return moment_earlier(wake, moment_earlier(visit->arrival, visit->demonstration_end));
}

moment visit_advance(struct visit *visit, moment shown)
{
	const struct chrome_state *state = &visit->state;
	bool covered = state->sheet != SHEET_NONE || state->reset_at != NEVER || state->notice;
	moment wake = play_advance(&visit->play, covered, shown);

	/* The game may have begun a narration, or won its demonstration. */
	chrome_update(visit->chrome, &visit->state, shown);
	if (visit->state.subtitle.words)
		wake = moment_earlier(wake, visit->narration_end);
	wake = moment_earlier(wake, visit->demonstration_end);
	return moment_earlier(wake, chrome_advance(visit->chrome, visit_focused(visit), shown));
}
