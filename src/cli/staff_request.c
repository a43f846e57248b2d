/* The root side of the staff screen, which vitrine-staff@.service runs once for each request. */
#include "cli/command.h"
#include "cli/counts_copy.h"
#include "cli/options.h"
#include "cli/places.h"
#include "cli/root_request.h"
#include "platform/clock_setting.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

/* As systemd(1) lists them. Either stops every service first, so the kiosk files its counts. */
#define SIGNAL_POWER_OFF (SIGRTMIN + 4)
#define SIGNAL_REBOOT (SIGRTMIN + 5)

static char *set_clock(int64_t time, struct error *error)
{
	int hardware_clocks;

	if (!clock_set_by_hand(time, &hardware_clocks, error))
		return NULL;
	return g_strdup(hardware_clocks
				? "The clock is set, and so is the hardware clock. That keeps the "
				  "time without power only if it has a battery."
				: "The clock is set. This kiosk has no battery clock, so set it "
				  "again whenever the power has been off.");
}

static char *signal_systemd(int signal, const char *answer, struct error *error)
{
	if (kill(1, signal) == 0)
		return g_strdup(answer);
	error_describe(error, "The system refused: %s.", g_strerror(errno));
	return NULL;
}

static char *perform(const struct root_request *request, struct error *error)
{
	if (request->action == ROOT_SET_CLOCK)
		return set_clock(request->time, error);
	if (request->action == ROOT_COPY_COUNTS)
		return counts_copy(SERVICE_STICKS, request->label, request->csv, true, error);
	if (request->action == ROOT_RESTART)
		return signal_systemd(SIGNAL_REBOOT, "Restarting.", error);
	return signal_systemd(SIGNAL_POWER_OFF, "Shutting down.", error);
}

static bool comes_from_kiosk(int connection, struct error *error)
{
	const struct passwd *user = getpwnam(SERVICE_USER);
	struct ucred peer;
	socklen_t size = sizeof peer;

	return (user && getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
		peer.uid == user->pw_uid) ||
	       error_set(error, "this takes requests only from the kiosk, by vitrine-staff.socket");
}

int command_staff_request(int argc, char **argv)
{
	static const struct syntax syntax = {
		.summary =
			"For vitrine-staff@.service: sets the clock, writes to a stick or shuts\n"
			"down, as the staff screen asks."};
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	if (comes_from_kiosk(STDIN_FILENO, &error) &&
	    root_request_serve(STDIN_FILENO, perform, &error))
		return STATUS_OK;
	return report_failure(&error);
}
