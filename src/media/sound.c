#include "media/sound.h"

#include "media/cache.h"
#include "media/sound/source.h"

/* A longer film is levelled by excerpts, since a board would take minutes to decode its sound. */
enum { LONGEST_MEASURED_FILM_MINUTES = 15 };

static bool is_within(const struct sound_source *source, int minutes)
{
	return sound_time(sound_source_length(source)) < seconds(minutes) * 60;
}

static bool study_recording(struct sound_source *source, enum sound_measure measure,
			    struct error *error)
{
	if (!sound_source_study(source, measure, error))
		return false;
	if (!sound_source_length(source))
		return error_set(error, "the sound is empty or cut short; copy or export it again");
	return is_within(source, SOUND_MAX_MINUTES) ||
	       error_set(error, "the sound is over the limit of %d minutes; shorten it",
			 SOUND_MAX_MINUTES);
}

bool sound_probe(const char *path, moment *length, struct error *error)
{
	struct sound_source *source = sound_source_open(path, NULL, error);
	bool is_playable = source && study_recording(source, MEASURED_NONE, error);

	if (is_playable)
		*length = sound_time(sound_source_length(source));
	sound_source_close(source);
	return is_playable;
}

/* Where the last page should end. */
static int64_t end_of_ogg_pages(const struct reader *reader)
{
	enum { HEADER = 27 }; /* its last byte counts the segments, whose lengths follow */
	uint8_t page[HEADER + UINT8_MAX] = {0};
	int64_t end = 0;

	while (reader_read(reader, end, page, sizeof page) >= 4 && memcmp(page, "OggS", 4) == 0) {
		end += HEADER + page[HEADER - 1];
		for (int i = 0; i < page[HEADER - 1]; i++)
			end += page[HEADER + i];
	}
	return end;
}

/* Where the last chunk should end. A length of -1 means unknown. */
static int64_t end_of_caf_chunks(const struct reader *reader)
{
	enum { FILE_HEADER = 8, NAME = 4, MOST_CHUNKS = 100 };
	int64_t end = FILE_HEADER;
	int64_t length;

	for (int i = 0; i < MOST_CHUNKS; i++) {
		if (reader_read(reader, end + NAME, &length, sizeof length) < sizeof length)
			break;
		length = GINT64_FROM_BE(length);
		if (length < 0)
			return 0;
		end += NAME + (int64_t)sizeof length + MIN(length, reader->length);
	}
	return end;
}

/* The least file size that the headers imply, where FFmpeg would take the length from what is left
 * of the file; otherwise 0. A WAV recorded through a pipe declares 2 or 4 GB, which means unknown.
 */
static int64_t declared_bytes(const struct reader *reader)
{
	enum { UNKNOWN_LENGTH = 0x7fff0000 };
	struct {
		char name[4];
		uint32_t length;
	} chunk = {0};

	reader_read(reader, 0, &chunk, sizeof chunk);
	if (memcmp(chunk.name, "OggS", sizeof chunk.name) == 0)
		return end_of_ogg_pages(reader);
	if (memcmp(chunk.name, "caff", sizeof chunk.name) == 0)
		return end_of_caf_chunks(reader);

	uint32_t length = GUINT32_FROM_LE(chunk.length);

	return memcmp(chunk.name, "RIFF", sizeof chunk.name) == 0 && length < UNKNOWN_LENGTH
		       ? length
		       : 0;
}

static bool has_declared_size(const char *path)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, &(struct error){0}))
		return false;

	bool is_long_enough = reader.length >= declared_bytes(&reader);

	reader_close(&reader);
	return is_long_enough;
}

bool sound_verify(const char *path, struct error *error)
{
	struct sound_source *source = sound_source_open(path, NULL, error);
	bool is_whole =
		source && study_recording(source, MEASURED_NONE, error) &&
		study_recording(source, MEASURED_WHOLE, error) &&
		((sound_source_is_whole(source) && has_declared_size(path)) ||
		 error_set(error, "the sound is damaged or cut short; copy or export it again"));

	sound_source_close(source);
	return is_whole;
}

void soundtrack_prepare(const char *path)
{
	struct error ignored;
	struct sound_source *source =
		cache_folder() ? sound_source_open(path, NULL, &ignored) : NULL;

	if (source && sound_source_study(source, MEASURED_NONE, &ignored))
		sound_source_study(source,
				   is_within(source, LONGEST_MEASURED_FILM_MINUTES)
					   ? MEASURED_WHOLE
					   : MEASURED_EXCERPTS,
				   &ignored);
	sound_source_close(source);
}
