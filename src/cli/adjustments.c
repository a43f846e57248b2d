/*	[rotation]
 *	chosen=90
 *	kiosk.ini=
 *
 * and likewise [calibration]. [calibrate] has only the value that was last answered. */
#include "cli/adjustments.h"

#include "base/log.h"
#include "base/memory.h"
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
static GKeyFile *load(const char *state)
{
	GKeyFile *file = g_key_file_new();
	g_autofree char *path = state ? g_build_filename(state, ADJUSTMENTS_NAME, NULL) : NULL;

	if (path)
		g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
	return file;
}

static bool save(GKeyFile *file, const char *state, struct error *error)
{
	g_autofree char *path = g_build_filename(state, ADJUSTMENTS_NAME, NULL);
	g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
	g_autoptr(GError) failure = NULL;

	g_mkdir_with_parents(state, 0755);
	return g_file_set_contents_full(
		       path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
		       0644, &failure) ||
	       error_set(error, "%s", failure->message);
}

static bool holds(GKeyFile *file, const struct machine *machine, enum adjustment which)
{
	g_autofree char *then = g_key_file_get_value(file, groups[which], WRITTEN, NULL);
	g_autofree char *now = written_value(machine, which);

	return g_strcmp0(then, now) == 0;
}

static char *chosen_value(GKeyFile *file, const struct machine *machine, enum adjustment which)
{
	return holds(file, machine, which) ? g_key_file_get_value(file, groups[which], CHOSEN, NULL)
					   : NULL;
}

struct alignment adjustments_read(const struct machine *machine, const char *state)
{
	g_autoptr(GKeyFile) file = load(state);
	g_autofree char *rotation = chosen_value(file, machine, ADJUST_ROTATION);
	g_autofree char *calibration = chosen_value(file, machine, ADJUST_CALIBRATION);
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
	g_autoptr(GKeyFile) file = load(state);
	bool has_changed = false;
	struct error error;

	/* A key may only seem to have gone, because of a typing mistake. */
	if (machine->problems->len)
		return;
	for (int i = 0; i < COUNT_OF(groups); i++)
		if (!holds(file, machine, (enum adjustment)i))
			has_changed |= g_key_file_remove_group(file, groups[i], NULL);
	if (has_changed && !save(file, state, &error))
		log_line("%s", error.message);
}

bool adjustments_owe_calibration(const struct machine *machine, const char *state)
{
	g_autoptr(GKeyFile) file = machine->calibrate ? load(state) : NULL;

	return file && !holds(file, machine, ADJUST_CALIBRATE);
}

static void note_written(GKeyFile *file, const struct machine *machine, enum adjustment which)
{
	g_autofree char *value = written_value(machine, which);

	g_key_file_set_value(file, groups[which], WRITTEN, value);
}

static bool save_choice(const struct machine *machine, const char *state, enum adjustment which,
			const char *value, struct error *error)
{
	g_autoptr(GKeyFile) file = load(state);

	g_key_file_set_value(file, groups[which], CHOSEN, value);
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
