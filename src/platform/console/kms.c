/* The KMS back end: drives a card's best connected screen in the best mode that works. */
#include "base/log.h"
#include "base/memory.h"
#include "platform/console/modes.h"
#include "platform/console/screen_metrics.h"
#include "platform/console/swapchain.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>
#include <xf86drm.h>

struct kms {
	struct scanout scanout;
	const struct scanout_setup *setup;
	char *path;
	int card;
	bool atomic;

	/* These outlast a disconnect, so that the same screen comes back as it was. */
	struct swapchain swapchain;
	struct display_mode mode;
	drmModeModeInfo first_choice; /* the top-ranked mode, even if it could not be set */
	bool active;
	bool started_without_edid; /* the signal may have started before the EDID was readable */

	drmModeCrtc *console; /* what `console_connector` showed before our first modeset */
	uint32_t console_connector;
};

static void save_console(struct kms *kms, const struct route *route)
{
	if (kms->console)
		return;
	kms->console = drmModeGetCrtc(kms->card, route->crtc);
	kms->console_connector = route->connector;
}

/* The kernel does this too, even after SIGKILL, but only once nobody has the card open. */
static void restore_console(struct kms *kms)
{
	drmModeCrtc *crtc = kms->console;

	if (crtc && crtc->mode_valid && crtc->buffer_id && !kms->swapchain.broken)
		drmModeSetCrtc(kms->card, crtc->crtc_id, crtc->buffer_id, crtc->x, crtc->y,
			       &kms->console_connector, 1, &crtc->mode);
	drmModeFreeCrtc(crtc);
}

static int start_best_mode(struct kms *kms, const drmModeConnector *screen,
			   const struct route *route)
{
	struct pipe pipe = {.card = kms->card, .atomic = kms->atomic, .route = *route};
	int64_t too_large = INT64_MAX;
	int cause = EINVAL;

	for (int i = 0; i < screen->count_modes && cause; i++) {
		int64_t area = rect_area(rect_of(mode_size(&screen->modes[i])));

		if (area >= too_large)
			continue;
		pipe.mode = screen->modes[i];
		cause = swapchain_start(&kms->swapchain, &pipe, kms->setup);
		if (cause == ENOMEM)
			too_large = area;
	}
	return cause;
}

static void log_fallback_mode(const struct kms *kms, const drmModeConnector *screen)
{
	struct connector_name name = connector_name(screen);
	struct size requested = kms->setup->request->size;
	struct size size = kms->mode.size;

	if (requested.width && !size_equal(requested, size))
		log_line(
			"%s cannot show %dx%d, so it shows %dx%d; `vitrine doctor` lists its modes",
			name.text, requested.width, requested.height, size.width, size.height);
	else if (!size_equal(mode_size(&kms->first_choice), size))
		log_line(
			"%s shows only %dx%d, as the driver refused more; try a larger cma= setting",
			name.text, size.width, size.height);
}

static enum device_status set_new_mode(struct kms *kms, const drmModeRes *outputs,
				       const drmModeConnector *screen, struct error *why)
{
	struct route route;
	int cause = ENOTSUP;

	/* Free the old buffers first: contiguous memory may not hold both old and new. */
	swapchain_stop(&kms->swapchain);
	if (card_find_route(kms->card, outputs, screen, kms->setup->request->rgb565, &route)) {
		save_console(kms, &route);
		cause = start_best_mode(kms, screen, &route);
	}
	if (cause) {
		error_describe(why, "%s: no mode can be set (%s); see what `dmesg` says", kms->path,
			       strerror(cause));
		return DEVICE_MODESET_FAILED;
	}
	kms->first_choice = screen->modes[0];
	kms->mode.size = mode_size(&kms->swapchain.pipe.mode);
	kms->mode.period = kms->swapchain.pace.period;
	kms->mode.diagonal = 0;
	log_fallback_mode(kms, screen);
	return DEVICE_ACTIVE;
}

/* Returns true if the current mode is still in use. A television that reconnects before its EDID is
 * readable gets the kernel's default modes, none of them preferred. It is most likely the same
 * screen as before, so it keeps its mode. */
static bool keep_mode(struct kms *kms, const drmModeConnector *screen,
		      const struct monitor_info *monitor)
{
	if (kms->swapchain.pipe.route.connector != screen->connector_id)
		return false;
	if (monitor->identified && !mode_equal(&screen->modes[0], &kms->first_choice))
		return false;

	uint64_t link = card_property(kms->card, screen->connector_id, "link-status").value;

	return (!kms->swapchain.paused && link == DRM_MODE_LINK_STATUS_GOOD) ||
	       swapchain_resume(&kms->swapchain) == 0;
}

/* vc4 chooses between DVI and HDMI as the signal starts, and DVI carries no sound. Setting the
 * same mode again does not restart it. */
static void restart_signal(struct kms *kms)
{
	commit_power(&kms->swapchain.pipe, false);
	commit_power(&kms->swapchain.pipe, true);
}

