#include "cli/speed.h"

#include "check/speed.h"
#include "cli/adjustments.h"
#include "cli/command.h"
#include "cli/places.h"

#include <signal.h>

static bool wait_on(void *data G_GNUC_UNUSED, struct step *step)
{
	*step = (struct step){.kind = STEP_WAIT, .span = seconds(60)};
	return true;
}

/* Like the screen that kiosk.ini and the options describe. */
static struct platform *simulate(const struct live_options *live, const struct options *options)
{
	struct sim_options sim = options_simulated(options);

	sim.panel = live->request.size.width ? live->request.size : sim.panel;
	sim.diagonal = live->diagonal > 0 ? live->diagonal : sim.diagonal;
	sim.rotation = live->rotation;
	sim.next = wait_on;
	return sim_create(&sim);
}

static struct exhibit *open_exhibit(const char *named, const char *state, struct error *error)
{
	struct exhibit *exhibit = place_open_exhibit(named, state, error);

	if (!exhibit || exhibit->activity_count)
		return exhibit;
	error_describe(error, "%s has nothing to play; `vitrine check` says why", exhibit->folder);
	exhibit_close(exhibit);
	return NULL;
}

int speed_command(struct machine *machine, const struct options *options, const char *named,
		  int total_seconds)
{
	g_autofree char *state = place_of_kiosk();
	struct speed_options speed = {.refresh_period = live_refresh_period,
				      .total_seconds = total_seconds,
				      .out = stdout};
	enum speed_outcome outcome = SPEED_NO_SCREEN;
	sigset_t signals;
	struct error error;
	struct exhibit *exhibit = open_exhibit(named, state, &error);

	if (!exhibit)
		return report_failure(&error);
	adjustments_apply(machine, options, state);
	pthread_sigmask(SIG_SETMASK, NULL, &signals);
	speed.platform = live_create(&machine->live, &error);
	if (speed.platform) {
		outcome = speed_measure(g_steal_pointer(&exhibit), &speed);
		speed.platform->ops->destroy(speed.platform);
	} else {
		report_failure(&error);
	}
	/* The live platform blocked Ctrl+C, to take it in its loop. */
	pthread_sigmask(SIG_SETMASK, &signals, NULL);
	if (outcome == SPEED_NO_SCREEN) {
		exhibit = exhibit ? exhibit : open_exhibit(named, state, &error);
		if (!exhibit)
			return report_failure(&error);
		puts("No screen is free, so this draws in ordinary memory, which may be faster than a "
		     "screen's.\nIf the kiosk has it, first run `sudo systemctl stop vitrine`.\n");
		speed.platform = simulate(&machine->live, options);
		speed.refresh_period = NULL;
		outcome = speed_measure(exhibit, &speed);
		speed.platform->ops->destroy(speed.platform);
	}
	return outcome == SPEED_MEASURED ? STATUS_OK : STATUS_BAD_INPUT;
}
