/* vitrine thumbnail EXHIBIT PATH SIDE
 *
 * For the studio. Prints a JPEG or a PNG of a picture, a layered file, a film or an activity's
 * folder. If the file is at fault, it prints why and exits 1. */
#include "cli/command.h"
#include "exhibit/names.h"
#include "kiosk/activity_picture.h"
#include "kiosk/kiosk.h"
#include "media/miniature.h"

#include <stdio.h>

/* An object may be a small part of its layer, which is then trimmed to it. */
enum { LAYER_ENLARGEMENT = 6, MAX_SIDE = 4096 };

static bool load_file(const char *path, const char *shown, int side, struct bitmap *bitmap,
		      struct error *error)
{
	struct asset asset = {.medium = name_ends_in(path, FILM_ENDINGS) ? MEDIUM_FILM
									 : MEDIUM_PICTURE,
			      .shown = shown,
			      .path = path,
			      .member = name_ends_in(path, "ora") ? "mergedimage.png" : NULL};
	struct picture picture;

	if (!asset_probe(&asset, NULL, error))
		return false;

	struct size own = asset.info.size;

	if (asset.info.has_alpha)
		side = CLAMP(int_max(own.width, own.height), side, side * LAYER_ENLARGEMENT);

	const struct picture_request request = {.size = size_fit(own, (struct size){side, side}),
						.trim = asset.info.has_alpha};

	if (!asset_load(&asset, &request, &picture, error))
		return false;
	*bitmap = picture.bitmap;
	return true;
}

static bool load_activity(const char *folder, const char *path, int side, struct bitmap *bitmap,
			  struct error *error)
{
	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), error);
	const struct activity *found = NULL;

	for (int i = 0; exhibit && i < exhibit->activity_count; i++)
		if (g_strcmp0(exhibit->activities[i].source.file, path) == 0)
			found = &exhibit->activities[i];
	if (exhibit)
		error_describe(error, "%s: this has no picture to show", path);

	bool loaded =
		found &&
		activity_picture_load(exhibit, found, (struct size){side, side}, bitmap, error) &&
		bitmap->pixels;

	exhibit_close(exhibit);
	return loaded;
}

static GBytes *draw(const char *folder, const char *path, int side, struct error *error)
{
	g_autofree char *whole = g_build_filename(folder, path, NULL);
	struct bitmap bitmap = {0};
	bool is_folder = g_file_test(whole, G_FILE_TEST_IS_DIR);
	/* Not every paint program saves a flattened picture with the layers. */
	bool loaded = (!is_folder && load_file(whole, path, side, &bitmap, error)) ||
		      ((is_folder || name_ends_in(path, "ora psd psb")) &&
		       load_activity(folder, path, side, &bitmap, error));
	GBytes *bytes = loaded ? miniature_encode(&bitmap, side, error) : NULL;

	bitmap_finish(&bitmap);
	return bytes;
}

int command_thumbnail(int argc, char **argv)
{
	struct error error = {0};
	gint64 side;

	if (argc != 4 || !g_ascii_string_to_signed(argv[3], 10, 2, MAX_SIDE, &side, NULL))
		return STATUS_BAD_USAGE;

	g_autoptr(GBytes) bytes = draw(argv[1], argv[2], (int)side, &error);

	if (!bytes) {
		fputs(error.message, stdout);
		return error.lacks_memory ? STATUS_BAD_USAGE : STATUS_BAD_INPUT;
	}
	fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stdout);
	return STATUS_OK;
}
