/* Drives media/film.h for the tests: takes a command a line, and answers each with a line of JSON.
 * A path is the rest of its line, and times are in microseconds. */
#include "media/child.h"
#include "media/film.h"
#include "media/picture.h"

#include <glib.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>

static struct film *film;

static bool save(struct bitmap bitmap, const char *path)
{
	g_file_set_contents_full(path, (const char *)bitmap.pixels,
				 (gssize)bitmap_bytes(bitmap.size), G_FILE_SET_CONTENTS_NONE, 0600,
				 NULL);
	printf("\"size\": [%d, %d]", bitmap.size.width, bitmap.size.height);
	bitmap_finish(&bitmap);
	return true;
}

static bool probe(const char *path, struct error *error)
{
	struct film_info info;

	if (!film_probe(path, &info, error))
		return false;
	printf("\"picture\": %d, \"sound\": %d, \"length\": %" PRId64 ", \"size\": [%d, %d], "
	       "\"rate\": %g, \"codec\": \"%s\", \"depth\": %d, \"interlaced\": %d, \"hdr\": %d",
	       info.has_picture, info.has_sound, info.length, info.size.width, info.size.height,
	       info.rate, info.codec, info.depth, info.is_interlaced, info.is_hdr);
	return true;
}

static bool save_poster(const char *path, struct error *error)
{
	g_autofree char *to = g_strconcat(path, ".pixels", NULL);
	struct picture_source source = {.path = path};
	struct picture_info info;
	struct picture picture;

	return picture_probe(&source, &info, error) &&
	       picture_load(&source, &(struct picture_request){.size = info.size}, &picture,
			    error) &&
	       save(picture.bitmap, to);
}

/* With `settles`, it goes on until the frame for that position has come. */
static bool advance(moment position, bool settles, struct error *error)
{
	enum film_state state;

	while ((state = film_advance(film, position, error)) != FILM_FAILED && settles &&
	       state != FILM_ENDED && (state == FILM_SEEKING || film_wait(film, true) < millis(5)))
		poll(&(struct pollfd){.fd = child_descriptor(film_child(film)), .events = POLLIN},
		     1, 100);
	if (state == FILM_FAILED)
		return false;
	printf("\"ended\": %d, \"wait\": %" PRId64 ", \"dropped\": %d", state == FILM_ENDED,
	       film_wait(film, true), film_counts(film).dropped);
	return true;
}

static bool open_film(const char *arguments, struct error *error)
{
	struct size size;
	int rotation, facing, loops, waits, used;

	film_close(g_steal_pointer(&film));
	if (sscanf(arguments, "%d %d %d %d %d %d %n", &size.width, &size.height, &rotation, &facing,
		   &loops, &waits, &used) != 6)
		return error_set(error, "expected WIDTH HEIGHT ROTATION FACING LOOPS WAITS PATH");
	film = film_open(arguments + used,
			 &(struct film_options){.size = size,
						.rotation = rotation,
						.facing = facing,
						.loops = loops,
						.waits = waits},
			 error);
	return film;
}

static bool obey(const char *command, const char *rest, struct error *error)
{
	moment position = g_ascii_strtoll(rest, NULL, 10);

	if (g_str_equal(command, "probe"))
		return probe(rest, error);
	if (g_str_equal(command, "verify"))
		return film_verify(rest, NULL, NULL, error);
	if (g_str_equal(command, "poster"))
		return save_poster(rest, error);
	if (g_str_equal(command, "open"))
		return open_film(rest, error);
	if (g_str_equal(command, "at") || g_str_equal(command, "settle"))
		return advance(position, g_str_equal(command, "settle"), error);
	if (g_str_equal(command, "save"))
		return save(image_copy(film_image(film), rect_of(image_size(film_image(film)))),
			    rest);
	film_seek(film, position, g_str_equal(command, "scrub"));
	return true;
}

int main(void)
{
	char line[4096];

	while (fgets(line, sizeof line, stdin)) {
		g_auto(GStrv) words = g_strsplit(g_strchomp(line), " ", 2);
		struct error error = {0};

		printf("{");
		if (!obey(words[0], words[1], &error))
			printf("\"error\": \"%s\"", error.message);
		printf("}\n");
		fflush(stdout);
	}
	film_close(film);
	return 0;
}
