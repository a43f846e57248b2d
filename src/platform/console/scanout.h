/* The interface that the KMS and fbdev back ends give to console.c, which chooses between them. */
#pragma once

#include "platform/display.h"

/* What a device turned out to be, from least to most promising. */
enum device_status {
	DEVICE_ABSENT,         /* gone, broken, or no display device at all */
	DEVICE_NO_SCREEN,      /* no screen is attached */
	DEVICE_MODESET_FAILED, /* a screen is attached, but no mode can be set */
	DEVICE_DENIED,         /* no permission */
	DEVICE_BUSY,           /* another program has it */
	DEVICE_ACTIVE,
};

struct scanout {
	struct display display;
	/* Probes for a screen and sets a mode on it, or explains in `why`. Slow. */
	enum device_status (*probe)(struct scanout *scanout, struct error *why);
	/* The screen's EDID or modes are missing, and may arrive without another hotplug event. */
	bool awaits_edid;
};

struct scanout_setup {
	struct poller *poller;
	const struct display_request *request;
	/* A scanout that has failed sets this timer, and probes as DEVICE_ABSENT from then on. */
	struct watch *reprobe;
};

enum scanout_kind { SCANOUT_KMS, SCANOUT_FBDEV };

/* The nodes of this kind that the request allows. Release with g_strfreev. */
char **scanout_candidates(enum scanout_kind kind, const struct display_request *request);

/* Both take over `descriptor`, and touch nothing until probed. `path` names it in messages. */
struct scanout *kms_create(int descriptor, const char *path, const struct scanout_setup *setup);
struct scanout *fbdev_create(int descriptor, const char *path, const struct scanout_setup *setup);

/* Schedules a new search. The delay keeps a lasting fault from becoming a busy loop. */
static inline void scanout_report_failure(const struct scanout_setup *setup, moment now)
{
	watch_set_alarm(setup->reprobe, now + millis(200));
}