static void apply_monitor_info(struct kms *kms, const struct monitor_info *monitor)
{
	if (kms->started_without_edid && monitor->link.takes_sound)
		restart_signal(kms);
	kms->started_without_edid = !monitor->identified;
	if (monitor->identified || kms->mode.diagonal == 0)
		kms->mode.diagonal =
			panel_diagonal(monitor->millimetres,
				       monitor->native.width ? monitor->native : kms->mode.size);
	kms->mode.link = monitor->link;
}

static enum device_status start_output(struct kms *kms, const drmModeRes *outputs,
				       const drmModeConnector *screen, struct error *why)
{
	struct monitor_info monitor =
		screen ? connector_monitor_info(kms->card, screen) : (struct monitor_info){0};

	kms->scanout.awaits_edid = screen && !(monitor.identified && screen->count_modes);
	if (!screen || !screen->count_modes) {
		const char *requested = kms->setup->request->connector;

		swapchain_pause(&kms->swapchain);
		error_describe(why, "no screen is connected%s%s; check its cable and its power",
			       requested ? " to " : "", requested ? requested : "");
		return DEVICE_NO_SCREEN;
	}

	enum device_status status = keep_mode(kms, screen, &monitor)
					    ? DEVICE_ACTIVE
					    : set_new_mode(kms, outputs, screen, why);

	if (status == DEVICE_ACTIVE)
		apply_monitor_info(kms, &monitor);
	kms->mode.orientation = connector_orientation(kms->card, screen->connector_id);
	return status;
}

static enum device_status kms_probe(struct scanout *scanout, struct error *why)
{
	struct kms *kms = (struct kms *)scanout;
	drmModeRes *outputs = kms->swapchain.broken ? NULL : card_outputs(kms->card);
	enum device_status status = DEVICE_ABSENT;

	if (outputs && !drmIsMaster(kms->card)) {
		error_describe(why,
			       "%s: another program, such as a desktop or a boot splash, has the "
			       "screen; stop it, or run from a text console",
			       kms->path);
		status = DEVICE_BUSY;
	} else if (outputs) {
		drmModeConnector *screen =
			card_find_screen(kms->card, outputs, kms->swapchain.pipe.route.connector,
					 kms->setup->request);

		status = start_output(kms, outputs, screen, why);
		drmModeFreeConnector(screen);
	}
	drmModeFreeResources(outputs);
	kms->active = status == DEVICE_ACTIVE;
	return status;
}

static const struct display_mode *kms_mode(const struct display *display)
{
	const struct kms *kms = (const struct kms *)display;

	return kms->active ? &kms->mode : NULL;
}

static moment kms_frame_time(struct display *display, moment now)
{
	return swapchain_frame_time(&((struct kms *)display)->swapchain, now);
}

static bool kms_needs_frame(const struct display *display)
{
	const struct kms *kms = (const struct kms *)display;

	return kms->active && !kms->swapchain.frames;
}

static struct surface kms_acquire(struct display *display)
{
	return swapchain_acquire(&((struct kms *)display)->swapchain);
}

static void kms_present(struct display *display, const struct frame *frame, moment now)
{
	swapchain_present(&((struct kms *)display)->swapchain, frame, now);
}

/* Forces a probe, since the driver's last one may have been while the screen was in standby. */
static bool is_identified(const struct kms *kms)
{
	drmModeConnector *screen =
		drmModeGetConnector(kms->card, kms->swapchain.pipe.route.connector);
	bool identified = screen && connector_monitor_info(kms->card, screen).identified;

	drmModeFreeConnector(screen);
	return identified;
}

/* The probe that follows power-on resumes the swapchain. */
static void kms_set_power(struct display *display, bool on)
{
	struct kms *kms = (struct kms *)display;

	swapchain_pause(&kms->swapchain);
	if (!kms->swapchain.watch)
		return;
	if (on)
		kms->started_without_edid = !is_identified(kms);
	commit_power(&kms->swapchain.pipe, on);
}

static void kms_destroy(struct display *display)
{
	struct kms *kms = (struct kms *)display;

	restore_console(kms);
	swapchain_stop(&kms->swapchain);
	close(kms->card);
	g_free(kms->path);
	free(kms);
}

static const struct display_ops kms_ops = {
	.mode = kms_mode,
	.frame_time = kms_frame_time,
	.needs_frame = kms_needs_frame,
	.acquire = kms_acquire,
	.present = kms_present,
	.set_power = kms_set_power,
	.destroy = kms_destroy,
};

struct scanout *kms_create(int descriptor, const char *path, const struct scanout_setup *setup)
{
	struct kms *kms = memory_create(1, sizeof *kms);

	kms->scanout = (struct scanout){.display = {.ops = &kms_ops}, .probe = kms_probe};
	kms->setup = setup;
	kms->path = g_strdup(path);
	kms->card = descriptor;
	drmSetClientCap(descriptor, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
	kms->atomic = drmSetClientCap(descriptor, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
	return &kms->scanout;
}
