/* Plays an exhibit as a kiosk would, in a child process under limits. Whatever the exhibit does to
 * that process, the caller is unharmed. What the child prepares stays in the picture cache. */
#pragma once

#include "base/screen.h"
#include "exhibit/findings.h"

/* The command, left out of --help, by which the program becomes that child. */
#define TRIAL_COMMAND "trial"
#define THIS_PROGRAM "/proc/self/exe"

enum trial_stage { TRIAL_PLAYING, TRIAL_PREPARING /* pyramids and thumbnails */ };

struct trial_plan {
	const char *program; /* whose TRIAL_COMMAND calls trial_serve */
	const char *folder;
	struct screen screen;
	int64_t room;         /* its memory limit, in bytes above its use once it has a screen */
	bool ends_when_short; /* stop when memory runs short, to retry with more `room` */
	bool is_update;       /* the exhibit is about to play, so its pyramids are reserved */
	/* Optional. It starts at TRIAL_PLAYING. */
	void (*begin_stage)(void *data, enum trial_stage stage);
	/* Optional. Called at least once a second, with `done` from 0 to 1. False ends the trial.
	 */
	bool (*progress)(void *data, double done);
	void *data;
};

struct trial_result {
	struct findings findings; /* errors: the exhibit's own, and those found by playing it */
	GPtrArray *problems;      /* copies of their messages */
	bool was_short;           /* memory ran short at some point */
	GArray *peaks; /* int64_t resident bytes: the attract loop and menu, then each activity */
};

/* False if the trial could not be run, or `progress` ended it. Finish the result either way. */
bool trial_run(const struct trial_plan *plan, struct trial_result *result, struct error *error);
void trial_result_finish(struct trial_result *result);

/* The child's `main`, with the arguments from TRIAL_COMMAND on. False if they are not ours. */
bool trial_serve(int argc, char **argv);
