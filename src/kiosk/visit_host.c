/* What a game may ask of the kiosk. Whatever the attract loop plays is silent and unrecorded. */
#include "kiosk/events.h"
#include "kiosk/visit_state.h"

#include <glib.h>

enum { LETTERS_A_SECOND = 15, SHORTEST_CAPTION_MS = 2000, APPLAUSE_MS = 4000 };

static void on_picked(struct game_host *host, const struct object *object)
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

static void on_board(struct game_host *host, int columns, int rows, const uint8_t *tiles,
		     struct rect area)
{
	struct visit *visit = (struct visit *)host;

	if (!host->attract)
		event_board(visit->options->events, visit_now(visit), (struct size){columns, rows},
			    tiles, area);
}

static void on_won(struct game_host *host)
{
	struct visit *visit = (struct visit *)host;
	moment now = visit_now(visit);

	if (host->attract) {
		visit->demonstration_end = now + millis(APPLAUSE_MS);
		return;
	}
	event_text(visit->options->events, now, "won", "activity", visit->activity->name);
	tally_count(&visit->tally, MEASURE_WINS, visit->activity->name);
}

static void on_effect(struct game_host *host, enum effect effect)
{
	if (!host->attract)
		audio_play_effect(((struct visit *)host)->platform->audio, effect);
}

/* The caption of a short sound stays for as long as it takes to read. */
void visit_narrate(struct visit *visit, const struct settings *settings)
{
	const char *language = visit_language(visit);
	const struct sound_file *sound =
		settings ? settings_sound(settings, "sound", language) : NULL;
	const char *words = settings ? settings_text(settings, "caption", language) : NULL;
	moment now = visit_now(visit);
	moment reading = words ? moment_later(seconds(g_utf8_strlen(words, -1)) / LETTERS_A_SECOND,
					      millis(SHORTEST_CAPTION_MS))
			       : 0;

	if (sound || visit->narration_end > now)
		audio_narrate(visit->platform->audio, sound ? sound->path : NULL);
	visit->narrated = settings;
	visit->narration_end = sound || words
				       ? now + moment_later(sound ? sound->length : 0, reading)
				       : moment_earlier(visit->narration_end, now);
	visit->outlook.subtitle = (struct subtitle){words, now, visit->narration_end};
}

/* A game that talks to an empty room must not hold off the reset. */
static void on_narrate(struct game_host *host, const struct settings *settings)
{
	struct visit *visit = (struct visit *)host;

	if (!host->attract && visit->outlook.reset_at == NEVER)
		visit_narrate(visit, settings);
}

struct game_host visit_host(struct jobs *jobs)
{
	return (struct game_host){.jobs = jobs,
				  .picked = on_picked,
				  .board = on_board,
				  .won = on_won,
				  .effect = on_effect,
				  .narrate = on_narrate};
}
