/* What the kiosk asks about a film's file. */
#include "media/declared_size.h"
#include "media/film/client.h"
#include "media/film/endings.h"

/* Of the child's processor time. An update of twenty films thus takes minutes on any board. */
enum { VERIFY_SECONDS = 20 };

bool film_has_extension(const char *name)
{
	const char *dot = strrchr(name, '.');

	if (!dot || strchr(dot, ' '))
		return false;

	g_autofree char *ending = g_ascii_strdown(dot + 1, -1);
	g_autofree char *word = g_strconcat(" ", ending, " ", NULL);

	return strstr(" " FILM_ENDINGS " ", word);
}

bool film_probe(const char *path, struct film_info *info, struct error *error)
{
	struct reader reader;

	*info = (struct film_info){0};
	if (!reader_open(&reader, &(struct picture_source){.path = path}, error))
		return false;

	bool probed = client_probe(&reader, info, error);

	reader_close(&reader);
	return probed;
}

bool film_verify(const char *path, void (*progress)(void *data, double share), void *data,
		 struct error *error)
{
	struct film_query query = {
		.request = {.kind = FILM_VERIFY, .position = seconds(VERIFY_SECONDS)},
		.expected = FILM_ANSWER_END,
		.progress = progress,
		.data = data};
	struct film_info info;
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, error))
		return false;

	bool is_whole = client_probe(&reader, &info, error) && client_ask(&reader, &query, error);

	film_buffer_release(query.buffer);
	reader_close(&reader);
	return is_whole && (file_has_declared_size(path) || error_set(error, FILM_IS_CUT_SHORT));
}
