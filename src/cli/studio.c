/* vitrine studio FOLDER: hands over to a program of its own, so that the kiosk's has no server. */
#include "cli/command.h"
#include "exhibit/bundled.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

int command_studio(int argc, char **argv)
{
	g_autofree char *program = bundled_program("vitrine-studio");

	(void)argc;
	argv[0] = program;
	execv(program, argv);
	fprintf(stderr, "vitrine studio: cannot run %s: %s\n", program, g_strerror(errno));
	return STATUS_BAD_INPUT;
}
