#include "platform/checkup.h"
#include "platform/evdev.h"
#include "platform/event_node.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>
#include <libevdev/libevdev.h>

struct input_survey {
	struct checkup checkup;
	int panels, refused;
};

static void describe_panel(struct input_survey *survey, const struct event_node *node)
{
	const struct traits *traits = &node->traits;
	enum protocol protocol = traits_protocol(traits);
	const struct axis *axes =
		&traits->axes[protocol == PROTOCOL_SINGLE ? ABS_X : ABS_MT_POSITION_X];
	struct calibration calibration;
	struct error error;

	survey->panels++;
	fprintf(survey->checkup.out, "    x %d to %d, y %d to %d", axes[0].minimum, axes[0].maximum,
		axes[1].minimum, axes[1].maximum);
	if (protocol == PROTOCOL_SLOTS)
		fprintf(survey->checkup.out, ", %d fingers", libevdev_get_num_slots(node->device));
	fputc('\n', survey->checkup.out);
	if (!event_node_calibration(node, &calibration, &error)) {
		checkup_problem(&survey->checkup, "%s", error.message);
	} else if (!calibration_is_rotation(&calibration, ROTATE_0)) {
		g_autofree char *text = calibration_print(&calibration);

		fprintf(survey->checkup.out, "    calibration from udev: %s\n", text);
	}
}

static void describe_node(struct input_survey *survey, const char *path)
{
	struct event_node node;
	struct error error;

	if (event_node_open(&node, path)) {
		const char *kind = traits_describe(&node.traits);

		fprintf(survey->checkup.out, "  %s: %s: %s\n", path, libevdev_get_name(node.device),
			kind ? kind : "not used");
		if (traits_is_panel(&node.traits))
			describe_panel(survey, &node);
		event_node_close(&node);
	} else if ((errno != EACCES && errno != EPERM) || survey->refused++ == 0) {
		event_node_describe_failure(path, errno, &error);
		checkup_problem(&survey->checkup, "%s", error.message);
	}
}

int evdev_survey(FILE *out, const char *pattern)
{
	g_auto(GStrv) paths = nodes_matching(pattern);
	struct input_survey survey = {.checkup = {.out = out}};

	for (char **path = paths; *path; path++)
		describe_node(&survey, *path);
	if (!survey.panels && !survey.refused)
		checkup_problem(&survey.checkup,
				"no touch panel; connect its USB cable, or add its dtoverlay line "
				"to config.txt");
	return survey.checkup.problems;
}
