#include "platform/sound_survey.h"

#include "platform/nodes.h"
#include "platform/sound_choice.h"
#include "platform/speaker.h"

#include <errno.h>
#include <glib.h>

/* Several chimes, since a screen that is slow to synchronise may miss the first. */
enum { CHIMES = 3, PAUSE_BLOCKS = 30 };

static const char *const reasons[] = {
	[SOUND_USB] = "a USB card, which comes first",
	[SOUND_HAT] = "a card fitted to the board, which comes before the screen",
	[SOUND_SCREEN] = "the lit screen, which takes sound",
	[SOUND_JACK] = "the board's own output, for when no USB card or screen takes sound",
	[SOUND_SILENT_SCREEN] = "the lit screen, which does not say that it takes sound",
	[SOUND_INACTIVE_SCREEN] = "an HDMI socket that does not carry the picture",
	[SOUND_CANNOT_PLAY] = "cannot play",
};

/* Reports the first card that we have no permission to open; false if there is none. */
static bool report_denied_card(struct checkup *checkup)
{
	struct error error;

	for (int number = 0; number < SOUND_CARD_LIMIT; number++) {
		if (!sound_card_read(number, &(struct sound_card){0}) && errno == EACCES) {
			g_autofree char *path = g_strdup_printf(SOUND_CARD_NODE, number);

			node_describe_refusal(path, &error);
			checkup_problem(checkup, "%s", error.message);
			return true;
		}
	}
	return false;
}

static void list_cards(FILE *out, const struct sound_ranking *ranking)
{
	for (int i = 0; i < ranking->count; i++) {
		const struct ranked_card *ranked = &ranking->cards[i];
		g_autofree char *device = sound_card_device(&ranked->card);

		fprintf(out, "  card %d: %s: %s\n", ranked->card.number, ranked->card.name,
			reasons[ranked->rank]);
		if (ranked->rank != SOUND_CANNOT_PLAY)
			fprintf(out, "    to choose it: sound = %s\n", device);
	}
	if (!ranking->count)
		fputs("  no sound card\n", out);
}

static bool play_tone(struct speaker *speaker, int volume, struct error *error)
{
	struct mixer *mixer = mixer_create();
	struct mixer_block block;
	bool played = speaker_prime(speaker, error);

	mixer_set_volume(mixer, volume);
	for (int i = 0; i < CHIMES; i++) {
		mixer_play_effect(mixer, EFFECT_WIN);
		for (int pause = 0; played && pause < PAUSE_BLOCKS;
		     pause += !mixer_is_playing(mixer)) {
			mixer_mix(mixer, (struct mixer_timing){0}, &block);
			played = speaker_write(speaker, &block, error);
		}
	}
	mixer_destroy(mixer);
	return played;
}

static void offer_tone(struct checkup *checkup, const struct sound_survey *survey,
		       struct speaker *speaker, const char *device)
{
	struct error error;

	if (!survey->tone) {
		fputs("    `vitrine doctor --tone` tries it\n", checkup->out);
	} else if (!speaker) {
		checkup_problem(checkup, "it is in use; try again when the visit has ended");
	} else {
		fprintf(checkup->out, "    playing %d chimes at volume %d\n", CHIMES,
			survey->volume);
		fflush(checkup->out);
		if (!play_tone(speaker, survey->volume, &error))
			checkup_problem(checkup, "\"%s\" %s", device, error.message);
	}
}

/* False if the kiosk would go on to the next device. One that is busy is most likely held by the
 * running kiosk. */
static bool try_device(struct checkup *checkup, const struct sound_survey *survey,
		       const char *device, const char *reason)
{
	struct error error;
	struct speaker *speaker = speaker_open(device, &error);
	bool usable = speaker || errno == EBUSY;

	if (usable) {
		fprintf(checkup->out, "  used: %s: %s\n", device, reason);
		offer_tone(checkup, survey, speaker, device);
	} else if (survey->named) {
		checkup_problem(checkup, "\"%s\" %s", device, error.message);
	} else if (strcmp(device, "default") != 0) {
		fprintf(checkup->out, "  not used: \"%s\" %s\n", device, error.message);
	}
	speaker_close(speaker);
	return usable;
}

static const char *reason_for(const struct sound_survey *survey,
			      const struct sound_ranking *ranking, int index)
{
	if (survey->named)
		return "named in kiosk.ini";
	if (index < ranking->count && ranking->cards[index].rank < SOUND_INACTIVE_SCREEN)
		return reasons[ranking->cards[index].rank];
	return "ALSA's default, for want of a card that opens";
}

void sound_survey(struct checkup *checkup, const struct sound_survey *survey)
{
	struct sound_ranking ranking;

	if (report_denied_card(checkup))
		return;
	sound_rank_cards(&ranking, &survey->link);
	list_cards(checkup->out, &ranking);

	g_auto(GStrv) devices = sound_devices(survey->named, &survey->link);

	for (int i = 0; devices[i]; i++)
		if (try_device(checkup, survey, devices[i], reason_for(survey, &ranking, i)))
			return;
	if (!survey->tone && !survey->named)
		fputs("  the kiosk is silent; for sound, plug in a USB sound card\n", checkup->out);
	else if (!survey->named)
		checkup_problem(checkup, "nothing can play the tone; plug in a USB sound card");
}
