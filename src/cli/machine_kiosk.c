#include "cli/machine_kiosk.h"

#include "cli/places.h"

struct machine_kiosk machine_kiosk_create(struct platform *platform, struct exhibit *exhibit,
					  const struct staff_host_options *host,
					  const struct options *options, FILE *events)
{
	const struct machine *machine = host->machine;
	struct machine_kiosk made = {
		.staff = staff_host_create(host),
		.usage_file = host->state ? g_build_filename(host->state, USAGE_NAME, NULL) : NULL};
	const struct kiosk_options kiosk = {
		.seed = options->seed,
		.show = options->show,
		.events = events,
		.usage_file = made.usage_file,
		.hours = machine->has_hours ? &machine->hours : NULL,
		.volume = machine->volume,
		.volume_cap = machine->volume_cap,
		.staff_language = machine->staff_language,
		.staff = staff_host_screen(made.staff),
	};

	made.kiosk = kiosk_create(platform, exhibit, &kiosk);
	return made;
}

void machine_kiosk_finish(struct machine_kiosk *made)
{
	kiosk_destroy(made->kiosk);
	staff_host_destroy(made->staff);
	g_free(made->usage_file);
}
