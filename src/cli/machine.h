/* kiosk.ini: what describes the machine and not the exhibit. */
#pragma once

#include "cli/options.h"
#include "kiosk/kiosk.h"
#include "platform/live.h"

extern const struct key kiosk_keys[];

struct machine {
	const char *path;
	struct settings_file *file; /* owns the strings here */
	const struct settings *settings;
	GPtrArray *problems; /* a line each; a key with a mistake keeps its default */
	struct live_options live;
	bool has_hours;
	struct opening_hours hours;
	int volume, volume_cap;
};

/* Reads the file that --settings names, or /etc/vitrine/kiosk.ini, then applies the other options
 * on top. A missing file sets nothing. The options must outlive it. */
void machine_init(struct machine *machine, const struct options *options);
void machine_finish(struct machine *machine);

/* False if --settings names a file that is not there. */
bool machine_is_found(const struct machine *machine, const struct options *options,
		      struct error *error);

void machine_log_problems(const struct machine *machine);

/* The exhibit that the file names, or NULL; and where sticks are mounted. The caller's to g_free.
 */
char *machine_exhibit(const struct machine *machine);
char *machine_sticks(const struct machine *machine);

/* Changes that one key of the file, which is replaced whole or not at all. */
bool machine_save_calibration(const struct machine *machine, const struct calibration *calibration,
			      struct error *error);
