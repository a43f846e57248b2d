/* load_picture WIDTH HEIGHT FILE...: writes each picture, as loaded, to FILE's name plus ".pixels"
 * in the working folder. A size of 0 is the picture's own, and its pyramid must then agree with it.
 * Prints each refusal, and then the most memory used, in kilobytes. */
#include "media/picture.h"
#include "media/pyramid.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

static bool are_close(const struct bitmap *a, const struct bitmap *b, struct error *error)
{
	enum { WORST = 20, WORST_MEAN = 3 };
	int64_t count = bitmap_bytes(a->size), sum = 0;

	for (int64_t i = 0; i < count; i++) {
		int difference =
			abs(((const uint8_t *)a->pixels)[i] - ((const uint8_t *)b->pixels)[i]);

		sum += difference;
		if (difference > WORST || sum > WORST_MEAN * count)
			return error_set(error, "its pyramid differs from it");
	}
	return true;
}

static bool pyramid_agrees(const struct picture_source *source, const struct bitmap *whole,
			   struct error *error)
{
	struct pyramid *pyramid = pyramid_open(source, NULL, error);
	struct bitmap level = {0};
	bool agrees = pyramid &&
		      pyramid_read_area(pyramid, 0, rect_of(whole->size), &level, error) &&
		      are_close(whole, &level, error);

	bitmap_finish(&level);
	pyramid_release(pyramid);
	return agrees;
}

static bool convert(const char *path, struct size size, struct error *error)
{
	struct picture_source source = {.path = path};
	struct picture_info info;
	struct picture picture;

	if (!picture_probe(&source, &info, error) ||
	    !picture_load(&source, &(struct picture_request){size.width ? size : info.size},
			  &picture, error))
		return false;

	g_autofree char *name = g_path_get_basename(path);
	g_autofree char *output = g_strconcat(name, ".pixels", NULL);
	FILE *file = fopen(output, "we");

	if (!file)
		abort();
	fwrite(&picture.bitmap.size, sizeof picture.bitmap.size, 1, file);
	fwrite(picture.bitmap.pixels, 4, (size_t)rect_area(rect_of(picture.bitmap.size)), file);
	fclose(file);

	bool agrees = size.width || pyramid_agrees(&source, &picture.bitmap, error);

	bitmap_finish(&picture.bitmap);
	return agrees;
}

int main(int count, char **arguments)
{
	g_autofree char *status = NULL;
	struct error error;

	for (int i = 3; i < count; i++)
		if (!convert(arguments[i], (struct size){atoi(arguments[1]), atoi(arguments[2])},
			     &error))
			printf("%s: %s\n", arguments[i], error.message);
	/* getrusage would count the process that started this one. */
	if (g_file_get_contents("/proc/self/status", &status, NULL, NULL) &&
	    strstr(status, "VmHWM:"))
		printf("%d\n", atoi(strstr(status, "VmHWM:") + strlen("VmHWM:")));
	return 0;
}
