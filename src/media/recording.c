#include "media/recording.h"

#include "base/library.h"
#include "base/memory.h"
#include "media/reader.h"

#include <math.h>
#include <samplerate.h>
#include <sndfile.h>
#include <stdlib.h>

#define SNDFILE_CALLS(X) \
	X(sf_open) X(sf_close) X(sf_readf_float) X(sf_error) X(sf_command) X(sf_current_byterate)
LIBRARY(sndfile, "libsndfile.so.1", "libsndfile1", SNDFILE_CALLS);

#define SAMPLERATE_CALLS(X) X(src_callback_new) X(src_callback_read) X(src_delete)
LIBRARY(samplerate, "libsamplerate.so.0", "libsamplerate0", SAMPLERATE_CALLS);

enum { CHUNK = 512, MIN_RATE = 1000, MAX_RATE = 768000 };

struct recording {
	SNDFILE *file;
	SF_INFO info;
	SRC_STATE *converter; /* NULL at the mixer's own rate */
	float *samples;       /* a chunk, with the file's channels */
	struct sound_frame frames[CHUNK];
};

static bool open_file(struct recording *recording, const char *path, struct error *error)
{
	const SF_INFO *info = &recording->info;
	struct reader reader;

	if (!library_load(&sndfile_library, error) ||
	    !reader_open(&reader, &(struct picture_source){.path = path}, error))
		return false;
	reader_close(&reader);
	recording->file = sndfile.sf_open(path, SFM_READ, &recording->info);
	if (!recording->file || info->samplerate < MIN_RATE || info->samplerate > MAX_RATE)
		return error_set(error, "is not a sound that can be played; "
					"export it again as WAV, Ogg, FLAC or MP3");
	if (info->frames <= 0 || info->frames == SF_COUNT_MAX)
		return error_set(error, "the sound is empty or cut short; copy or export it again");
	if (info->frames / info->samplerate >= SOUND_MAX_MINUTES * 60)
		return error_set(error, "the sound is over the limit of %d minutes; shorten it",
				 SOUND_MAX_MINUTES);
	recording->samples = memory_create((size_t)info->channels * CHUNK, sizeof(float));
	return true;
}

/* A floating-point file may hold NaN or samples beyond full scale. */
static float clamp_sample(float sample)
{
	return isnan(sample) ? 0 : sample > 1 ? 1 : sample < -1 ? -1 : sample;
}

/* Formats disagree on the order of surround channels, so those all go to the middle. */
static struct sound_frame downmix(const float *samples, int channels)
{
	float sum = 0;

	if (channels <= 2)
		return (struct sound_frame){.left = clamp_sample(samples[0]),
					    .right = clamp_sample(samples[channels - 1])};
	for (int i = 0; i < channels; i++)
		sum += clamp_sample(samples[i]);
	sum /= sqrtf((float)channels);
	return (struct sound_frame){.left = sum, .right = sum};
}

static int read_chunk(struct recording *recording, struct sound_frame *frames, int most)
{
	ptrdiff_t channels = recording->info.channels;
	int count = (int)sndfile.sf_readf_float(recording->file, recording->samples,
						int_min(most, CHUNK));

	for (int i = 0; i < count; i++)
		frames[i] = downmix(recording->samples + i * channels, (int)channels);
	return int_max(count, 0);
}

static long feed_converter(void *data, float **samples)
{
	struct recording *recording = data;

	*samples = (float *)recording->frames;
	return read_chunk(recording, recording->frames, CHUNK);
}

static bool start_converter(struct recording *recording, struct error *error)
{
	int failure;

	if (recording->info.samplerate == SOUND_RATE)
		return true;
	if (!library_load(&samplerate_library, error))
		return false;
	recording->converter = samplerate.src_callback_new(feed_converter, SRC_SINC_FASTEST, 2,
							   &failure, recording);
	return recording->converter || error_set(error, "libsamplerate cannot start; reinstall it");
}

struct recording *recording_open(const char *path, struct error *error)
{
	struct recording *recording = memory_create(1, sizeof *recording);

