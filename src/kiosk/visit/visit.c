/* The life of a visit: its start and its reset, and changes of screen and of exhibit. */
#include "kiosk/visit/visit.h"

#include "base/memory.h"
#include "kiosk/events.h"
#include "kiosk/visit/parts.h"

/* The first frame has the cores to itself. */
enum { FIRST_ATTRACTION_MS = 20 };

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

void visit_set_volume(struct visit *visit)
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
	visit->state.facing = screen_near_facing(&visit->parts.screen);
	visit->state.reset_at = NEVER;
	visit->focus = (struct focus){0};
	menu_trail_clear(&visit->trail);
	visit_set_volume(visit);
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
	visit_go(visit, navigator_menu(&visit->navigator, NULL));
}

struct presence visit_presence(const struct visit *visit)
{
	return (struct presence){
		.language = activity_host_language(&visit->host),
		.until = moment_later(visit->idle.last_seen, visit->host.narration.subtitle.end)};
}

static void file_visit(struct visit *visit)
{
	visit_counter_end(&visit->host.counter, visit_presence(visit), visit_now(visit));
	read_aloud_finish(&visit->aloud);
	activity_host_narrate(&visit->host, NULL);
	set_attended(visit, false);
}

void visit_end(struct visit *visit)
{
	if (!visit->is_attended)
		return;
	file_visit(visit);
	visit_arrive(visit, navigator_take_attraction(&visit->navigator));
	restore_defaults(visit);
	event_write(visit->options->events, visit_now(visit), "reset", NULL);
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
		.skips_motion = options->is_edited,
		.aloud.host = &visit->host,
		.next_view = {.navigator = &visit->navigator,
			      .state = &visit->state,
			      .parts = &visit->parts,
			      .likely_command = NO_COMMAND},
		.idle = {.timeout = seconds(settings_number(exhibit->settings, "timeout")),
			 .closing_time = NEVER},
		.attraction_end = NEVER};
	navigator_init(&visit->navigator, exhibit, &options->exhibit_watcher, options->seed);
	activity_host_init(&visit->host, platform, options->events, exhibit, &visit->state);
	visit->parts =
		(struct chrome_parts){.jobs = platform->jobs,
				      .fonts = fonts_of(exhibit),
				      .activities = activities,
				      .watcher = options->watcher,
				      .posters = poster_cache_create(platform->jobs, activities),
				      .handler = {.obey = visit_obey, .data = visit}};
	restore_defaults(visit);
	return visit;
}

void visit_destroy(struct visit *visit)
{
	if (!visit)
		return;
	visit_drop_chrome(visit);
	prerenderer_clear(&visit->next_view.prerenderer);
	file_visit(visit);
	activity_host_finish(&visit->host);
	poster_cache_destroy(visit->parts.posters);
	navigator_finish(&visit->navigator, visit->platform->jobs);
	fonts_destroy(visit->parts.fonts);
	menu_trail_clear(&visit->trail);
	target_list_finish(&visit->targets);
	game_bookmark_finish(&visit->wanted);
	free(visit);
}

void visit_set_screen(struct visit *visit, struct scene *scene, const struct screen *screen)
{
	visit_drop_chrome(visit);
	prerenderer_clear(&visit->next_view.prerenderer);
	visit->parts.scene = scene;
	if (!scene)
		return;
	if (!screen_equal(&visit->parts.screen, screen)) {
		poster_cache_clear(visit->parts.posters);
		art_loader_clear(&visit->navigator.loader);
		activity_list_restore(&visit->navigator.activities);
		visit->state.facing = screen_near_facing(screen);
	}
	visit->parts.screen = *screen;
	if (!visit->navigator.here.attraction.number)
		visit->attraction_end = visit_now(visit) + millis(FIRST_ATTRACTION_MS);
	visit_settle(visit);
}

void visit_set_resting(struct visit *visit, bool resting)
{
	visit->is_resting = resting;
	if (!resting)
		return;
	navigator_hide(&visit->navigator);
	visit_drop_art(visit);
	poster_cache_pause(visit->parts.posters);
}

void visit_set_closing(struct visit *visit, bool closing)
{
	idle_timer_set_closing(&visit->idle, closing, visit_now(visit));
}

void visit_show_notice(struct visit *visit, const char *message, double progress)
{
	const char *chosen = visit->options->staff_language;

	visit->state.notice = message;
	visit->state.notice_language = chosen ? chosen : visit->host.exhibit->languages[0];
	visit->state.progress = progress;
}

