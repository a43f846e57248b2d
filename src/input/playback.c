#include "input/playback.h"

#include "base/memory.h"
#include "input/evemu.h"
#include "input/script.h"
#include "input/words.h"

#include <errno.h>
#include <glib.h>

struct playback {
	FILE *file;
	const char *name;
	long long line_number;
	char line[PLAYBACK_MAX_LINE + 1];
	char words[PLAYBACK_MAX_LINE + 1]; /* a copy of the line, split into words */
	bool line_is_whole;                /* it ended with a line break */
	bool after_return;
	bool started; /* the first line has shown whether this is a script or a recording */
	struct screen screen;
	struct script script;
	struct evemu *evemu; /* NULL for a script */
	GArray *steps;       /* of the latest line */
	guint taken;
	bool failed;
	struct error error;
};

struct playback *playback_create(FILE *file, const char *name, const struct screen *screen)
{
	struct playback *playback = memory_create(1, sizeof *playback);

	playback->file = file;
	playback->name = name;
	playback->screen = *screen;
	playback->script.rotation = screen->rotation;
	playback->steps = g_array_new(FALSE, FALSE, sizeof(struct step));
	return playback;
}

void playback_destroy(struct playback *playback)
{
	if (!playback)
		return;
	evemu_destroy(playback->evemu);
	g_array_unref(playback->steps);
	free(playback);
}

static bool play_script_line(struct playback *playback)
{
	struct step steps[SCRIPT_MAX_STEPS];
	int count;

	g_strlcpy(playback->words, playback->line, sizeof playback->words);
	count = script_read_line(&playback->script, playback->words, steps, &playback->error);
	g_array_append_vals(playback->steps, steps, count);
	return count > 0;
}

static bool play_line(struct playback *playback)
{
	const char *line = playback->line;

	if (!*line || *line == '#')
		return true;
	if (!playback->started && evemu_recognise(line))
		playback->evemu = evemu_create(&playback->screen, playback->steps);
	playback->started = true;
	if (!playback->evemu)
		return play_script_line(playback);
	/* A recording that was cut off loses only its last event. */
	return evemu_read_line(playback->evemu, line, &playback->error) ||
	       (!playback->line_is_whole && *line == 'E');
}

/* Returns a newline for each of LF, CR and CRLF. */
static int next_character(struct playback *playback)
{
	int character = getc_unlocked(playback->file);

	if (character == '\n' && playback->after_return)
		character = getc_unlocked(playback->file);
	playback->after_return = character == '\r';
	return playback->after_return ? '\n' : character;
}

static bool read_line(struct playback *playback, struct error *error)
{
	char *line = playback->line;
	int length = 0;
	int character;

	while ((character = next_character(playback)) > 0 && character != '\n') {
		if (length == PLAYBACK_MAX_LINE)
			return error_set(error, "the line is over %d bytes long: shorten it",
					 length);
		line[length++] = (char)character;
	}
	line[length] = '\0';
	playback->line_is_whole = character == '\n';
	if (character == '\0')
		return error_set(error, "this is not UTF-8 text: save the script as UTF-8");
	if (ferror_unlocked(playback->file))
		return error_set(error, "%s: name a script or an evemu recording",
				 g_strerror(errno));
	if (g_str_has_prefix(line, BYTE_ORDER_MARK))
		memset(line, ' ', strlen(BYTE_ORDER_MARK));
	g_strstrip(line);
	return true;
}

static bool next_line(struct playback *playback)
{
	if (feof_unlocked(playback->file))
		return false;
	playback->line_number++;
	if (!read_line(playback, &playback->error))
		error_locate(&playback->error, "%s:%lld", playback->name, playback->line_number);
	else if (!play_line(playback))
		playback_locate_error(playback, &playback->error);
	else
		return true;
	playback->failed = true;
	g_array_set_size(playback->steps, 0);
	return false;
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

bool playback_locate_error(const struct playback *playback, struct error *error)
{
	g_autofree char *shown = g_utf8_make_valid(playback->line, strnlen(playback->line, 80));

	return error_prefix(error, "%s:%lld: %s", playback->name, playback->line_number, shown);
}