	if (open_file(recording, path, error) && start_converter(recording, error))
		return recording;
	recording_close(recording);
	return NULL;
}

void recording_close(struct recording *recording)
{
	if (!recording)
		return;
	if (recording->converter)
		samplerate.src_delete(recording->converter);
	if (recording->file)
		sndfile.sf_close(recording->file);
	free(recording->samples);
	free(recording);
}

int recording_read(struct recording *recording, struct sound_frame *frames, int count)
{
	double ratio = (double)SOUND_RATE / recording->info.samplerate;
	int given = 0;

	if (recording->converter)
		return (int)samplerate.src_callback_read(recording->converter, ratio, count,
							 (float *)frames);
	for (int got = 1; got && given < count; given += got)
		got = read_chunk(recording, frames + given, count - given);
	return given;
}

bool sound_probe(const char *path, moment *length, struct error *error)
{
	struct recording *recording = memory_create(1, sizeof *recording);
	bool playable = open_file(recording, path, error) &&
			(read_chunk(recording, recording->frames, 1) ||
			 error_set(error, "the sound is damaged; copy or export it again"));

	if (playable)
		*length = seconds(recording->info.frames) / recording->info.samplerate;
	recording_close(recording);
	return playable;
}

/* An MP3 reported as constant bit rate may have no frame count, so its length is estimated. */
static bool length_is_a_guess(const struct recording *recording)
{
	return (recording->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG &&
	       sndfile.sf_command(recording->file, SFC_GET_BITRATE_MODE, NULL, 0) ==
		       SF_BITRATE_MODE_CONSTANT;
}

/* libsndfile 1.2 gives an MP3's rate in kilobytes, where its manual says bytes. */
static int bytes_per_second(const struct recording *recording)
{
	int rate = sndfile.sf_current_byterate(recording->file);

	return rate < 1000 ? 1000 * rate : rate;
}

/* Where the last page should end. libsndfile 1.2.2 ignores a truncated Opus page. */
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

/* The least file size that the headers imply, for truncation that decoding cannot detect; otherwise
 * 0. libsndfile takes a WAV's length from its file size. A WAV recorded through a pipe declares 2
 * or 4 GB, which means unknown. */
static int64_t declared_bytes(const struct recording *recording, const struct reader *reader)
{
	enum { UNKNOWN_LENGTH = 0x7fff0000 };
	const SF_INFO *info = &recording->info;
	struct {
		char name[4];
		uint32_t length;
	} riff = {0};

	if (length_is_a_guess(recording))
		return info->frames * bytes_per_second(recording) / info->samplerate / 100 * 98;
	if ((info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
		return end_of_ogg_pages(reader);
	reader_read(reader, 0, &riff, sizeof riff);

	uint32_t length = GUINT32_FROM_LE(riff.length);

	return memcmp(riff.name, "RIFF", sizeof riff.name) == 0 && length < UNKNOWN_LENGTH ? length
											   : 0;
}

static bool has_declared_length(const struct recording *recording, const char *path)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, &(struct error){0}))
		return false;

	bool is_long_enough = reader.length >= declared_bytes(recording, &reader);

	reader_close(&reader);
	return is_long_enough;
}

static bool reads_to_its_end(struct recording *recording)
{
	enum { TOLERANCE_DIVISOR = 10 }; /* the last tenth of a second may be missing */
	sf_count_t left = recording->info.frames - recording->info.samplerate / TOLERANCE_DIVISOR;

	for (int got = 1; got && left > 0; left -= got) {
		got = (int)sndfile.sf_readf_float(recording->file, recording->samples, CHUNK);
		if (got < 0 || sndfile.sf_error(recording->file))
			return length_is_a_guess(recording);
	}
	return left <= 0 || length_is_a_guess(recording);
}

bool sound_verify(const char *path, struct error *error)
{
	struct recording *recording = memory_create(1, sizeof *recording);
	bool whole =
		open_file(recording, path, error) &&
		((has_declared_length(recording, path) && reads_to_its_end(recording)) ||
		 error_set(error, "the sound is damaged or cut short; copy or export it again"));

	recording_close(recording);
	return whole;
}
