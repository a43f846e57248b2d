#include "media/film/ffmpeg.h"

struct ffmpeg av;

bool ffmpeg_load(struct error *error)
{
	static const char *const names[] = {FFMPEG_CALLS(LIBRARY_NAME) NULL};
	static struct library library = {
		.file = FFMPEG_SONAME("avformat", LIBAVFORMAT_VERSION_MAJOR),
		.package = FFMPEG_PACKAGE("avformat", LIBAVFORMAT_VERSION_MAJOR),
		.names = names,
		.calls = &av};

	if (!library_load(&library, error))
		return false;
	av.av_log_set_level(AV_LOG_QUIET);
	return true;
}

void *ffmpeg_need(void *allocated)
{
	if (!allocated)
		abort();
	return allocated;
}

bool ffmpeg_lack_memory(struct error *error)
{
	return error_lack_memory(error, "needs more memory than there is; export a smaller copy");
}
