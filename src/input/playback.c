#include "input/playback.h"

#include "base/memory.h"
#include "input/script.h"

#include <errno.h>
#include <glib.h>

struct playback {
	FILE *file;
	const char *name;
	long long line_number;
	char line[PLAYBACK_MAX_LINE + 1];
	char words[PLAYBACK_MAX_LINE + 1]; /* the line, cut up */
	struct script script;
	GArray *steps; /* of the latest line */
	guint taken;
	bool failed;
	struct error error;
};

struct playback *playback_create(FILE *file, const char *name, const struct screen *screen)
{
	struct playback *playback = memory_create(1, sizeof *playback);

	playback->file = file;
	playback->name = name;
	playback->script.rotation = screen->rotation;
	playback->steps = g_array_new(FALSE, FALSE, sizeof(struct step));
	return playback;
}

void playback_destroy(struct playback *playback)
{
	if (!playback)
		return;
	g_array_unref(playback->steps);
	free(playback);
}

static bool play_line(struct playback *playback)
{
	struct step steps[SCRIPT_MAX_STEPS];
	int count;

	g_strlcpy(playback->words, playback->line, sizeof playback->words);
	count = script_read_line(&playback->script, playback->words, steps, &playback->error);
	g_array_append_vals(playback->steps, steps, count);
	return count > 0;
}

static bool next_line(struct playback *playback)
{
	if (!fgets(playback->line, sizeof playback->line, playback->file))
		return false;
	playback->line_number++;
	g_strstrip(playback->line);
	if (*playback->line && *playback->line != '#' && !play_line(playback)) {
		playback->failed = true;
		return playback_blame(playback, &playback->error);
	}
	return true;
}

bool playback_next(struct playback *playback, struct step *step)
{
	while (playback->taken == playback->steps->len) {
		playback->taken = 0;
		g_array_set_size(playback->steps, 0);
		if (playback->failed || !next_line(playback))
			return false;
	}
	*step = g_array_index(playback->steps, struct step, playback->taken++);
	return true;
}

bool playback_succeeded(const struct playback *playback, struct error *error)
{
	if (playback->failed)
		*error = playback->error;
	return !playback->failed;
}

bool playback_blame(const struct playback *playback, struct error *error)
{
	g_autofree char *shown = g_utf8_make_valid(playback->line, strnlen(playback->line, 80));

	return error_prefix(error, "%s:%lld: %s", playback->name, playback->line_number, shown);
}
