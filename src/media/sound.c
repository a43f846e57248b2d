#include "media/sound.h"

#include "base/library.h"

#include <sndfile.h>

#define SNDFILE_CALLS(X) X(sf_open) X(sf_close)
LIBRARY(sndfile, "libsndfile.so.1", "libsndfile1", SNDFILE_CALLS);

bool sound_probe(const char *path, moment *length, struct error *error)
{
	SF_INFO info = {0};

	if (!library_load(&sndfile_library, error))
		return false;

	SNDFILE *file = sndfile.sf_open(path, SFM_READ, &info);

	if (!file)
		return error_set(error, "cannot be played; save it as WAV, Ogg, FLAC or MP3");
	*length = seconds(info.frames) / info.samplerate;
	sndfile.sf_close(file);
	return true;
}
