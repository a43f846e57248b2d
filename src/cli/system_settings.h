/* The keys of kiosk.ini that set up the system on the card, and not the kiosk program. */
#pragma once

#include "exhibit/settings.h"

#include <glib.h>

/* Adds a line to `problems` for each mistake. */
void system_settings_check(const struct settings *settings, GPtrArray *problems);
