/* The display section of `vitrine doctor`. */
#include "platform/checkup.h"
#include "platform/console/card.h"
#include "platform/console/modes.h"
#include "platform/console/scanout.h"
#include "platform/console/screen_metrics.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>
#include <linux/fb.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <xf86drm.h>

enum { MODES_PER_LINE = 5 };

struct display_survey {
	struct checkup checkup;
	const struct display_request *request;
	/* These count only the devices that the request allows. */
	int cards, screens, framebuffers, denied;
	struct screen_link *link;
	int link_score;
};

static void list_modes(FILE *out, const drmModeConnector *connector)
{
	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];
		bool ends_line = (i + 1) % MODES_PER_LINE == 0 || i + 1 == connector->count_modes;

		fprintf(out, "%s%dx%d%s@%.0f%s%s%s", i % MODES_PER_LINE ? " " : "      ",
			mode->hdisplay, mode->vdisplay,
			mode->flags & DRM_MODE_FLAG_INTERLACE ? "i" : "",
			1e6 / (double)refresh_period(mode_hertz(mode)),
			mode->type & DRM_MODE_TYPE_PREFERRED ? " (native)" : "",
			mode->type & DRM_MODE_TYPE_USERDEF ? " (video=)" : "",
			ends_line ? "\n" : "");
	}
}

/* Finishes the line with the diagonal, and adds a line if the reported size is implausible. */
static void describe_size(FILE *out, struct size millimetres, struct size pixels)
{
	double inches = panel_diagonal(millimetres, pixels);

	if (millimetres_are_plausible(millimetres, pixels)) {
		fprintf(out, "%.1f inches\n", inches);
		return;
	}
	fprintf(out, "size unknown, so taken as %.1f inches; set `diagonal` in kiosk.ini\n",
		inches);
	if (millimetres.width > 0 && millimetres.height > 0)
		fprintf(out, "      it claims %dx%d mm, which is implausible for %dx%d pixels\n",
			millimetres.width, millimetres.height, pixels.width, pixels.height);
}

/* Guesses which screen the kiosk uses. A running kiosk disables the other connectors, so one that
 * has an encoder is preferred. */
static void consider_link(struct display_survey *survey, const drmModeConnector *connector,
			  const struct monitor_info *monitor)
{
	int score = 1 + (connector->encoder_id != 0) +
		    2 * (connector->connection == DRM_MODE_CONNECTED);

	if (score > survey->link_score) {
		survey->link_score = score;
		*survey->link = monitor->link;
	}
}

static void check_screen(struct display_survey *survey, const drmModeConnector *connector,
			 const char *name)
{
	struct size requested = survey->request->size;

	survey->screens++;
	if (!connector->count_modes)
		checkup_problem(
			&survey->checkup,
			"%s offers no mode; add video=%s:1280x720@60 to the kernel's options", name,
			name);
	else if (requested.width && !size_equal(requested, mode_size(&connector->modes[0])))
		checkup_problem(&survey->checkup,
				"%s has no %dx%d mode; set `size` to one of those listed", name,
				requested.width, requested.height);
}

static void survey_screen(struct display_survey *survey, int card, drmModeConnector *connector,
			  bool allowed)
{
	FILE *out = survey->checkup.out;
	struct monitor_info monitor = connector_monitor_info(card, connector);

	modes_rank(connector, monitor.native, survey->request->size);
	if (!monitor.native.width && connector->count_modes)
		monitor.native = mode_size(&connector->modes[0]);
	fprintf(out, "    %s: %s, ", monitor.link.connector,
		connector->connection == DRM_MODE_CONNECTED ? "connected" : "perhaps connected");
	describe_size(out, monitor.millimetres, monitor.native);
	fprintf(out, "      turned by %d; modes, best first:\n",
		90 * connector_orientation(card, connector->connector_id));
	list_modes(out, connector);
	if (allowed && connector_is_requested(connector, survey->request)) {
		check_screen(survey, connector, monitor.link.connector);
		consider_link(survey, connector, &monitor);
	}
}

static void survey_connector(struct display_survey *survey, int card, uint32_t id, bool allowed)
{
	drmModeConnector *connector = drmModeGetConnector(card, id);

	if (connector && connector->connection == DRM_MODE_DISCONNECTED) {
		struct connector_name name = connector_name(connector);

		fprintf(survey->checkup.out, "    %s: disconnected\n", name.text);
	} else if (connector) {
		survey_screen(survey, card, connector, allowed);
	}
	drmModeFreeConnector(connector);
}

