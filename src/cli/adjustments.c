/*	[rotation]
 *	chosen = 90
 *	kiosk.ini =
 *
 * and likewise [calibration]. [calibrate] has only the value that was last answered. */
#include "cli/adjustments.h"

#include "base/log.h"
#include "base/memory.h"
#include "exhibit/ini_editor.h"
#include "input/words.h"

#define CHOSEN "chosen"
#define WRITTEN "kiosk.ini"

enum adjustment { ADJUST_ROTATION, ADJUST_CALIBRATION, ADJUST_CALIBRATE };

static const char *const groups[] = {[ADJUST_ROTATION] = "rotation",
				     [ADJUST_CALIBRATION] = "calibration",
				     [ADJUST_CALIBRATE] = "calibrate"};

static char *print_rotation(enum rotation rotation)
{
	return g_strdup_printf("%d", 90 * (int)rotation);
}

/* The same however it is spelt in kiosk.ini, and empty if it is not there. */
static char *written_value(const struct machine *machine, enum adjustment which)
{
	const struct alignment *written = &machine->written;

	if (which == ADJUST_ROTATION && written->has_rotation)
		return print_rotation(written->rotation);
	if (which == ADJUST_CALIBRATION && written->has_calibration)
		return calibration_print(&written->calibration);
	if (which == ADJUST_CALIBRATE)
		return g_strdup_printf("%d", machine->calibrate);
	return g_strdup("");
}

/* Empty if the file is missing or damaged. */
static struct ini_editor *load(const char *state)
{
	static const char *const keys[] = {CHOSEN, WRITTEN, NULL};
	static const struct ini_dialect dialect = {.first_section = "", .keys = keys, .blank = ""};
	g_autofree char *path = state ? g_build_filename(state, ADJUSTMENTS_NAME, NULL) : NULL;
	struct ini_editor *file = path ? ini_editor_open(path, &dialect, &(struct error){0}) : NULL;

	return file ? file : ini_editor_create("", &dialect);
}

static bool save(const struct ini_editor *file, const char *state, struct error *error)
{
	g_autofree char *path = g_build_filename(state, ADJUSTMENTS_NAME, NULL);

	return ini_editor_save(file, path, error);
}

static struct ini_address address_of(enum adjustment which, const char *key)
{
	return (struct ini_address){groups[which], key};
}

static bool holds(const struct ini_editor *file, const struct machine *machine,
		  enum adjustment which)
{
	g_autofree char *now = written_value(machine, which);

	return g_strcmp0(ini_editor_get(file, address_of(which, WRITTEN)), now) == 0;
}

static const char *chosen_value(const struct ini_editor *file, const struct machine *machine,
				enum adjustment which)
{
	return holds(file, machine, which) ? ini_editor_get(file, address_of(which, CHOSEN)) : NULL;
}

struct alignment adjustments_read(const struct machine *machine, const char *state)
{
	g_autoptr(ini_editor) file = load(state);
	const char *rotation = chosen_value(file, machine, ADJUST_ROTATION);
	const char *calibration = chosen_value(file, machine, ADJUST_CALIBRATION);
	struct alignment chosen = {0};
	struct error error;

	chosen.has_rotation = rotation && word_rotation(rotation, &chosen.rotation, &error);
	chosen.has_calibration =
		calibration && calibration_parse(calibration, &chosen.calibration, &error);
	return chosen;
}

void adjustments_apply(struct machine *machine, const struct options *options, const char *state)
{
	struct alignment chosen = adjustments_read(machine, state);

	if (chosen.has_rotation && !options->has_rotation) {
		machine->live.has_rotation = true;
		machine->live.rotation = chosen.rotation;
	}
	if (chosen.has_calibration) {
		machine->live.has_calibration = true;
		machine->live.calibration = chosen.calibration;
	}
}

void adjustments_drop_outdated(const struct machine *machine, const char *state)
{
	g_autoptr(ini_editor) file = load(state);
	bool has_changed = false;
	struct error error;

	/* A key may only seem to have gone, because of a typing mistake. */
	if (machine->problems->len)
		return;
	for (enum adjustment which = 0; which < COUNT_OF(groups); which++) {
		if (holds(file, machine, which))
			continue;
		has_changed |= ini_editor_set(file, address_of(which, CHOSEN), NULL);
		has_changed |= ini_editor_set(file, address_of(which, WRITTEN), NULL);
	}
	if (has_changed && !save(file, state, &error))
		log_line("%s", error.message);
}

bool adjustments_owe_calibration(const struct machine *machine, const char *state)
{
	g_autoptr(ini_editor) file = machine->calibrate ? load(state) : NULL;

	return file && !holds(file, machine, ADJUST_CALIBRATE);
}

static void note_written(struct ini_editor *file, const struct machine *machine,
			 enum adjustment which)
{
	g_autofree char *value = written_value(machine, which);

	ini_editor_set(file, address_of(which, WRITTEN), value);
}

static bool save_choice(const struct machine *machine, const char *state, enum adjustment which,
			const char *value, struct error *error)
{
	g_autoptr(ini_editor) file = load(state);

	ini_editor_set(file, address_of(which, CHOSEN), value);
	note_written(file, machine, which);
	if (which == ADJUST_CALIBRATION && machine->calibrate)
		note_written(file, machine, ADJUST_CALIBRATE);
	return !state || save(file, state, error);
}

bool adjustments_save_rotation(const struct machine *machine, const char *state,
			       enum rotation rotation, struct error *error)
{
	g_autofree char *value = print_rotation(rotation);

	return save_choice(machine, state, ADJUST_ROTATION, value, error);
}

bool adjustments_save_calibration(const struct machine *machine, const char *state,
				  const struct calibration *calibration, struct error *error)
{
	g_autofree char *value = calibration_print(calibration);

	return save_choice(machine, state, ADJUST_CALIBRATION, value, error);
}
