/* The keys of kiosk.ini that set up the card's system or the studio, and not the kiosk program. */
#pragma once

#include "exhibit/settings.h"

#include <glib.h>

#define ZONE_FOLDER "/usr/share/zoneinfo"

/* Each is NULL where its key is missing or has a mistake. */
struct system_settings {
	char *host_name;
	char *time_zone;     /* a file in ZONE_FOLDER */
	char *wifi_name;     /* NULL too if the password or the country has a mistake */
	char *wifi_password; /* NULL for an open network */
	char *wifi_country;  /* two capitals */
	char *ssh_key;       /* its type and its base64, with no options or comment */
	char *studio_password, *studio_token; /* each in the clear, or its hash */
	char *studio_host;
};

/* Adds a line to `problems` for each mistake. */
void system_settings_init(struct system_settings *system, const struct settings *settings,
			  GPtrArray *problems);
void system_settings_finish(struct system_settings *system);

/* For a caller that wants only the mistakes. */
void system_settings_check(const struct settings *settings, GPtrArray *problems);