static int count_vitrines(void)
{
	g_auto(GStrv) paths = nodes_matching("/proc/[0-9]*/comm");
	int count = 0;

	for (int i = 0; paths[i]; i++) {
		g_autofree char *name = NULL;

		g_file_get_contents(paths[i], &name, NULL, NULL);
		count += g_strcmp0(name, "vitrine\n") == 0;
	}
	return count;
}

/* Only root can find out who is DRM master. If another vitrine is running, assume it is. */
static void check_master(struct display_survey *survey, const char *path)
{
	if (count_vitrines() > 1)
		fputs("    in use; Vitrine is running, and logs it if the screen is not its own\n",
		      survey->checkup.out);
	else
		checkup_problem(
			&survey->checkup,
			"%s is held by another program; stop the desktop or the boot splash", path);
}

static void survey_card(struct display_survey *survey, int card, const char *path, bool allowed)
{
	drmVersion *version = drmGetVersion(card);
	drmModeRes *outputs = card_outputs(card);
	bool atomic = drmSetClientCap(card, DRM_CLIENT_CAP_ATOMIC, 1) == 0;

	fprintf(survey->checkup.out, "  %s: %s, %s\n", path,
		version ? version->name : "unknown driver",
		!outputs ? "no outputs"
		: atomic ? "atomic KMS"
			 : "legacy KMS");
	for (int i = 0; outputs && i < outputs->count_connectors; i++)
		survey_connector(survey, card, outputs->connectors[i], allowed);
	if (outputs && allowed) {
		survey->cards++;
		if (!drmIsMaster(card))
			check_master(survey, path);
	}
	drmModeFreeResources(outputs);
	drmFreeVersion(version);
}

static void survey_framebuffer(struct display_survey *survey, int device, const char *path,
			       bool allowed)
{
	struct fb_var_screeninfo var;
	struct fb_fix_screeninfo fix;

	if (ioctl(device, FBIOGET_VSCREENINFO, &var) || ioctl(device, FBIOGET_FSCREENINFO, &fix))
		return;
	fprintf(survey->checkup.out, "  %s: %.16s, %ux%u, %u bits, ", path, fix.id, var.xres,
		var.yres, var.bits_per_pixel);
	describe_size(survey->checkup.out, (struct size){var.width, var.height},
		      (struct size){var.xres, var.yres});
	survey->framebuffers += allowed;
}

static void survey_node(struct display_survey *survey, enum scanout_kind kind, const char *path,
			bool allowed)
{
	int device = node_open(path);
	int cause = errno;
	struct error refusal;

	if (device >= 0) {
		(kind == SCANOUT_KMS ? survey_card : survey_framebuffer)(survey, device, path,
									 allowed);
		close(device);
		return;
	}
	fprintf(survey->checkup.out, "  %s: %s\n", path, strerror(cause));
	if (allowed && (cause == EACCES || cause == EPERM)) {
		node_describe_refusal(path, &refusal);
		checkup_problem(&survey->checkup, "%s", refusal.message);
		survey->denied++;
	}
}

static void survey_kind(struct display_survey *survey, enum scanout_kind kind, bool in_use)
{
	g_auto(GStrv) all = scanout_candidates(kind, &(struct display_request){0});
	g_auto(GStrv) allowed = scanout_candidates(kind, survey->request);

	for (int i = 0; allowed[i]; i++)
		survey_node(survey, kind, allowed[i], in_use);
	for (int i = 0; all[i]; i++)
		if (!g_strv_contains((const char *const *)allowed, all[i]))
			survey_node(survey, kind, all[i], false);
}

int display_survey(FILE *out, const struct display_request *request, struct screen_link *link)
{
	struct display_survey survey = {.checkup = {.out = out}, .request = request, .link = link};

	*link = (struct screen_link){0};
	fputs("Displays\n", out);
	survey_kind(&survey, SCANOUT_KMS, true);
	survey_kind(&survey, SCANOUT_FBDEV, !survey.cards && !survey.denied);
	if (survey.screens || survey.framebuffers || survey.denied)
		return survey.checkup.problems;

	if (survey.cards && request->connector)
		checkup_problem(&survey.checkup,
				"no screen is connected to %s; set `connector` to one that has one",
				request->connector);
	else if (survey.cards)
		checkup_problem(&survey.checkup,
				"no screen is connected; check its cable and its power");
	else if (request->device)
		checkup_problem(
			&survey.checkup,
			"%s is no display; set `device` to one that is listed, or leave it out",
			request->device);
	else
		checkup_problem(&survey.checkup,
				"there is no display driver; on a Raspberry Pi, add "
				"dtoverlay=vc4-kms-v3d to config.txt");
	return survey.checkup.problems;
}
