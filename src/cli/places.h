/* Where things are on this machine. Each path is the caller's to g_free, and need not exist. */
#pragma once

#include "base/error.h"
#include "update/state.h"

/* What systemd gives the service, and not the technician who looks after it. */
#define SERVICE_USER "vitrine"
#define SERVICE_STATE "/var/lib/vitrine"
#define SERVICE_CACHE "/var/cache/vitrine"
#define SERVICE_STICKS "/run/vitrine-sticks"

/* The state folder that a technician's command means: the service's, if that is installed. */
char *place_of_kiosk(void);

/* The exhibit that is named; if that is NULL, the one that was installed in `state`, else the one
 * that was pushed there, else our own. */
struct exhibit *place_open_exhibit(const char *named, const char *state, struct error *error);
