#include "media/exif.h"

#include "base/library.h"
#include "base/memory.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define EXIF_CALLS(X) \
	X(exif_data_new_from_data) X(exif_data_unref) X(exif_data_get_byte_order) \
	X(exif_content_get_entry) X(exif_get_short)
/* clang-format on */
LIBRARY(exif, "libexif.so.12", "libexif12", EXIF_CALLS);

static ExifData *parse(const uint8_t *block, size_t length)
{
	static const char prefix[6] = "Exif";
	size_t start = length >= sizeof prefix && !memcmp(block, prefix, 4) ? 0 : sizeof prefix;
	uint8_t *whole = memory_create(start + length, 1);

	memcpy(whole, prefix, start);
	memcpy(whole + start, block, length);

	ExifData *data = exif.exif_data_new_from_data(whole, (unsigned)(start + length));

	free(whole);
	return data;
}

/* 0 if there is none. */
static int short_entry(ExifData *data, ExifIfd directory, ExifTag tag)
{
	ExifEntry *entry = exif.exif_content_get_entry(data->ifd[directory], tag);

	if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2)
		return 0;
	return exif.exif_get_short(entry->data, exif.exif_data_get_byte_order(data));
}

/* A camera that is set to Adobe RGB embeds no profile. It marks the file as DCF specifies:
 * uncalibrated, with the interoperability index "R03". */
static bool is_adobe_rgb(ExifData *data)
{
	enum { UNCALIBRATED = 0xffff };
	ExifEntry *interop = exif.exif_content_get_entry(data->ifd[EXIF_IFD_INTEROPERABILITY],
							 EXIF_TAG_INTEROPERABILITY_INDEX);

	return short_entry(data, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE) == UNCALIBRATED && interop &&
	       interop->size >= 3 && !memcmp(interop->data, "R03", 3);
}

bool exif_read(struct decoder *decoder, const uint8_t *block, size_t length)
{
	if (!library_load(&exif_library, decoder->error))
		return false;

	ExifData *data = parse(block, length);

	if (!data)
		return true;

	bool is_wide = !decoder->profile && is_adobe_rgb(data);

	decoder->orientation = short_entry(data, EXIF_IFD_0, EXIF_TAG_ORIENTATION);
	exif.exif_data_unref(data);
	return !is_wide || colour_make_profile(&adobe_rgb_space, decoder->layout.model,
					       &decoder->profile, decoder->error);
}
