/* Sounds for tests to play. */
#pragma once

#include "base/error.h"

/* Runs the ffmpeg program with these arguments, and aborts if it fails. */
void run_ffmpeg(const char *format, ...) PRINTF_LIKE(1, 2);

/* A mono WAV at SOUND_RATE. */
void write_tone(const char *path, double pitch, double level, double duration);
