/* Sounds: the built-in effects, and recordings from files. */
#pragma once

#include "base/error.h"
#include "base/moment.h"

enum effect {
	EFFECT_PRESS,
	EFFECT_SLIDE,
	EFFECT_REFUSE, /* a tile that cannot move, a wrong bin, a stumble */
	EFFECT_MISS,
	EFFECT_AGAIN, /* something already found */
	EFFECT_RIGHT,
	EFFECT_JUMP,
	EFFECT_COLLECT,
	EFFECT_WIN,
	EFFECT_COUNT,
};

/* Checks that a WAV, Ogg, FLAC or MP3 file can be played, and gives its length. */
bool sound_probe(const char *path, moment *length, struct error *error);
