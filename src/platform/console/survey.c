/* The display half of `vitrine doctor`. */
#include "platform/checkup.h"
#include "platform/console/card.h"
#include "platform/console/figures.h"
#include "platform/console/modes.h"
#include "platform/console/scanout.h"
#include "platform/nodes.h"

#include <errno.h>
#include <glib.h>
#include <linux/fb.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <xf86drm.h>

enum { MODES_A_LINE = 5 };

struct survey {
	struct checkup checkup;
	const struct display_wishes *wishes;
	/* Of the devices that the wishes allow. */
	int cards, screens, framebuffers, refusals;
};

static void list_modes(FILE *out, const drmModeConnector *connector)
{
	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];
		bool ends_line = (i + 1) % MODES_A_LINE == 0 || i + 1 == connector->count_modes;

		fprintf(out, "%s%dx%d%s@%.0f%s%s", i % MODES_A_LINE ? " " : "      ",
			mode->hdisplay, mode->vdisplay,
			mode->flags & DRM_MODE_FLAG_INTERLACE ? "i" : "",
			1e6 / (double)refresh_period(mode_hertz(mode)),
			mode->type & DRM_MODE_TYPE_PREFERRED ? " (native)" : "",
			ends_line ? "\n" : "");
	}
}

static void describe_panel(FILE *out, struct size millimetres)
{
	if (millimetres.width)
		fprintf(out, "%.1f inches", hypot(millimetres.width, millimetres.height) / 25.4);
	else
		fputs("size unknown (set `diagonal` in kiosk.ini)", out);
}

static void judge_screen(struct survey *survey, const drmModeConnector *connector, const char *name)
{
	struct size wished = survey->wishes->size;

	survey->screens++;
	if (!connector->count_modes)
		checkup_problem(
			&survey->checkup,
			"%s offers no mode; add video=%s:1280x720@60 to the kernel's options", name,
			name);
	else if (wished.width && !size_equal(wished, mode_size(&connector->modes[0])))
		checkup_problem(&survey->checkup,
				"%s has no %dx%d mode; set `size` to one of those listed", name,
				wished.width, wished.height);
}

static void survey_connector(struct survey *survey, int card, uint32_t id, bool allowed)
{
	drmModeConnector *connector = drmModeGetConnector(card, id);

	if (!connector)
		return;

	struct connector_name name = connector_name(connector);

	if (connector->connection == DRM_MODE_DISCONNECTED) {
		fprintf(survey->checkup.out, "    %s: disconnected\n", name.text);
	} else {
		modes_rank(connector, survey->wishes->size);
		fprintf(survey->checkup.out, "    %s: %s, ", name.text,
			connector->connection == DRM_MODE_CONNECTED ? "connected"
								    : "perhaps connected");
		describe_panel(survey->checkup.out,
			       believable_millimetres(connector->mmWidth, connector->mmHeight));
		fprintf(survey->checkup.out, ", turned by %d; modes, best first:\n",
			90 * connector_orientation(card, id));
		list_modes(survey->checkup.out, connector);
		if (allowed && connector_is_wished(connector, survey->wishes))
			judge_screen(survey, connector, name.text);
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

/* Only root could find out who holds a card, and a running kiosk is no fault. */
static void judge_master(struct survey *survey, const char *path)
{
	if (count_vitrines() > 1)
		fputs("    in use; Vitrine is running, and logs it if the screen is not its own\n",
		      survey->checkup.out);
	else
		checkup_problem(
			&survey->checkup,
			"%s is held by another program; stop the desktop or the boot splash", path);
}

static void survey_card(struct survey *survey, int card, const char *path, bool allowed)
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
			judge_master(survey, path);
	}
	drmModeFreeResources(outputs);
	drmFreeVersion(version);
}

static void survey_framebuffer(struct survey *survey, int device, const char *path, bool allowed)
{
	struct fb_var_screeninfo var;
	struct fb_fix_screeninfo fix;

	if (ioctl(device, FBIOGET_VSCREENINFO, &var) || ioctl(device, FBIOGET_FSCREENINFO, &fix))
		return;
	fprintf(survey->checkup.out, "  %s: %.16s, %ux%u, %u bits, ", path, fix.id, var.xres,
		var.yres, var.bits_per_pixel);
	describe_panel(survey->checkup.out, believable_millimetres(var.width, var.height));
	fputc('\n', survey->checkup.out);
	survey->framebuffers += allowed;
}

static void survey_node(struct survey *survey, enum scanout_kind kind, const char *path,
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
		survey->refusals++;
	}
}

static void survey_kind(struct survey *survey, enum scanout_kind kind, bool in_use)
{
	g_auto(GStrv) all = scanout_candidates(kind, &(struct display_wishes){0});
	g_auto(GStrv) allowed = scanout_candidates(kind, survey->wishes);

	for (int i = 0; allowed[i]; i++)
		survey_node(survey, kind, allowed[i], in_use);
	for (int i = 0; all[i]; i++)
		if (!g_strv_contains((const char *const *)allowed, all[i]))
			survey_node(survey, kind, all[i], false);
}

int display_survey(FILE *out, const struct display_wishes *wishes)
{
	struct survey survey = {.checkup = {out}, .wishes = wishes};

	fputs("Displays\n", out);
	survey_kind(&survey, SCANOUT_KMS, true);
	survey_kind(&survey, SCANOUT_FBDEV, !survey.cards && !survey.refusals);
	if (survey.screens || survey.framebuffers || survey.refusals)
		return survey.checkup.problems;

	if (survey.cards && wishes->connector)
		checkup_problem(&survey.checkup,
				"no screen is connected to %s; set `connector` to one that has one",
				wishes->connector);
	else if (survey.cards)
		checkup_problem(&survey.checkup,
				"no screen is connected; check its cable and its power");
	else if (wishes->device)
		checkup_problem(
			&survey.checkup,
			"%s is no display; set `device` to one that is listed, or leave it out",
			wishes->device);
	else
		checkup_problem(&survey.checkup,
				"there is no display driver; on a Raspberry Pi, add "
				"dtoverlay=vc4-kms-v3d to config.txt");
	return survey.checkup.problems;
}
