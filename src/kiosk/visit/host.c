#include "kiosk/visit/host.h"

#include "kiosk/events.h"

static moment host_now(const struct activity_host *host)
{
	return host->platform->ops->now(host->platform);
}

const char *activity_host_language(const struct activity_host *host)
{
	return host->exhibit->languages[host->state->choices.language];
}

void activity_host_narrate(struct activity_host *host, const struct settings *settings)
{
	narration_start(&host->narration, settings, activity_host_language(host), host_now(host));
}

void activity_host_open(struct activity_host *host, const struct activity *activity)
{
	event_text(host->events, host_now(host), "open", "activity", activity->name);
	visit_counter_count(&host->counter, MEASURE_PLAYS, activity->name);
	narration_set_ambience(&host->narration, activity->settings, activity_host_language(host));
	activity_host_narrate(host, activity->settings);
}

static void on_event(struct shell_host *calls, const char *name, const struct event_field *fields)
{
	struct activity_host *host = (struct activity_host *)calls;

	event_write(host->events, host_now(host), name, fields);
}

static void on_pick(struct shell_host *calls, const struct activity *activity G_GNUC_UNUSED,
		    const struct object *object)
{
	struct activity_host *host = (struct activity_host *)calls;

	event_text(host->events, host_now(host), "pick", "name", object ? object->name : NULL);
	if (object)
		visit_counter_count(&host->counter, MEASURE_TOUCHES,
				    settings_subject(object->settings));
}

static struct ballot *ballot_of(struct activity_host *host)
{
	if (!host->ballot)
		host->ballot = ballot_create(&host->counter);
	return host->ballot;
}

static void on_answer(struct shell_host *calls, const struct object *question, int answer,
		      bool is_vote)
{
	struct activity_host *host = (struct activity_host *)calls;
	const char *subject = settings_subject(question->settings);
	g_autofree char *name = usage_answer_name(subject, answer);

	if (is_vote)
		ballot_cast(ballot_of(host), &host->counter, subject, answer);
	else
		visit_counter_count(&host->counter, MEASURE_ANSWERS, name);
}

static int64_t on_votes(struct shell_host *calls, const struct object *question, int answer)
{
	return ballot_total(ballot_of((struct activity_host *)calls),
			    settings_subject(question->settings), answer);
}

static void on_end(struct shell_host *calls, const struct activity *activity, bool earned)
{
	const struct event_field fields[] = {
		{.name = "activity", .text = activity->name},
		{.name = "earned", .kind = EVENT_FLAG, .number = earned},
		{0}};

	on_event(calls, "won", fields);
	if (earned)
		visit_counter_count(&((struct activity_host *)calls)->counter, MEASURE_WINS,
				    activity->name);
}

static void on_effect(struct shell_host *calls, enum effect effect)
{
	audio_play_effect(((struct activity_host *)calls)->platform->audio, effect);
}

/* A game that talks on during the countdown must not hold off the reset. */
static void on_allow_reading(struct shell_host *calls, const struct settings *settings)
{
	struct activity_host *host = (struct activity_host *)calls;

	if (host->state->reset_at == NEVER)
		narration_allow_reading(&host->narration, settings, activity_host_language(host),
					host_now(host));
}

static void on_narrate(struct shell_host *calls, const struct settings *settings)
{
	struct activity_host *host = (struct activity_host *)calls;

	if (host->state->reset_at == NEVER)
		activity_host_narrate(host, settings);
	if (settings)
		on_allow_reading(calls, settings);
}

static void on_play_track(void *calls, struct track *track)
{
	audio_play_track(((struct activity_host *)calls)->platform->audio, track);
}

static void on_playback(struct shell_host *calls, enum playback_state state, moment position)
{
	static const char *const names[] = {[PLAYBACK_PAUSED] = "paused",
					    [PLAYBACK_PLAYING] = "playing",
					    [PLAYBACK_ENDED] = "ended",
					    [PLAYBACK_FAILED] = "failed"};
	const struct event_field fields[] = {
		{.name = "state", .text = names[state]},
		{.name = "ms", .kind = EVENT_NUMBER, .number = (int)(position / millis(1))},
		{0}};

	on_event(calls, "playback", fields);
	((struct activity_host *)calls)->has_playback_failed |= state == PLAYBACK_FAILED;
}

void activity_host_init(struct activity_host *host, struct platform *platform, FILE *events,
			const struct exhibit *exhibit, const struct chrome_state *state)
{
	*host = (struct activity_host){.calls = {.event = on_event,
						 .pick = on_pick,
						 .answer = on_answer,
						 .votes = on_votes,
						 .end = on_end,
						 .effect = on_effect,
						 .narrate = on_narrate,
						 .allow_reading = on_allow_reading,
						 .play_track = on_play_track,
						 .playback = on_playback},
				       .platform = platform,
				       .events = events,
				       .exhibit = exhibit,
				       .state = state,
				       .narration.audio = platform->audio};
}

void activity_host_finish(struct activity_host *host)
{
	narration_finish(&host->narration);
	g_clear_pointer(&host->ballot, ballot_destroy);
}
