/* For vitrine-studio-setup.service: prints the studio's credentials, or nothing if it is off. */
#include "cli/command.h"
#include "cli/studio_service.h"

int command_studio_setup(int argc, char **argv)
{
	static const struct syntax syntax = {
		.summary = "Replaces studio_password and studio_token in kiosk.ini with their\n"
			   "hashes, and prints what the studio's service needs.",
		.takes = TAKES_SETTINGS};
	struct options options;
	struct machine machine;
	struct credentials credentials;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	machine_init(&machine, &options);
	/* A read-only /etc is no reason to keep the curator out. */
	if (!studio_service_hash_secrets(&machine, &credentials, &error))
		report_failure(&error);

	g_autofree char *text = credentials.password_hash ? credentials_print(&credentials) : NULL;

	fputs(text ? text : "", stdout);
	credentials_finish(&credentials);
	machine_finish(&machine);
	return STATUS_OK;
}
