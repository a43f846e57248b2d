#include "media/subtitles.h"

#include "base/memory.h"
#include "media/reader.h"
#include "media/subtitles_markup.h"

#include <stdlib.h>

#define EXAMPLE "00:01:02,500 --> 00:01:05,000"

/* A shorter overlap is careless timing, and to show both cues for it would be a flicker. */
enum { LEAST_OVERLAP_MS = 250 };

struct cue_reader {
	char **lines;
	bool is_webvtt;
	GArray *cues;
	struct cue cue; /* the one being read, if `words` is set */
	GString *words;
	int64_t number; /* the last that stood above a cue */
};

static bool fail_at(struct error *error, int line, const char *message)
{
	error_describe(error, "line %d: %s", line, message);
	error->source.line = line;
	return false;
}

/* Returns how many digits it took. */
static int take_number(const char **at, int64_t *number)
{
	int digits = 0;

	for (*number = 0; digits < 9 && g_ascii_isdigit(**at); digits++)
		*number = *number * 10 + *(*at)++ - '0';
	return digits;
}

/* [hours:]minutes:seconds[,fraction] */
static bool take_time(const char **at, moment *time)
{
	int64_t part;
	int parts = 1;

	if (!take_number(at, time) || *time > 9999)
		return false;
	for (; parts < 3 && **at == ':'; parts++) {
		++*at;
		if (!take_number(at, &part) || part > 59)
			return false;
		*time = *time * 60 + part;
	}
	*time = seconds(*time);
	if (**at == ',' || **at == '.') {
		++*at;

		int digits = take_number(at, &part);

		for (part = seconds(part); digits > 0; digits--)
			part /= 10;
		*time += part;
	}
	return parts > 1;
}

static const char *skip_spaces(const char *at)
{
	while (g_unichar_isspace(g_utf8_get_char(at)))
		at = g_utf8_next_char(at);
	return at;
}

/* Word processors turn "-->" into a dash or an arrow. */
static bool take_arrow(const char **at)
{
	static const char *const arrows[] = {"-->", "->", "–>", "—>", "→"};

	*at = skip_spaces(*at);
	for (int i = 0; i < COUNT_OF(arrows); i++) {
		if (g_str_has_prefix(*at, arrows[i])) {
			*at = skip_spaces(*at + strlen(arrows[i]));
			return true;
		}
	}
	return false;
}

/* Whatever follows the times places the cue, which Vitrine does itself. */
static bool parse_times(const char *line, struct cue *cue)
{
	return take_time(&line, &cue->start) && take_arrow(&line) && take_time(&line, &cue->end) &&
	       (!*line || skip_spaces(line) != line);
}

/* Such a line must not be shown to visitors as words. */
static bool resembles_times(const char *line)
{
	size_t length = strspn(line, "0123456789:");
	const char *colon = memchr(line, ':', length);

	if (strstr(line, "-->"))
		return strchr(line, ':') && strpbrk(line, "0123456789");
	return colon && (line[length] == ',' || line[length] == '.') &&
	       strspn(line + length + 1, "0123456789") >= 3;
}

static bool starts_block(const struct cue_reader *reader, int index)
{
	return index == 0 || !*reader->lines[index - 1];
}

/* Whether the line is a cue's number or name. Words may be a number too, such as a year. */
static bool take_label(struct cue_reader *reader, int index)
{
	char **next = reader->lines + index + 1;
	const char *rest = reader->lines[index];
	int64_t number;
	bool is_number = take_number(&rest, &number) && !*rest;
	bool is_due =
		is_number && number == reader->number + 1 && (!reader->words || reader->words->len);

	if (is_due && *next && !**next && starts_block(reader, index))
		next++;
	if (!*next || !(parse_times(*next, &(struct cue){0}) || resembles_times(*next)))
		return false;
	if (!is_due && !(starts_block(reader, index) && (is_number || reader->is_webvtt)))
		return false;
	reader->number = number;
	return true;
}

static bool starts_comment(const struct cue_reader *reader, int index)
{
	static const char *const words[] = {"NOTE", "STYLE", "REGION", "WEBVTT"};
	const char *line = reader->lines[index];

	for (int i = 0; reader->is_webvtt && i < COUNT_OF(words); i++)
		if (g_str_has_prefix(line, words[i]) && strchr(" \t", line[strlen(words[i])]))
			return starts_block(reader, index);
	return false;
}

static void end_cue(struct cue_reader *reader)
{
	if (!reader->words)
		return;
	reader->cue.words = g_string_free(g_steal_pointer(&reader->words), false);
	g_array_append_val(reader->cues, reader->cue);
}

