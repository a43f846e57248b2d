/* Audio playback through ALSA, mixed on its own thread. No call here blocks on the device: a
 * missing or unplugged one means silence, and the device is closed while nothing plays.
 * Every function accepts NULL, which is the silent output that `replay` uses. */
#pragma once

#include "media/sound/speech.h"
#include "media/track.h"
#include "platform/screen_link.h"

/* `device` is an ALSA name, or NULL for the card most likely to be heard. Opens nothing yet. */
struct audio *audio_create(const char *device);
void audio_destroy(struct audio *audio);

/* The time on clock_monotonic from which tracks' times are counted. It is 0 until this is called.
 */
void audio_set_epoch(struct audio *audio, moment epoch);

/* Names the active screen, whose HDMI audio may be used. Cheap if nothing has changed. */
void audio_set_screen(struct audio *audio, const struct screen_link *link);

/* While `awake`, the device is held open and fed silence between sounds, because an HDMI screen
 * drops audio until it has synchronised to the stream. Cheap enough to repeat on every touch. */
void audio_keep_awake(struct audio *audio, bool awake);

void audio_set_volume(struct audio *audio, int percent); /* 0 is mute */
void audio_play_effect(struct audio *audio, enum effect effect);

/* Streams a recording in place of the one that is playing; NULL only stops it. */
void audio_narrate(struct audio *audio, const char *path);

/* Plays a short recording over any other calls. One that is still playing starts again. */
void audio_play_call(struct audio *audio, const char *path);

/* Fades in a recording that loops beneath all else, in place of any before; NULL only fades that
 * out. Any calls stop. */
void audio_set_ambience(struct audio *audio, const char *path);

/* Plays speech in place of any before, and turns all else down meanwhile; NULL only stops it. It
 * takes a reference to the samples. */
void audio_speak(struct audio *audio, const struct speech *speech);

/* Makes a track audible until track_destroy. Call it before track_play. */
void audio_play_track(struct audio *audio, struct track *track);
