/* One thing that happens to a simulated kiosk. Only STEP_WAIT takes time. */
#pragma once

#include "input/contact.h"

enum step_kind {
	STEP_WAIT,
	STEP_CONTACT,
	STEP_PRESS,
	STEP_OPEN,
	STEP_DISPLAY,
	STEP_SCREENSHOT,
	STEP_TARGETS
};

struct step {
	enum step_kind kind;
	moment span;            /* WAIT */
	struct contact contact; /* CONTACT: `time` is ignored, and so is `at` when it ends */
	enum press key;         /* PRESS */
	/* OPEN: the activity. SCREENSHOT: the file to write, or NULL only to bring the screen up to
	 * date. Must last until the next step is asked for. */
	const char *name;
	struct size panel;      /* DISPLAY: 0 by 0 for no screen */
	enum rotation rotation; /* DISPLAY */
};
