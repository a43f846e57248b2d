/* What the clock does to a visit: the countdown, the attract loop's pace, and each frame. */
#include "kiosk/chrome/countdown.h"
#include "kiosk/visit/parts.h"

enum { COUNTDOWN_NOTICE_MS = 500, APOLOGY_SECONDS = 6 };

/* Whoever watches a film is there, though they touch nothing. It waits while it cannot be seen,
 * and for speech. */
static void follow_player(struct visit *visit, moment now)
{
	const struct shell *shell = visit->navigator.shell;

	if (!shell)
		return;
	player_hold(shell->player,
		    !visit_shell(visit) || visit->state.notice ||
			    read_aloud_is_speaking(&visit->aloud),
		    now);
	if (!player_is_playing(shell->player))
		return;
	visit->idle.last_seen = now;
	visit->is_mid_game = true;
}

/* With no menu, the way back would start the same film again. */
static void leave_failed_playback(struct visit *visit, moment now)
{
	struct destination back = navigator_recover(&visit->navigator);

	visit->host.has_playback_failed = false;
	if (back.activity && back.activity->kind->films == FILMS_WHOLE)
		visit_end(visit);
	else
		visit_arrive(visit, back);
	visit->state.apology_end = now + seconds(APOLOGY_SECONDS);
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

static moment next_attraction(const struct visit *visit)
{
	const struct navigator *navigator = &visit->navigator;

	if (visit->is_attended || navigator->arrival != NEVER)
		return NEVER;
	if (!navigator->here.activity)
		return visit->attraction_end;
	return navigator->shell ? navigator->shell->attract_end : NEVER;
}

static moment next_change(const struct visit *visit, moment now)
{
	moment wait_end = visit_wait_for_images(visit);
	moment arrival = wait_end ? wait_end : visit->navigator.arrival;

	return moment_earlier(narration_next_change(&visit->host.narration, now),
			      moment_earlier(arrival, next_attraction(visit)));
}

moment visit_step(struct visit *visit)
{
	moment now = visit_now(visit);

	if (visit->host.has_playback_failed)
		leave_failed_playback(visit, now);
	/* Whoever listens is there too, unless it is to the countdown. */
	if (read_aloud_is_speaking(&visit->aloud) && !visit_is_idle(visit))
		visit->idle.last_seen = now;

	moment wake = read_aloud_step(&visit->aloud, now);

	follow_player(visit, now);
	if (visit->is_attended && !visit->options->is_edited)
		wake = moment_earlier(wake, watch_for_absence(visit, now));
	if (now >= next_attraction(visit))
		visit_go(visit, navigator_take_attraction(&visit->navigator));
	visit_take_keys(visit);
	wake = moment_earlier(wake,
			      visit_counter_step(&visit->host.counter, visit_presence(visit), now));
	return moment_earlier(wake, next_change(visit, now));
}

moment visit_advance(struct visit *visit, moment shown)
{
	const struct chrome_state *state = &visit->state;
	bool is_covered = state->sheet != SHEET_NONE || state->reset_at != NEVER || state->notice;
	bool can_focus = !visit_is_idle(visit) && !state->curtained;
	struct shell *shell = visit_shell(visit);

	if (shell) {
		shell->shows_focus = visit->focus.shown || state->choices.strip;
		shell_update(shell, is_covered, shown);
	}
	visit->state.is_bar_faint = shell && !is_covered && player_is_bare(shell->player);
	/* The game may have begun a narration, or ended its demonstration. */
	visit_update_chrome(visit, shown);

	moment wake = ui_advance(visit_ui(visit), shown);
	const struct touch_target *focused =
		can_focus ? input_focused(visit_input_scope(visit)) : NULL;

	if (focused && focused->is_widget)
		visit_expect_press(visit, focused->id);

	bool is_ring_moving = chrome_show_focus(visit->chrome, focused, shown);
	moment speech_wake = read_aloud_follow(&visit->aloud, visit_input_scope(visit), focused,
					       visit_now(visit));

	if (read_aloud_is_speaking(&visit->aloud))
		follow_player(visit, visit_now(visit));
	if (is_ring_moving || visit->host.has_playback_failed)
		return shown;
	wake = moment_earlier(wake, speech_wake);
	return moment_earlier(wake, next_change(visit, visit_now(visit)));
}
