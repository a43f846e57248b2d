#include "cli/staff_host.h"

#include "cli/adjustments.h"
#include "cli/counts_copy.h"
#include "cli/places.h"
#include "cli/root_request.h"
#include "cli/settings_survey.h"
#include "cli/studio_service.h"
#include "kiosk/usage/summary.h"

#include <sys/wait.h>

struct staff_host {
	struct staff_host_options options;
	struct staff_options screen;
	char **notices;
	char *studio_address;
	bool is_service;
};

/* "/etc/vitrine/kiosk.ini:14: " means little to someone who edited the file on a PC. */
static char *in_plain_words(const struct machine *machine, const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	g_autofree char *path = g_utf8_make_valid(machine->path, -1);
	g_autofree char *escaped = g_regex_escape_string(path, -1);
	g_autofree char *pattern = g_strconcat(escaped, ":([0-9]+): ", NULL);
	g_autoptr(GRegex) place = g_regex_new(pattern, 0, 0, NULL);

	return g_regex_replace(place, valid, -1, 0, *path ? "kiosk.ini, line \\1: " : "\\0", 0,
			       NULL);
}

/* As a program of its own, so that it sees the devices as the kiosk's user does, from within the
 * same sandbox, and so that it can neither crash the kiosk nor leave it larger. */
static char *run_doctor(const struct staff_host *host, struct error *error)
{
	g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
	const char *arguments[] = {program ? program : "vitrine",
				   "doctor",
				   "--settings",
				   host->options.machine->path,
				   host->options.exhibit ? "--exhibit" : NULL,
				   host->options.exhibit,
				   NULL};
	g_auto(GStrv) environment =
		g_environ_setenv(g_get_environ(), "STATE_DIRECTORY", host->options.state, TRUE);
	g_autofree char *output = NULL;
	g_autoptr(GError) failure = NULL;
	int status;

	/* With these flags GLib does not fork, which would need the kiosk's memory a second time.
	 */
	if (!g_spawn_sync(NULL, (char **)arguments, environment, G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
			  NULL, NULL, &output, NULL, &status, &failure))
		error_describe(error, "The kiosk could not be examined: %s", failure->message);
	else if (!WIFEXITED(status))
		error_describe(error, "The examination was cut short. Try again.");
	else
		return g_steal_pointer(&output);
	return NULL;
}

/* A simulated kiosk has no devices. */
static char *survey_settings(const struct staff_host *host)
{
	char *text = NULL;
	size_t length;
	struct checkup checkup = {.out = open_memstream(&text, &length)};

	fputs("Settings\n", checkup.out);
	settings_survey(&checkup, host->options.machine, host->options.state,
			host->options.notices);
	fclose(checkup.out);
	return text;
}

static char *examine(const struct staff_host *host, struct error *error)
{
	g_autofree char *text =
		host->options.simulation ? survey_settings(host) : run_doctor(host, error);

	return text ? in_plain_words(host->options.machine, text) : NULL;
}

static char *save_alignment(const struct staff_host *host, const struct staff_request *request,
			    struct error *error)
{
	const struct machine *machine = host->options.machine;
	const char *state = host->options.state;
	bool is_rotation = request->action == STAFF_SAVE_ROTATION;
	struct error cause;

	if (is_rotation
		    ? adjustments_save_rotation(machine, state, request->rotation, &cause)
		    : adjustments_save_calibration(machine, state, &request->calibration, &cause))
		return is_rotation ? g_strdup_printf("Saved: the picture is turned by %d°.",
						     90 * (int)request->rotation)
				   : g_strdup("The calibration is saved.");
	error_describe(error, "It could not be saved, so it lasts only until the next start. %s",
		       cause.message);
	return NULL;
}

static char *ask_root(const struct staff_host *host, const struct root_request *request,
		      struct error *error)
{
	static const char *const deeds[] = {[ROOT_SET_CLOCK] = "set the clock",
					    [ROOT_COPY_COUNTS] = "write to a stick",
					    [ROOT_RESTART] = "restart the machine",
					    [ROOT_SHUT_DOWN] = "shut the machine down"};

	if (host->options.simulation)
		return g_strdup_printf("A real kiosk would now %s.", deeds[request->action]);
	if (host->is_service)
		return root_request_send(ROOT_REQUEST_SOCKET, request, error);
	error_describe(error, "Vitrine cannot %s, as it is not running as the kiosk's service.",
		       deeds[request->action]);
	return NULL;
}

