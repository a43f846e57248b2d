/* Sounds: the built-in effects, and recordings from files. */
#pragma once

#include "media/sound/frames.h"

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

/* These three block, and are safe from any thread. The caller adds the file's name to a message. */

/* Checks that a recording can be played, and gives its length. It starts a child only if the cache
 * does not know the file. */
bool sound_probe(const char *path, moment *length, struct error *error);

/* Decodes all of a recording, and fails if it is damaged or cut short. Its loudness, and all of a
 * short one, go into the cache. */
bool sound_verify(const char *path, struct error *error);

/* Puts the loudness of a film's sound into the cache, so that its first play need not estimate it.
 */
void soundtrack_prepare(const char *path);
