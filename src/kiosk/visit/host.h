/* Where what an activity does goes: to the events, the usage counts and the speaker. */
#pragma once

#include "activities/shell.h"
#include "kiosk/usage/ballot.h"
#include "kiosk/visit/narration.h"

#include <stdio.h>

struct activity_host {
	struct shell_host calls; /* first, so that they can get back here */
	struct platform *platform;
	FILE *events;
	const struct exhibit *exhibit;
	const struct chrome_state *state; /* for the language, and the countdown */
	struct visit_counter counter;
	struct ballot *ballot; /* NULL until a poll is asked */
	struct narration narration;
	bool has_playback_failed; /* for the visit to act on, and to clear */
};

/* Everything is borrowed. `events` may be NULL. */
void activity_host_init(struct activity_host *host, struct platform *platform, FILE *events,
			const struct exhibit *exhibit, const struct chrome_state *state);
void activity_host_finish(struct activity_host *host);

/* A visitor has opened it. */
void activity_host_open(struct activity_host *host, const struct activity *activity);

/* As narration_start, in the visitor's language. */
void activity_host_narrate(struct activity_host *host, const struct settings *settings);
const char *activity_host_language(const struct activity_host *host);