static char *set_clock(const struct staff_host *host, struct tm local, struct error *error)
{
	char shown[64];

	if (host->options.simulation && strftime(shown, sizeof shown, "%F %R", &local))
		return g_strdup_printf("The clock is set to %s.", shown);

	g_autoptr(GDateTime) time =
		g_date_time_new_local(local.tm_year + 1900, local.tm_mon + 1, local.tm_mday,
				      local.tm_hour, local.tm_min, 0);

	return ask_root(
		host,
		&(struct root_request){.action = ROOT_SET_CLOCK, .time = g_date_time_to_unix(time)},
		error);
}

/* Sticks that are mounted elsewhere are not the service's, and need no root. */
static char *copy_counts(const struct staff_host *host, const char *day, struct error *error)
{
	const char *state = host->options.state;
	g_autofree char *path = state ? g_build_filename(state, USAGE_NAME, NULL) : NULL;
	struct usage *usage = usage_read_own(path, error);

	if (!usage)
		return NULL;

	g_autoptr(GString) csv = usage_print_csv(usage);
	g_autofree char *sticks = machine_sticks(host->options.machine);
	g_autofree char *label = counts_label(host->screen.name, *day ? day : NULL);

	usage_destroy(usage);
	if (strcmp(sticks, SERVICE_STICKS) != 0)
		return counts_copy(sticks, label, csv, false, error);
	return ask_root(
		host,
		&(struct root_request){.action = ROOT_COPY_COUNTS, .label = label, .csv = csv},
		error);
}

static char *perform(void *data, const struct staff_request *request, struct error *error)
{
	const struct staff_host *host = data;

	switch (request->action) {
	case STAFF_SAVE_ROTATION:
	case STAFF_SAVE_CALIBRATION:
		return save_alignment(host, request, error);
	case STAFF_SET_CLOCK:
		return set_clock(host, request->time, error);
	case STAFF_EXAMINE:
		return examine(host, error);
	case STAFF_COPY_COUNTS:
		return copy_counts(host, request->day, error);
	case STAFF_RESTART:
		return ask_root(host, &(struct root_request){.action = ROOT_RESTART}, error);
	default:
		return ask_root(host, &(struct root_request){.action = ROOT_SHUT_DOWN}, error);
	}
}

static void follow_in_simulation(void *data, const struct staff_request *request)
{
	const struct staff_host *host = data;
	struct tm time = request->time;

	if (request->action == STAFF_SET_CLOCK)
		sim_set_clock(host->options.simulation, timegm(&time));
}

static char *name_zone(void *data)
{
	const struct staff_host *host = data;
	g_autoptr(GTimeZone) zone =
		host->options.simulation ? g_time_zone_new_utc() : g_time_zone_new_local();

	return g_strdup(g_time_zone_get_identifier(zone));
}

static const char *name_host(const struct staff_host_options *options)
{
	return options->simulation ? "kiosk" : g_get_host_name();
}

static const char *name_kiosk(const struct staff_host_options *options)
{
	const char *name = settings_string(options->machine->settings, "name");

	return name && *name ? name : name_host(options);
}

struct staff_host *staff_host_create(const struct staff_host_options *options)
{
	const struct machine *machine = options->machine;
	g_auto(GStrv) notices = settings_problems(machine, options->notices);
	bool calibrates = adjustments_owe_calibration(machine, options->state);

	if (!*machine->pin && !notices[0] && !calibrates)
		return NULL;
	for (char **notice = notices; *notice; notice++) {
		g_autofree char *original = *notice;

		*notice = in_plain_words(machine, original);
	}

	struct staff_host *host = g_new0(struct staff_host, 1);

	host->options = *options;
	host->notices = g_steal_pointer(&notices);
	host->studio_address = studio_service_address(machine, name_host(options));
	host->is_service = g_getenv("NOTIFY_SOCKET") && !machine->live.window;
	host->screen = (struct staff_options){
		.pin = *machine->pin ? machine->pin : NULL,
		.name = name_kiosk(options),
		.studio_address = host->studio_address,
		.notices = (const char *const *)host->notices,
		.calibrates_at_start = calibrates,
		.name_zone = name_zone,
		.perform = perform,
		.performed = options->simulation ? follow_in_simulation : NULL,
		.data = host};
	return host;
}

const struct staff_options *staff_host_screen(const struct staff_host *host)
{
	return host ? &host->screen : NULL;
}

void staff_host_destroy(struct staff_host *host)
{
	if (!host)
		return;
	g_strfreev(host->notices);
	g_free(host->studio_address);
	g_free(host);
}
