/* Moves a visit from place to place, and brings the art and the screen into line with its state. */
#include "kiosk/attract/attraction_layout.h"
#include "kiosk/attract/invitation.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/visit/parts.h"
#include "ui/editing.h"

enum { LEAVE_MS = 70, ENTER_MS = 260, ATTRACT_FADE_MS = 600 };

/* A still, or the invitation alone, stays for two of the invitation's turns. */
enum { STILL_MS = 2 * INVITATION_TURN_MS - ATTRACT_FADE_MS };

static moment curtain_length(const struct visit *visit, bool closing)
{
	if (visit->is_hurried || visit->skips_motion || visit->state.choices.reduced_motion)
		return 0;
	return millis(!visit->is_attended ? ATTRACT_FADE_MS : closing ? LEAVE_MS : ENTER_MS);
}

void visit_go(struct visit *visit, struct destination to)
{
	/* A film's decoder starts only on arrival, so a visitor gets there by a cut. */
	bool is_cut = to.place == PLACE_GAME && to.activity->kind->films == FILMS_WHOLE;

	navigator_go(&visit->navigator, to, visit_now(visit),
		     is_cut ? 0 : curtain_length(visit, true));
	visit->next_view.next_page = menu_trail_find(&visit->trail, to).page;
}

void visit_arrive(struct visit *visit, struct destination at)
{
	const struct destination *from = &visit->navigator.here;

	if (from->place == PLACE_MENU)
		menu_trail_leave(&visit->trail, (struct menu_spot){.submenu = from->submenu,
								   .page = visit->state.page,
								   .focus = visit->focus.place});

	struct menu_spot spot = menu_trail_find(&visit->trail, at);

	menu_trail_arrive(&visit->trail, at);
	game_bookmark_finish(&visit->wanted);
	navigator_arrive(&visit->navigator, at);
	activity_host_narrate(&visit->host, NULL);
	narration_set_ambience(&visit->host.narration, NULL, NULL);
	read_aloud_repeat(&visit->aloud);
	visit->focus.place = spot.focus;
	visit->state.place = at.place;
	visit->state.submenu = at.submenu;
	visit->state.page = spot.page;
	visit->state.sheet = SHEET_NONE;
	visit->attraction_end = NEVER;
	visit->is_mid_game = false;
	visit->state.is_bar_faint = false;
	visit->state.apology_end = 0;
	visit->next_view.likely_command = NO_COMMAND;
}

void visit_drop_chrome(struct visit *visit)
{
	navigator_hide(&visit->navigator);
	g_clear_pointer(&visit->chrome, chrome_destroy);
}

void visit_drop_art(struct visit *visit)
{
	prerenderer_stop(&visit->next_view.prerenderer);
	art_loader_clear(&visit->navigator.loader);
}

/* The last activity's art is kept in the menu, unless the menu's pictures need the room. */
static void fetch_art(struct visit *visit)
{
	struct navigator *navigator = &visit->navigator;
	const struct destination *wanted = navigator_wanted(navigator);
	const struct screen *screen = &visit->parts.screen;
	struct art_request request = {.exhibit = navigator->activities.exhibit,
				      .activity = wanted->activity,
				      .screen = *screen,
				      .room = bar_room(screen, visit->host.exhibit)};

	if (wanted->place == PLACE_ATTRACT)
		request.room = attraction_room(&wanted->attraction, request.exhibit, screen);
	if (!request.activity && navigator->loader.art &&
	    (wanted->place == PLACE_ATTRACT || poster_cache_forget_starved(visit->parts.posters)))
		visit_drop_art(visit);
	if (!request.activity || visit->is_resting)
		return;
	if (navigator->loader.art && !art_loader_holds(&navigator->loader, &request))
		visit_drop_art(visit);
	if (visit->is_attended && (!navigator->here.activity || visit->state.place == PLACE_GAME))
		poster_cache_pause(visit->parts.posters);
	activity_list_note_loading(&navigator->activities, request.activity, USE_GAME);
	art_loader_fetch(&navigator->loader, visit->platform->jobs, &request);
}

static void prerender(struct visit *visit)
{
	if (!visit->is_hurried && !visit->skips_motion)
		next_view_prepare(&visit->next_view, curtain_length(visit, false),
				  visit_now(visit));
}

moment visit_wait_for_images(const struct visit *visit)
{
	return curtain_length(visit, false)
		       ? next_view_wait_end(&visit->next_view, visit_now(visit))
		       : 0;
}

void visit_expect_press(struct visit *visit, int id)
{
	next_view_expect_press(&visit->next_view, visit_ui(visit), id);
	prerender(visit);
}

