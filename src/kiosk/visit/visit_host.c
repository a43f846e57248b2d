/* What a game may ask of the kiosk. Whatever the attract loop plays is silent and unrecorded. */
#include "kiosk/events.h"
#include "kiosk/visit/visit_state.h"

#include <glib.h>

enum { SHORTEST_CAPTION_MS = 2000, APPLAUSE_MS = 4000, LONGEST_READING_SECONDS = 300 };

/* In letters a second. A child reads about 90 words a minute. */
enum { CAPTION_PACE = 15, CHILD_PACE = 8 };

/* A Chinese, Japanese or Korean character says about as much as this many letters. */
enum { LETTERS_A_WIDE_CHARACTER = 3 };

static void on_picked(struct activity_host *host, const struct object *object)
{
	struct visit *visit = (struct visit *)host;

	if (host->attract)
		return;
	event_text(visit->options->events, visit_now(visit), "pick", "name",
		   object ? object->name : NULL);
	if (object) {
		g_autofree char *name = g_strconcat(visit->activity->name, "/", object->name, NULL);

		tally_count(&visit->tally, MEASURE_TOUCHES, name);
	}
}

static void on_board(struct activity_host *host, int columns, int rows, const uint8_t *tiles,
		     struct rect area)
{
	struct visit *visit = (struct visit *)host;

	if (!host->attract)
		event_board(visit->options->events, visit_now(visit), (struct size){columns, rows},
			    tiles, area);
}

static void end_game(struct activity_host *host, bool earned)
{
	struct visit *visit = (struct visit *)host;
	moment now = visit_now(visit);

	if (host->attract) {
		visit->demonstration_end = now + millis(APPLAUSE_MS);
		return;
	}
	event_won(visit->options->events, now, visit->activity->name, earned);
	if (earned)
		tally_count(&visit->tally, MEASURE_WINS, visit->activity->name);
}

static void on_won(struct activity_host *host)
{
	end_game(host, true);
}

static void on_played_out(struct activity_host *host)
{
	end_game(host, false);
}

static void on_effect(struct activity_host *host, enum effect effect)
{
	if (!host->attract)
		audio_play_effect(((struct visit *)host)->platform->audio, effect);
}

static moment reading_time(const char *words, int pace)
{
	int letters = 0;

	for (; words && *words; words = g_utf8_next_char(words))
		letters += g_unichar_iswide(g_utf8_get_char(words)) ? LETTERS_A_WIDE_CHARACTER : 1;
	return seconds(letters) / pace;
}

/* The caption of a short sound stays for as long as it takes to read. */
void visit_narrate(struct visit *visit, const struct settings *settings)
{
	const char *language = visit_language(visit);
	const struct sound_file *sound =
		settings ? settings_sound(settings, "sound", language) : NULL;
	const char *words = settings ? settings_text(settings, "caption", language) : NULL;
	moment now = visit_now(visit);
	moment reading =
		words ? moment_later(reading_time(words, CAPTION_PACE), millis(SHORTEST_CAPTION_MS))
		      : 0;

	if (sound || visit->narration_end > now)
		audio_narrate(visit->platform->audio, sound ? sound->path : NULL);
	visit->narrated = settings;
	visit->reading_end = 0;
	visit->narration_end = sound || words
				       ? now + moment_later(sound ? sound->length : 0, reading)
				       : moment_earlier(visit->narration_end, now);
	visit->state.subtitle = (struct subtitle){words, now, visit->narration_end};
}

/* A game that talks to an empty room must not hold off the reset. */
static bool has_audience(const struct visit *visit)
{
	return !visit->host.attract && visit->state.reset_at == NEVER;
}

static void on_allow_reading(struct activity_host *host, const struct settings *settings)
{
	struct visit *visit = (struct visit *)host;
	const char *story = settings_text(settings, "text", visit_language(visit));

	if (has_audience(visit))
		visit->reading_end =
			visit_now(visit) + moment_earlier(reading_time(story, CHILD_PACE),
							  seconds(LONGEST_READING_SECONDS));
}

static void on_narrate(struct activity_host *host, const struct settings *settings)
{
	struct visit *visit = (struct visit *)host;

	if (has_audience(visit))
		visit_narrate(visit, settings);
	if (settings)
		on_allow_reading(host, settings);
}

struct activity_host visit_host(struct jobs *jobs)
{
	return (struct activity_host){.jobs = jobs,
				      .picked = on_picked,
				      .board = on_board,
				      .won = on_won,
				      .played_out = on_played_out,
				      .effect = on_effect,
				      .narrate = on_narrate,
				      .allow_reading = on_allow_reading};
}
