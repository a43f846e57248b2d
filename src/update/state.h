/* The folders that a kiosk writes in. Each path is the caller's to g_free, and need not exist. */
#pragma once

#define USAGE_NAME "usage"

/* A file that is kept across restarts: in systemd's STATE_DIRECTORY, else ~/.local/state/vitrine.
 */
char *place_of_state(const char *name);

/* systemd's CACHE_DIRECTORY, else ~/.cache/vitrine. */
char *place_of_cache(void);
