#include "cli/adjustments.h"
#include "cli/command.h"
#include "cli/places.h"
#include "kiosk/staff/calibrator_loop.h"

static bool measure(const struct machine *machine, struct calibration *calibration,
		    struct error *error)
{
	struct live_options raw = machine->live;

	raw.has_calibration = true;
	raw.calibration = CALIBRATION_NONE;

	struct platform *platform = live_create(&raw, error);

	if (!platform)
		return false;

	bool chosen = calibrator_run(platform, stdout, calibration);

	platform->ops->destroy(platform);
	return chosen ||
	       error_set(error,
			 "nothing was saved; if touches had no effect, run `vitrine doctor`");
}

static bool calibrate(const struct machine *machine, const struct options *options,
		      struct error *error)
{
	struct calibration calibration;

	if (machine->live.window && !*options->settings)
		return error_set(error,
				 "a desktop hides the panel's own readings; calibrate from a "
				 "text console, or rehearse with --settings FILE");
	machine_log_problems(machine);
	if (!measure(machine, &calibration, error) ||
	    !machine_save_calibration(machine, &calibration, error))
		return false;
	printf("Saved in %s\n", machine->path);
	return true;
}

int command_calibrate(int argc, char **argv)
{
	static const struct syntax syntax = {
		.summary =
			"Lines the touch panel up with the picture, and saves that in kiosk.ini.",
		.takes = TAKES_SCREEN | TAKES_SETTINGS | TAKES_SCOPE,
	};
	struct options options;
	struct machine machine;
	struct error error;
	g_autofree char *state = place_of_kiosk();

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	machine_init(&machine, &options);
	adjustments_apply(&machine, &options, state);

	int status = calibrate(&machine, &options, &error) ? STATUS_OK : report_failure(&error);

	machine_finish(&machine);
	return status;
}
