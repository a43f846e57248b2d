#include "input/replayer.h"

#include "base/memory.h"
#include "input/evemu.h"
#include "input/script.h"
#include "input/words.h"

#include <errno.h>
#include <glib.h>

struct replayer {
	FILE *file;
	const char *name;
	long long line_number;
	char line[REPLAYER_MAX_LINE + 1];
	char words[REPLAYER_MAX_LINE + 1]; /* a copy of the line, split into words */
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

struct replayer *replayer_create(FILE *file, const char *name, const struct screen *screen)
{
	struct replayer *replayer = memory_create(1, sizeof *replayer);

	replayer->file = file;
	replayer->name = name;
	replayer->screen = *screen;
	replayer->script.rotation = screen->rotation;
	replayer->steps = g_array_new(FALSE, FALSE, sizeof(struct step));
	return replayer;
}

void replayer_destroy(struct replayer *replayer)
{
	if (!replayer)
		return;
	evemu_destroy(replayer->evemu);
	g_array_unref(replayer->steps);
	free(replayer);
}

static bool play_script_line(struct replayer *replayer)
{
	struct step steps[SCRIPT_MAX_STEPS];
	int count;

	g_strlcpy(replayer->words, replayer->line, sizeof replayer->words);
	count = script_read_line(&replayer->script, replayer->words, steps, &replayer->error);
	g_array_append_vals(replayer->steps, steps, count);
	return count > 0;
}

static bool play_line(struct replayer *replayer)
{
	const char *line = replayer->line;

	if (!*line || *line == '#')
		return true;
	if (!replayer->started && evemu_recognise(line))
		replayer->evemu = evemu_create(&replayer->screen, replayer->steps);
	replayer->started = true;
	if (!replayer->evemu)
		return play_script_line(replayer);
	/* A recording that was cut off loses only its last event. */
	return evemu_read_line(replayer->evemu, line, &replayer->error) ||
	       (!replayer->line_is_whole && *line == 'E');
}

/* Returns a newline for each of LF, CR and CRLF. */
static int next_character(struct replayer *replayer)
{
	int character = getc_unlocked(replayer->file);

	if (character == '\n' && replayer->after_return)
		character = getc_unlocked(replayer->file);
	replayer->after_return = character == '\r';
	return replayer->after_return ? '\n' : character;
}

static bool read_line(struct replayer *replayer, struct error *error)
{
	char *line = replayer->line;
	int length = 0;
	int character;

	while ((character = next_character(replayer)) > 0 && character != '\n') {
		if (length == REPLAYER_MAX_LINE)
			return error_set(error, "the line is over %d bytes long: shorten it",
					 length);
		line[length++] = (char)character;
	}
	line[length] = '\0';
	replayer->line_is_whole = character == '\n';
	if (character == '\0')
		return error_set(error, "this is not UTF-8 text: save the script as UTF-8");
	if (ferror_unlocked(replayer->file))
		return error_set(error, "%s: name a script or an evemu recording",
				 g_strerror(errno));
	if (g_str_has_prefix(line, BYTE_ORDER_MARK))
		memset(line, ' ', strlen(BYTE_ORDER_MARK));
	g_strstrip(line);
	return true;
}

static bool next_line(struct replayer *replayer)
{
	if (feof_unlocked(replayer->file))
		return false;
	replayer->line_number++;
	if (!read_line(replayer, &replayer->error))
		error_locate(&replayer->error, "%s:%lld", replayer->name, replayer->line_number);
	else if (!play_line(replayer))
		replayer_locate_error(replayer, &replayer->error);
	else
		return true;
	replayer->failed = true;
	g_array_set_size(replayer->steps, 0);
	return false;
}

bool replayer_next(struct replayer *replayer, struct step *step)
{
	while (replayer->taken == replayer->steps->len) {
		replayer->taken = 0;
		g_array_set_size(replayer->steps, 0);
		if (replayer->failed || !next_line(replayer))
			return false;
	}
	*step = g_array_index(replayer->steps, struct step, replayer->taken++);
	return true;
}

bool replayer_succeeded(const struct replayer *replayer, struct error *error)
{
	if (replayer->failed)
		*error = replayer->error;
	return !replayer->failed;
}

bool replayer_locate_error(const struct replayer *replayer, struct error *error)
{
	g_autofree char *shown = g_utf8_make_valid(replayer->line, strnlen(replayer->line, 80));

	return error_prefix(error, "%s:%lld: %s", replayer->name, replayer->line_number, shown);
}
