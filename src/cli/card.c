/* For the card's start-up script: turns what is on the drive into the files that the system reads,
 * and prints what the screen should say. The kiosk itself shows the mistakes in kiosk.ini. */
#include "update/card.h"
#include "cli/command.h"
#include "cli/drive.h"
#include "cli/machine.h"
#include "cli/places.h"
#include "cli/studio_service.h"
#include "cli/system_files.h"

/* Writes `text` as the file `name`, and reads that as the kiosk will. */
static bool write_and_read(const char *folder, const char *name, const char *text,
			   struct machine *machine, struct options *options, struct error *error)
{
	g_snprintf(options->settings, sizeof options->settings, "%s/%s", folder, name);
	if (!system_file_write(folder, name, text, 0644, error))
		return false;
	machine_init(machine, options);
	return true;
}

/* The other lines keep their numbers, for messages. */
static void blank_line(char **text, int number)
{
	g_auto(GStrv) lines = g_strsplit(*text, "\n", -1);

	*lines[number - 1] = '\0';
	g_free(*text);
	*text = g_strjoinv("\n", lines);
}

/* Writes the file `name` with no line for this key, and counts those in `removed`. */
static bool write_without(const char *folder, const char *name, char **text, const char *key,
			  int *removed, struct error *error)
{
	for (struct options options = {0};; (*removed)++) {
		struct machine machine;

		if (!write_and_read(folder, name, *text, &machine, &options, error))
			return false;

		int line = settings_has(machine.settings, key)
				   ? settings_source(machine.settings, key, NULL).line
				   : 0;

		machine_finish(&machine);
		if (!line)
			return true;
		blank_line(text, line);
	}
}

/* A folder that is not there would stop the kiosk, and the card has its own way to name one. */
static bool write_settings(const char *folder, char **text, GPtrArray *notices, struct error *error)
{
	int removed = 0;

	if (!write_without(folder, "kiosk.ini", text, "exhibit", &removed, error))
		return false;
	if (removed)
		g_ptr_array_add(notices,
				g_strdup("kiosk.ini: the card always plays what is in its folder "
					 "\"" DRIVE_EXHIBIT
					 "\", so take the line \"exhibit =\" out."));
	return true;
}

/* With a wrong name for the screen, no mistake could be shown. So a script falls back on these. */
static bool write_any_screen(const char *folder, const struct settings *settings, char **text,
			     struct error *error)
{
	int removed = 0;

	return (!settings_has(settings, "connector") && !settings_has(settings, "device")) ||
	       (write_without(folder, "any-screen.ini", text, "connector", &removed, error) &&
		write_without(folder, "any-screen.ini", text, "device", &removed, error));
}

/* drive.sh copies what is there over the drive's own. */
static bool write_for_drive(const char *folder, const char *name, const char *text,
			    struct error *error)
{
	g_autofree char *outbox = g_build_filename(folder, "for-drive", NULL);
	g_autoptr(GString) saved = g_string_new(text);

	g_string_replace(saved, "\n", "\r\n", 0);
	if (!g_str_is_ascii(text) && g_utf8_validate(text, -1, NULL))
		g_string_prepend(saved, "\xef\xbb\xbf");
	g_mkdir_with_parents(outbox, 0755);
	return system_file_write(outbox, name, saved->str, 0644, error);
}

/* The studio's password and token become hashes, in `text` and then on the drive. */
static bool hash_secrets(const char *folder, const char *name, char **text, GPtrArray *notices,
			 struct error *error)
{
	struct options options = {0};
	struct machine machine;
	struct credentials credentials;
	g_autofree char *hashed = NULL;

	if (!write_and_read(folder, "kiosk.ini", *text, &machine, &options, error))
		return false;
	if (!studio_service_hash_secrets(&machine, &credentials, error))
		g_ptr_array_add(notices, g_strdup(error->message));
	credentials_finish(&credentials);
	machine_finish(&machine);
	if (!g_file_get_contents(options.settings, &hashed, NULL, NULL) ||
	    strcmp(hashed, *text) == 0)
		return true;
	g_free(*text);
	*text = g_steal_pointer(&hashed);
	return write_for_drive(folder, name, *text, error);
}

static bool write_system(const char *folder, char **text, struct error *error)
{
	struct options options = {0};
	struct machine machine;
	struct system_settings system;

	if (!write_and_read(folder, "kiosk.ini", *text, &machine, &options, error))
		return false;
	system_settings_init(&system, machine.settings, machine.problems);

	bool written = system_files_write(&system, folder, error) &&
		       write_any_screen(folder, machine.settings, text, error);

	system_settings_finish(&system);
	machine_finish(&machine);
	return written;
}

static bool read_drive(const char *drive, const char *folder, const char *unedited,
		       GPtrArray *notices, struct error *error)
{
	g_autofree char *name = NULL;
	g_autofree char *text = drive_read_settings(drive, unedited, &name, notices);
	g_autofree char *exhibit = g_build_filename(drive, DRIVE_EXHIBIT, NULL);
	g_autofree char *state = place_of_state(NULL);

	/* Whoever put a new exhibit in the wrong place did not ask for ours. */
	if (!drive_find_strays(drive, notices))
		card_withdraw_if_empty(exhibit, state);
	return hash_secrets(folder, name, &text, notices, error) &&
	       write_settings(folder, &text, notices, error) && write_system(folder, &text, error);
}

int command_card(int argc, char **argv)
{
	const struct syntax syntax = {
		.arguments = "DRIVE FOLDER UNEDITED.ini",
		.summary = "Reads the card's drive, and writes the system's settings in FOLDER.",
		.fewest = 3,
		.most = 3,
	};
	g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	char **arguments = options.arguments;
	bool done = read_drive(arguments[0], arguments[1], arguments[2], notices, &error);

	for (guint i = 0; i < notices->len; i++)
		puts(notices->pdata[i]);
	return done ? STATUS_OK : report_failure(&error);
}