void visit_update_chrome(struct visit *visit, moment now)
{
	bool is_waking = visit->is_attended && visit->state.place == PLACE_ATTRACT;

	visit->state.subtitle = narration_caption(&visit->host.narration, visit_now(visit));
	visit->state.attraction = visit->navigator.here.attraction;
	if (visit->is_resting)
		visit->state.attraction.activity = NULL;
	/* A language that wakes the kiosk waits for the next place, which is drawn ahead in it. */
	if (visit->chrome && !is_waking && !chrome_suits(visit->chrome, &visit->state.choices))
		visit_drop_chrome(visit);
	if (!visit->chrome)
		visit->chrome = chrome_create(&visit->parts, &visit->state, now);
	ui_set_hurried(visit_ui(visit), visit->skips_motion);
	next_view_lend(&visit->next_view, visit_ui(visit));
	chrome_update(visit->chrome, &visit->state, now);
}

/* In the attract loop, the menu's pictures are made once the attraction's own are on show. */
static bool wants_menu_pictures(const struct visit *visit, moment now)
{
	enum { HEAD_START_MS = 50 };
	const struct navigator *navigator = &visit->navigator;

	if (visit->is_resting || navigator->activities.count < 2 ||
	    (navigator->arrival != NEVER && navigator->next.place == PLACE_GAME))
		return false;
	return visit->state.place == PLACE_MENU ||
	       (visit->state.place == PLACE_ATTRACT &&
		now > visit->last_curtained + millis(HEAD_START_MS));
}

/* Whether an attraction that is no game is ready to be seen. */
static bool shows_still(const struct visit *visit)
{
	const struct destination *here = &visit->navigator.here;

	if (!here->attraction.number || here->activity || visit->is_resting)
		return false;
	return !here->attraction.is_still ||
	       (visit->chrome && chrome_has_still(visit->chrome, &here->attraction));
}

static void start_activity(struct visit *visit, moment now)
{
	struct navigator *navigator = &visit->navigator;
	bool is_played = visit->state.place == PLACE_GAME;

	if (is_played)
		activity_host_open(&visit->host, navigator->here.activity);
	if (visit->options->is_edited)
		navigator->deals.state = visit->options->seed;
	navigator_start(navigator, is_played ? &visit->host.calls : NULL, now);
	navigator->shell->featured =
		activity_find_section(navigator->here.activity, visit->wanted.subject);
}

/* Going back to a card or a question is silent, since it may follow every edit. */
static void show_activity(struct visit *visit, moment now)
{
	struct shell *shell = visit->navigator.shell;
	struct stage stage = chrome_stage(visit->chrome);
	bool is_new = !shell->is_dealt;

	shell_show(shell, visit->navigator.loader.art, &stage, now);
	if (!is_new || !visit->options->is_edited || !visit->is_hurried)
		return;
	audio_set_volume(visit->platform->audio, 0);
	game_bookmark_restore(&visit->wanted, shell, now);
	game_bookmark_finish(&visit->wanted);
	activity_host_narrate(&visit->host, NULL);
	visit_set_volume(visit);
}

static void show_place(struct visit *visit, moment now)
{
	struct navigator *navigator = &visit->navigator;
	bool has_art = navigator->here.activity && navigator->loader.art &&
		       (navigator->shell || !visit_wait_for_images(visit));
	bool has_still = shows_still(visit);
	bool is_ready = has_art || has_still || visit->state.place == PLACE_MENU;
	bool is_leaving = navigator->arrival != NEVER;

	if (has_art && !navigator->shell)
		start_activity(visit, now);
	if (has_still && visit->attraction_end == NEVER)
		visit->attraction_end = now + millis(STILL_MS);
	visit->state.is_leaving = is_leaving;
	if (visit->state.curtained || is_leaving || !is_ready)
		visit->last_curtained = now;
	visit->state.curtained = is_leaving || !is_ready;
	visit->state.fade =
		is_leaving ? navigator->arrival - now : is_ready * curtain_length(visit, false);
	visit_update_chrome(visit, now);
	if (has_art && !visit_shell(visit))
		show_activity(visit, now);
	visit->is_hurried &= !has_art && visit->state.place != PLACE_MENU;
	if (wants_menu_pictures(visit, now))
		chrome_prepare_menu(visit->chrome);
}

void visit_settle(struct visit *visit)
{
	struct navigator *navigator = &visit->navigator;
	moment now = visit_now(visit);

	if (now >= navigator->arrival && !visit_wait_for_images(visit))
		visit_arrive(visit, navigator->next);
	if (navigator_is_stranded(navigator)) {
		if (!visit_can_play(visit))
			visit_end(visit);
		visit_arrive(visit, visit->is_attended ? navigator_recover(navigator)
						       : navigator_take_attraction(navigator));
	}
	if (visit->parts.scene) {
		fetch_art(visit);
		prerender(visit);
		show_place(visit, now);
	}
}
