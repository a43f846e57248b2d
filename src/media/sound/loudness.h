/* Measures integrated loudness as EBU R128 and ITU-R BS.1770 define it, and levels by it. */
#pragma once

#include "media/sound/frames.h"

/* Above broadcasting's -23, since a kiosk has small speakers and a noisy room. */
enum { TARGET_LUFS = -18, MAX_GAIN_DB = 20 };

struct loudness *loudness_create(void);
void loudness_destroy(struct loudness *loudness);

void loudness_add(struct loudness *loudness, const struct sound_frame *frames, int count);

/* -INFINITY for silence. */
double loudness_lufs(const struct loudness *loudness);

/* The largest sample. */
float loudness_peak(const struct loudness *loudness);

/* The factor that brings it to TARGET_LUFS. It is less where that would raise the hiss of a nearly
 * silent file, or leave the mixer's limiter more than 6 dB to take off a peak. */
float loudness_gain(const struct loudness *loudness);
