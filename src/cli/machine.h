/* kiosk.ini: what describes the machine and not the exhibit. */
#pragma once

#include "cli/options.h"
#include "kiosk/kiosk.h"
#include "kiosk/staff/options.h"
#include "platform/live.h"

extern const struct key kiosk_keys[];

/* How picture and touch lie on the panel, as far as anyone has said. */
struct alignment {
	bool has_rotation, has_calibration;
	enum rotation rotation;
	struct calibration calibration;
};

struct machine {
	const char *path;
	struct settings_file *file; /* owns the strings here */
	const struct settings *settings;
	GPtrArray
		*problems; /* a line each; with no secret; a key with a mistake keeps its default */
	struct live_options live;
	struct alignment written;      /* in the file itself, before any option */
	char pin[PIN_MOST_DIGITS + 1]; /* empty for none */
	int calibrate; /* 0 for no, 1 for yes, and any other number to be asked again */
	bool has_hours;
	struct opening_hours hours;
	int volume, volume_cap;
	const char *staff_language; /* NULL unless it is set */
};

/* Reads the file that --settings names, or /etc/vitrine/kiosk.ini, then applies the other options
 * on top. A missing file sets nothing. The options must outlive it. */
void machine_init(struct machine *machine, const struct options *options);
/* The same from any file. An empty path is a missing file. */
void machine_init_from(struct machine *machine, const char *path, const struct options *options);
void machine_finish(struct machine *machine);

/* False if --settings names a file that is not there. */
bool machine_is_found(const struct machine *machine, const struct options *options,
		      struct error *error);

void machine_log_problems(const struct machine *machine);

/* The exhibit that the file names, or NULL; and where sticks are mounted. The caller's to g_free.
 */
char *machine_exhibit(const struct machine *machine);
char *machine_sticks(const struct machine *machine);

/* These change one key of the file, which is replaced whole or not at all. */
bool machine_save(const struct machine *machine, const char *key, const char *value,
		  struct error *error);
bool machine_save_calibration(const struct machine *machine, const struct calibration *calibration,
			      struct error *error);