/* Drops the cues that are left with no words. A lone speaker needs no name. */
static void convert_cues(GArray *cues)
{
	struct voices heard = {0};
	guint kept = 0;

	for (guint i = 0; i < cues->len && !heard.has_several; i++)
		g_free(subtitles_convert_markup(g_array_index(cues, struct cue, i).words, &heard));
	heard = (struct voices){.are_named = heard.has_several};
	for (guint i = 0; i < cues->len; i++) {
		struct cue cue = g_array_index(cues, struct cue, i);
		g_autofree char *written = (char *)cue.words;

		cue.words = subtitles_convert_markup(written, &heard);
		if (*cue.words)
			g_array_index(cues, struct cue, kept++) = cue;
		else
			g_free((char *)cue.words);
	}
	g_array_set_size(cues, kept);
}

static bool read_cues(struct cue_reader *reader, struct error *error)
{
	bool in_comment = false;

	for (int i = 0; reader->lines[i]; i++) {
		const char *line = reader->lines[i];
		struct cue cue;

		in_comment = *line && (in_comment || starts_comment(reader, i));
		if (parse_times(line, &cue)) {
			end_cue(reader);
			if (cue.end < cue.start)
				return fail_at(
					error, i + 1,
					"this subtitle ends before it starts; correct its times");
			reader->cue = cue;
			reader->words = g_string_new(NULL);
			in_comment = false;
		} else if (!*line || in_comment) {
			continue;
		} else if (resembles_times(line)) {
			return fail_at(error, i + 1, "expected two times, written like " EXAMPLE);
		} else if (!take_label(reader, i) && reader->words) {
			g_string_append_printf(reader->words, "%s\n", line);
		}
	}
	return true;
}

/* Without the spaces around it, or the byte order mark that each of several joined files has. */
static char *trimmed(const char *start, const char *end)
{
	while (start < end &&
	       (g_unichar_isspace(g_utf8_get_char(start)) || g_utf8_get_char(start) == 0xfeff))
		start = g_utf8_next_char(start);
	while (end > start && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
		end = g_utf8_prev_char(end);
	return g_strndup(start, (size_t)(end - start));
}

/* NULL if the text is not UTF-8. */
static char **split_lines(const char *text, size_t size, struct error *error)
{
	g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
	const char *end = text + size;

	for (int number = 1; text < end; number++) {
		const char *stop = text;

		while (stop < end && *stop != '\n' && *stop != '\r')
			stop++;
		if (!g_utf8_validate_len(text, (size_t)(stop - text), NULL)) {
			fail_at(error, number,
				"this text is not UTF-8: in your editor choose Save As, and set the "
				"encoding to UTF-8");
			return NULL;
		}

		g_autofree char *line = trimmed(text, stop);

		g_strv_builder_add(lines, line);
		text = stop + (end - stop > 1 && stop[0] == '\r' && stop[1] == '\n') + (stop < end);
	}
	return g_strv_builder_end(lines);
}

static char **decode_lines(const char *bytes, size_t size, struct error *error)
{
	bool is_utf16 =
		size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
	gsize length;
	g_autofree char *converted =
		is_utf16 ? g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &length, NULL)
			 : NULL;

	return converted ? split_lines(converted, length, error) : split_lines(bytes, size, error);
}

static int earlier_first(const void *a, const void *b)
{
	moment first = ((const struct cue *)a)->start;
	moment second = ((const struct cue *)b)->start;

	return (first > second) - (first < second);
}

/* Drops from `active` the cues that have ended by `time`, or as good as have where another
 * `starts`. Returns the first end among the rest. */
static moment drop_ended(GPtrArray *active, moment time, bool starts)
{
	moment first_end = NEVER;
	unsigned kept = 0;

	for (unsigned i = 0; i < active->len; i++) {
		struct cue *cue = active->pdata[i];
		bool gives_way =
			starts && cue->start < time && cue->end - time < millis(LEAST_OVERLAP_MS);

		if (cue->end > time && !gives_way) {
			active->pdata[kept++] = cue;
			first_end = moment_earlier(first_end, cue->end);
		}
	}
	g_ptr_array_set_size(active, (int)kept);
	return first_end;
}

static char *join_words(const GPtrArray *active)
{
	GString *words = g_string_new(NULL);

	for (unsigned i = 0; i < active->len; i++)
		g_string_append_printf(words, "%s%s", i ? "\n" : "",
				       ((const struct cue *)active->pdata[i])->words);
	return g_string_free(words, false);
}

