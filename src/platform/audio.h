/* Audio playback through ALSA, mixed on its own thread. No call here blocks on the device: a
 * missing or unplugged one means silence, and the device is closed while nothing plays.
 * Every function accepts NULL, which is the silent output that `replay` uses. */
#pragma once

#include "media/track.h"
#include "platform/screen_link.h"

/* `device` is an ALSA name, or NULL for the card most likely to be heard. Opens nothing yet. */
struct audio *audio_create(const char *device);
void audio_destroy(struct audio *audio);

/* Names the active screen, whose HDMI audio may be used. Cheap if nothing has changed. */
void audio_set_screen(struct audio *audio, const struct screen_link *link);

/* While `awake`, the device is held open and fed silence between sounds, because an HDMI screen
 * drops audio until it has synchronised to the stream. Cheap enough to repeat on every touch. */
void audio_keep_awake(struct audio *audio, bool awake);

void audio_set_volume(struct audio *audio, int percent); /* 0 is mute */
void audio_play_effect(struct audio *audio, enum effect effect);

/* Streams a recording in place of the one that is playing; NULL only stops it. */
void audio_narrate(struct audio *audio, const char *path);

/* Makes a track audible until track_destroy, in place of any other. Call it before track_play. */
void audio_play_track(struct audio *audio, struct track *track);
