#include "platform/sound_output.h"

#include "base/log.h"
#include "platform/sound_choice.h"
#include "platform/speaker.h"

#include <glib.h>

/* The cards are polled. Only udev's events say when a new card may be opened, and they do not reach
 * the service's private network namespace. */
enum { BLOCKS_BETWEEN_SCANS = 2 * SOUND_RATE / MIXER_FRAMES };

static void note_failure(struct sound_output *output, const struct error *error)
{
	if (!output->failure.message[0])
		error_describe(&output->failure, "\"%s\" %s", output->devices[output->index],
			       error->message);
}

static bool open_best(struct sound_output *output)
{
	struct error error;

	output->devices = sound_devices(output->named, &output->link);
	output->blocks = 0;
	output->failure.message[0] = '\0';
	if (!*output->devices)
		error_describe(&output->failure, "no card can play; see `vitrine doctor`");
	for (output->index = 0; output->devices[output->index]; output->index++) {
		output->speaker = speaker_open(output->devices[output->index], &error);
		if (output->speaker && speaker_prime(output->speaker, &error))
			return true;
		note_failure(output, &error);
		speaker_close(g_steal_pointer(&output->speaker));
	}
	return false;
}

static bool cards_have_changed(const struct sound_output *output)
{
	g_auto(GStrv) devices = sound_devices(output->named, &output->link);

	return !g_strv_equal((const char *const *)devices, (const char *const *)output->devices);
}

static bool write_block(struct sound_output *output, const struct mixer_block *block)
{
	struct error error;

	if (!output->speaker && !open_best(output))
		return false;
	if (speaker_write(output->speaker, block, &error))
		return true;
	note_failure(output, &error);
	return false;
}

static void log_failure(struct sound_output *output, bool played)
{
	if (!output->failure.message[0] || output->failure_logged)
		return;
	log_line("%s: %s", played ? "the sound goes to another card" : "no sound",
		 output->failure.message);
	output->failure_logged = true;
}

bool sound_output_open(struct sound_output *output, bool audible)
{
	if (output->speaker || open_best(output))
		return true;
	if (audible)
		log_failure(output, false);
	sound_output_close(output);
	return false;
}

bool sound_output_play(struct sound_output *output, const struct mixer_block *block, bool audible)
{
	bool played = write_block(output, block);

	/* If the card was unplugged, continue the same sound on the next one. */
	if (!played && output->speaker && cards_have_changed(output)) {
		sound_output_close(output);
		played = write_block(output, block);
	}
	if (audible)
		log_failure(output, played);

	bool due = played && ++output->blocks % BLOCKS_BETWEEN_SCANS == 0;

	/* Wait this long before calling it recovered: even a stalled device accepts writes until
	 * its buffer is full. */
	if (due && output->index == 0)
		output->failure_logged = false;
	if (!played || (due && cards_have_changed(output)))
		sound_output_close(output);
	return played;
}

void sound_output_close(struct sound_output *output)
{
	speaker_close(g_steal_pointer(&output->speaker));
	g_clear_pointer(&output->devices, g_strfreev);
}
