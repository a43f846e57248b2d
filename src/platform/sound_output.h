/* Plays to the best sound device that opens, and switches on hotplug. Calls may block. */
#pragma once

#include "media/mixer.h"
#include "platform/screen_link.h"

/* A zeroed struct is a closed output that chooses its device automatically. */
struct sound_output {
	const char *named; /* the only device to use, or NULL */
	struct screen_link link;

	struct speaker *speaker;
	char **devices;       /* as they were ranked when it opened */
	int index;            /* of the open one among them */
	int64_t blocks;       /* played since then */
	struct error failure; /* the first since it began to open; empty if none */
	bool failure_logged;  /* until the best device has played well again */
};

/* Opens a device ahead of sound_output_play, which may take half a second. A failure is logged as
 * there. */
bool sound_output_open(struct sound_output *output, bool audible);

/* Opens a device if none is open, and moves to a better one that has appeared. On failure the
 * output is closed. An exhibit without sounds needs no sound card, so a failure is logged only if
 * the block is `audible`, and only once. */
bool sound_output_play(struct sound_output *output, const struct mixer_block *block, bool audible);

/* The next block opens it again. */
void sound_output_close(struct sound_output *output);