void visit_jump(struct visit *visit, struct destination to, struct game_bookmark within)
{
	visit_attend(visit);
	visit->focus.key_count = 0;
	visit->focus.shown = false;
	visit->is_hurried = true;
	visit_arrive(visit, to);
	visit->wanted = within;
	visit_settle(visit);
}

bool visit_open(struct visit *visit, const char *name, struct error *error)
{
	const struct activity_list *activities = &visit->navigator.activities;
	const struct art_loader *loader = &visit->navigator.loader;
	const struct activity *activity = exhibit_find(activities->exhibit, name);
	const struct submenu *submenu = exhibit_find_submenu(activities->exhibit, name);

	if (!activity && submenu && visit_can_play(visit)) {
		visit_jump(visit, navigator_menu(&visit->navigator, submenu),
			   (struct game_bookmark){0});
		return true;
	}
	if (!activity)
		return activity_list_reject_name(activities, name, error);
	if (!activity_list_fault(activities, activity)) {
		visit_jump(visit, (struct destination){.place = PLACE_GAME, .activity = activity},
			   (struct game_bookmark){0});
		if (loader->job)
			jobs_drain(visit->platform->jobs);
		if (loader->failed && loader->request.activity == activity) {
			*error = loader->error;
			return false;
		}
		visit_settle(visit);
	}

	const char *fault = activity_list_fault(activities, activity);

	return !fault || error_set(error, "%s", fault);
}

struct bookmark visit_bookmark(struct visit *visit)
{
	const struct activity *activity = visit->navigator.here.activity;
	const struct submenu *submenu = visit->navigator.here.submenu;
	struct bookmark bookmark = {.attended = visit->is_attended,
				    .activity = activity ? activity->name : NULL,
				    .submenu = submenu ? submenu->name : NULL,
				    .language = activity_host_language(&visit->host),
				    .choices = visit->state.choices,
				    .counter = visit->host.counter};

	visit->host.counter = (struct visit_counter){0};
	if (!visit->options->is_edited || !visit->is_attended)
		return bookmark;
	bookmark.page = visit->state.page;
	bookmark.sheet = visit->state.sheet;
	if (visit_shell(visit) && visit->state.place == PLACE_GAME) {
		bookmark.game = game_bookmark_take(visit_shell(visit));
	} else {
		bookmark.game = visit->wanted;
		visit->wanted = (struct game_bookmark){0};
	}
	return bookmark;
}

static struct destination find_bookmark(const struct visit *visit, const struct bookmark *bookmark)
{
	const struct exhibit *exhibit = visit->host.exhibit;
	const struct activity *activity =
		bookmark->activity ? exhibit_find(exhibit, bookmark->activity) : NULL;

	if (activity)
		return (struct destination){.place = PLACE_GAME, .activity = activity};
	return navigator_menu(&visit->navigator,
			      bookmark->submenu ? exhibit_find_submenu(exhibit, bookmark->submenu)
						: NULL);
}

static void return_to(struct visit *visit, struct bookmark *bookmark)
{
	struct destination to = find_bookmark(visit, bookmark);

	if (!visit->options->is_edited) {
		visit_go(visit, to);
		return;
	}
	if (!bookmark->activity || !to.activity ||
	    strcmp(to.activity->name, bookmark->activity) != 0)
		game_bookmark_finish(&bookmark->game);
	visit_jump(visit, to, bookmark->game);
	visit->state.page = bookmark->page;
	visit->state.sheet = bookmark->sheet == SHEET_ACCESS ? SHEET_ACCESS : SHEET_NONE;
}

void visit_resume(struct visit *visit, struct bookmark *bookmark)
{
	const struct exhibit *exhibit = visit->host.exhibit;
	struct choices *choices = &visit->state.choices;

	visit->host.counter = bookmark->counter;
	if (!bookmark->attended || !visit_can_play(visit)) {
		visit_counter_end(&visit->host.counter,
				  (struct presence){.language = bookmark->language, .until = NEVER},
				  visit_now(visit));
		game_bookmark_finish(&bookmark->game);
		return;
	}
	*choices = bookmark->choices;
	choices->language = exhibit->language_count - 1;
	while (choices->language &&
	       strcmp(exhibit->languages[choices->language], bookmark->language) != 0)
		choices->language--;
	visit_set_volume(visit);
	set_attended(visit, true);
	visit->idle.last_seen = visit_now(visit);
	return_to(visit, bookmark);
}
