/* What the kiosk asks about a film's file. */
#include "base/memory.h"
#include "media/film/client.h"

/* Of the child's processor time. An update of twenty films thus takes minutes on any board. */
enum { VERIFY_SECONDS = 20 };

bool film_has_extension(const char *name)
{
	static const char *const extensions[] = {
		".mp4", ".m4v", ".mov", ".mkv", ".webm", ".mpg", ".mpeg", ".m2v", ".ts", ".mts",
		".m2ts", ".vob", ".avi", ".wmv", ".ogv", ".3gp", ".flv", ".dv", ".mxf"};
	const char *dot = strrchr(name, '.');

	for (int i = 0; dot && i < COUNT_OF(extensions); i++)
		if (g_ascii_strcasecmp(dot, extensions[i]) == 0)
			return true;
	return false;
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
	return is_whole;
}