/* Cuts time at each start and end. */
static bool find_shown(struct subtitles *subtitles, struct error *error)
{
	g_autoptr(GPtrArray) active = g_ptr_array_new();
	GArray *shown = g_array_new(false, false, sizeof(struct cue));
	struct cue *next = subtitles->cues;
	const struct cue *last = next + subtitles->count;
	int64_t room = 2 * (int64_t)SUBTITLES_MAX_BYTES;

	for (moment time = next->start; time != NEVER && room >= 0;) {
		bool starts = next < last && next->start == time;

		while (next < last && next->start == time)
			g_ptr_array_add(active, next++);

		struct cue cue = {.start = time,
				  .end = moment_earlier(drop_ended(active, time, starts),
							next < last ? next->start : NEVER)};

		if (active->len) {
			cue.words = join_words(active);
			room -= (int64_t)strlen(cue.words);
			g_array_append_val(shown, cue);
		}
		time = cue.end;
	}
	subtitles->shown_count = (int)shown->len;
	subtitles->shown = (struct cue *)g_array_free(shown, false);
	return room >= 0 || error_set(error, "too many of its subtitles show at once; correct "
					     "their times");
}

static bool is_within_limit(int64_t size, struct error *error)
{
	return size <= SUBTITLES_MAX_BYTES ||
	       error_set(error, "is over the limit of %d MB for subtitles; is it the right file?",
			 SUBTITLES_MAX_BYTES >> 20);
}

static bool read_lines(struct subtitles *subtitles, char **lines, struct error *error)
{
	struct cue_reader reader = {.lines = lines,
				    .cues = g_array_new(false, false, sizeof(struct cue))};

	while (*lines && !**lines)
		lines++;
	reader.is_webvtt = *lines && g_str_has_prefix(*lines, "WEBVTT");

	bool is_read = *lines && g_str_has_prefix(*lines, "{\\rtf")
			       ? error_set(error, "is rich text: save it as plain text, in UTF-8")
			       : read_cues(&reader, error);

	end_cue(&reader);
	g_array_sort(reader.cues, earlier_first);
	convert_cues(reader.cues);
	subtitles->count = (int)reader.cues->len;
	subtitles->cues = (struct cue *)g_array_free(reader.cues, false);
	return is_read &&
	       (subtitles->count ||
		error_set(error,
			  "has no subtitles; save it as SRT or WebVTT, with a line like " EXAMPLE
			  " above the words of each"));
}

struct subtitles *subtitles_parse(const char *bytes, size_t size, struct error *error)
{
	g_auto(GStrv) lines =
		is_within_limit((int64_t)size, error) ? decode_lines(bytes, size, error) : NULL;
	struct subtitles *subtitles = memory_create(1, sizeof *subtitles);

	if (lines && read_lines(subtitles, lines, error) && find_shown(subtitles, error))
		return subtitles;
	subtitles_destroy(subtitles);
	return NULL;
}

struct subtitles *subtitles_read(const char *path, struct error *error)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, error))
		return NULL;

	size_t room = (size_t)MIN(reader.length, SUBTITLES_MAX_BYTES + 1);
	g_autofree char *bytes = g_malloc(room + 1);
	size_t size = reader_read(&reader, 0, bytes, room);

	reader_close(&reader);
	if (size == room)
		return subtitles_parse(bytes, size, error);
	error_describe(error, "cannot be read to its end; copy it again");
	return NULL;
}

static void free_cues(struct cue *cues, int count)
{
	for (int i = 0; i < count; i++)
		g_free((char *)cues[i].words);
	g_free(cues);
}

void subtitles_destroy(struct subtitles *subtitles)
{
	if (!subtitles)
		return;
	free_cues(subtitles->cues, subtitles->count);
	free_cues(subtitles->shown, subtitles->shown_count);
	free(subtitles);
}

static int count_started(const struct cue *cues, int count, moment position)
{
	int low = 0;

	while (low < count) {
		int middle = (low + count) / 2;

		if (cues[middle].start <= position)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

const char *subtitles_at(const struct subtitles *subtitles, moment position, moment *until)
{
	if (until)
		*until = NEVER;
	if (!subtitles)
		return NULL;

	const struct cue *cues = subtitles->shown;
	int count = subtitles->shown_count;
	int started = count_started(cues, count, position);
	bool shows = started && position < cues[started - 1].end;

	if (until && (shows || started < count))
		*until = shows ? cues[started - 1].end : cues[started].start;
	return shows ? cues[started - 1].words : NULL;
}

int subtitles_latest(const struct subtitles *subtitles, moment position)
{
	return subtitles ? count_started(subtitles->cues, subtitles->count, position) - 1 : -1;
}
