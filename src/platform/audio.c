#include "platform/audio.h"

#include <stddef.h>

struct audio *audio_create(const char *device)
{
	(void)device;
	return NULL;
}

void audio_destroy(struct audio *audio)
{
	(void)audio;
}

void audio_set_volume(struct audio *audio, int percent)
{
	(void)audio, (void)percent;
}

void audio_play_effect(struct audio *audio, enum effect effect)
{
	(void)audio, (void)effect;
}

void audio_narrate(struct audio *audio, const char *path)
{
	(void)audio, (void)path;
}
