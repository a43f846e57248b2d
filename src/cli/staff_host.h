/* Does what the staff screen asks, on this machine or on a simulated one. */
#pragma once

#include "cli/machine.h"

struct staff_host_options {
	const struct machine *machine;
	const char *exhibit; /* if it is named, and not the one installed */
	const char *state;   /* NULL to keep nothing */
	const char *notices; /* a file of lines to show at the start, or NULL */
	/* In a replay, where the clock is this platform's, the power is left alone, and there are
	 * no sticks but those that the settings name. */
	struct platform *simulation;
};

/* NULL if there is no PIN and nothing to show at the start. What the options point to must outlive
 * it, and it must outlive the kiosk. */
struct staff_host *staff_host_create(const struct staff_host_options *options);

/* These accept NULL. The first is for the kiosk's options. */
const struct staff_options *staff_host_screen(const struct staff_host *host);
void staff_host_destroy(struct staff_host *host);
