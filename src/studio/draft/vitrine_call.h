/* Runs `vitrine ...` for its output. */
#pragma once

#include "base/error.h"
#include "base/moment.h"

#include <glib.h>

struct vitrine_call {
	const char *const *arguments; /* ends with NULL */
	const char *input;            /* or NULL */
	moment patience;
	bool is_background; /* it gets only the time that nothing else wants */
	/* Optional. Asked several times a second; the child is then ended. */
	bool (*is_unwanted)(void *data);
	void *data;
};

/* NULL if it crashes, takes too long, says too much or is unwanted. */
GBytes *vitrine_call_run(const struct vitrine_call *call, int *status, struct error *error);
