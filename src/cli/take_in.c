/* vitrine take-in files FOLDER ROOM
 * vitrine take-in sheet EXHIBIT FILE INTO all|matched
 *
 * For the studio, which reads no upload itself. The output is a serialised GVariant, as in
 * update/unpacking.h or sheet/import_report.h; or with status 1, the reason why there is none. */
#include "cli/command.h"
#include "kiosk/kiosk.h"
#include "sheet/import_report.h"
#include "update/unpacking.h"

#include <stdio.h>
#include <unistd.h>

/* From the sheet's own folder, so that messages give only its name. */
static GVariant *import_sheet(char **arguments, struct error *error)
{
	g_autofree char *folder = g_path_get_dirname(arguments[1]);
	g_autofree char *name = g_path_get_basename(arguments[1]);
	const struct import_request request = {name, *arguments[2] ? arguments[2] : NULL,
					       g_str_equal(arguments[3], "matched")};

	if (chdir(folder) == 0)
		return sheet_import_reporting(arguments[0], kiosk_schema(), &request, error);
	error_describe(error, "%s: %s", folder, g_strerror(errno));
	return NULL;
}

int command_take_in(int argc, char **argv)
{
	g_autoptr(GVariant) answer = NULL;
	struct error error;

	if (argc == 4 && g_str_equal(argv[1], "files"))
		answer = unpacking_run(argv[2], g_ascii_strtoll(argv[3], NULL, 10), &error);
	else if (argc == 6 && g_str_equal(argv[1], "sheet"))
		answer = import_sheet(argv + 2, &error);
	else
		return STATUS_BAD_USAGE;
	if (!answer) {
		fputs(error.message, stdout);
		return STATUS_BAD_INPUT;
	}
	fwrite(g_variant_get_data(answer), 1, g_variant_get_size(answer), stdout);
	return STATUS_OK;
}
