/* One opened card or framebuffer. The console decides which to use, and forwards to it. */
#pragma once

#include "platform/display.h"

/* What a device turned out to be, from least to most promising. */
enum device_status {
	FOUND_NOTHING, /* gone, broken, or no display device at all */
	FOUND_DARK,    /* no screen is attached */
	FOUND_REFUSED, /* a screen is attached, but the driver will not light it */
	FOUND_DENIED,  /* no permission */
	FOUND_BUSY,    /* another program has it */
	FOUND_LIT,
};

struct scanout {
	struct display display;
	/* Looks at the screen afresh, and lights it if it can. Says why if it cannot. Slow. */
	enum device_status (*probe)(struct scanout *scanout, struct error *why);
	/* The screen has not described itself, and may yet do so without a further event. */
	bool unsure;
};

struct scanout_setup {
	struct poller *poller;
	const struct display_request *request;
	/* A scanout that has broken down sets this alarm, and finds nothing from then on. */
	struct watch *trouble;
};

enum scanout_kind { SCANOUT_KMS, SCANOUT_FBDEV };

/* The nodes of this kind that the request allows. Release with g_strfreev. */
char **scanout_candidates(enum scanout_kind kind, const struct display_request *request);

/* Both take over `descriptor`, and touch nothing until probed. `path` names it in messages. */
struct scanout *kms_create(int descriptor, const char *path, const struct scanout_setup *setup);
struct scanout *fbdev_create(int descriptor, const char *path, const struct scanout_setup *setup);

/* Soon enough to go unnoticed, and late enough that a lasting fault does not spin. */
static inline void scanout_report_trouble(const struct scanout_setup *setup, moment now)
{
	watch_set_alarm(setup->trouble, now + millis(200));
}
