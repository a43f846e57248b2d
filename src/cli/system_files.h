/* The files from which the card's system takes its name, time zone and network. */
#pragma once

#include "cli/system_settings.h"

/* Writes hostname and the link localtime in `folder`; and wpa_supplicant.conf, authorized_keys
 * and the empty with-studio, each only if the settings ask for it. */
bool system_files_write(const struct system_settings *system, const char *folder,
			struct error *error);

/* One file there, with these permissions. */
bool system_file_write(const char *folder, const char *name, const char *text, int mode,
		       struct error *error);
