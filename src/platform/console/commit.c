#include "platform/console/commit.h"

#include "base/memory.h"

/* A property that the object lacks is left out. */
static void add_property(drmModeAtomicReq *request, int card, uint32_t object, const char *name,
			 uint64_t value)
{
	uint32_t id = card_property(card, object, name).id;

	if (id)
		drmModeAtomicAddProperty(request, object, id, value);
}

static int set_property(int card, uint32_t object, uint32_t type, const char *name, uint64_t value)
{
	uint32_t id = card_property(card, object, name).id;

	return id ? -drmModeObjectSetProperty(card, object, type, id, value) : 0;
}

/* The previous DRM master may have left a cursor or an overlay above the primary plane. */
static void release_other_planes(drmModeAtomicReq *request, const struct pipe *pipe)
{
	drmModePlaneRes *planes = drmModeGetPlaneResources(pipe->card);

	for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(pipe->card, planes->planes[i]);

		if (plane && plane->crtc_id && plane->plane_id != pipe->route.plane) {
			add_property(request, pipe->card, plane->plane_id, "FB_ID", 0);
			add_property(request, pipe->card, plane->plane_id, "CRTC_ID", 0);
		}
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
}

/* Other screens would go on showing the console, and may hold the CRTC that this one needs. */
static void release_other_outputs(drmModeAtomicReq *request, const struct pipe *pipe)
{
	drmModeRes *outputs = card_outputs(pipe->card);

	for (int i = 0; outputs && i < outputs->count_connectors; i++)
		if (outputs->connectors[i] != pipe->route.connector)
			add_property(request, pipe->card, outputs->connectors[i], "CRTC_ID", 0);
	for (int i = 0; outputs && i < outputs->count_crtcs; i++) {
		if (outputs->crtcs[i] != pipe->route.crtc) {
			add_property(request, pipe->card, outputs->crtcs[i], "MODE_ID", 0);
			add_property(request, pipe->card, outputs->crtcs[i], "ACTIVE", 0);
		}
	}
	drmModeFreeResources(outputs);
}

static void add_pipe(drmModeAtomicReq *request, const struct pipe *pipe, uint32_t mode_blob,
		     uint32_t framebuffer)
{
	const struct route *route = &pipe->route;
	const struct {
		uint32_t object;
		const char *name;
		uint64_t value;
	} settings[] = {
		{.object = route->connector, .name = "CRTC_ID", .value = route->crtc},
		{.object = route->connector,
		 .name = "link-status",
		 .value = DRM_MODE_LINK_STATUS_GOOD},
		{.object = route->crtc, .name = "MODE_ID", .value = mode_blob},
		{.object = route->crtc, .name = "ACTIVE", .value = 1},
		{.object = route->plane, .name = "FB_ID", .value = framebuffer},
		{.object = route->plane, .name = "CRTC_ID", .value = route->crtc},
		{.object = route->plane, .name = "SRC_X", .value = 0},
		{.object = route->plane, .name = "SRC_Y", .value = 0},
		{.object = route->plane,
		 .name = "SRC_W",
		 .value = (uint64_t)pipe->mode.hdisplay << 16},
		{.object = route->plane,
		 .name = "SRC_H",
		 .value = (uint64_t)pipe->mode.vdisplay << 16},
		{.object = route->plane, .name = "CRTC_X", .value = 0},
		{.object = route->plane, .name = "CRTC_Y", .value = 0},
		{.object = route->plane, .name = "CRTC_W", .value = pipe->mode.hdisplay},
		{.object = route->plane, .name = "CRTC_H", .value = pipe->mode.vdisplay},
		/* fbcon may have rotated the plane, but our frames are already rotated. */
		{.object = route->plane, .name = "rotation", .value = DRM_MODE_ROTATE_0},
	};

	for (int i = 0; i < COUNT_OF(settings); i++)
		add_property(request, pipe->card, settings[i].object, settings[i].name,
			     settings[i].value);
}

static int set_mode_atomic(struct pipe *pipe, uint32_t framebuffer)
{
	uint32_t blob;
	int cause = -drmModeCreatePropertyBlob(pipe->card, &pipe->mode, sizeof pipe->mode, &blob);

	if (cause)
		return cause;

	drmModeAtomicReq *request = drmModeAtomicAlloc();

	release_other_planes(request, pipe);
	release_other_outputs(request, pipe);
	add_pipe(request, pipe, blob, framebuffer);
	cause = -drmModeAtomicCommit(pipe->card, request, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL);
	drmModeAtomicFree(request);
	drmModeDestroyPropertyBlob(pipe->card, blob);

	pipe->framebuffer_property = card_property(pipe->card, pipe->route.plane, "FB_ID").id;
	pipe->clips_property = card_property(pipe->card, pipe->route.plane, "FB_DAMAGE_CLIPS").id;
	return cause;
}

int commit_mode(struct pipe *pipe, uint32_t framebuffer)
{
	if (pipe->atomic)
		return set_mode_atomic(pipe, framebuffer);

	set_property(pipe->card, pipe->route.plane, DRM_MODE_OBJECT_PLANE, "rotation",
		     DRM_MODE_ROTATE_0);
	drmModeSetCursor(pipe->card, pipe->route.crtc, 0, 0, 0);
	return -drmModeSetCrtc(pipe->card, pipe->route.crtc, framebuffer, 0, 0,
			       &pipe->route.connector, 1, &pipe->mode);
}

/* Returns the FB_DAMAGE_CLIPS blob, or 0 (full damage) if the clips cannot be passed on. */
static uint32_t create_clips(const struct pipe *pipe, const struct frame *frame)
{
	struct drm_mode_rect clips[FRAME_MAX_CLIPS];
	uint32_t blob = 0;

	if (!pipe->clips_property || !frame->clip_count)
		return 0;
	for (int i = 0; i < frame->clip_count; i++) {
		struct rect clip = frame->clips[i];

		clips[i] = (struct drm_mode_rect){
			.x1 = clip.x0, .y1 = clip.y0, .x2 = clip.x1, .y2 = clip.y1};
	}
	drmModeCreatePropertyBlob(pipe->card, clips, frame->clip_count * sizeof *clips, &blob);
	return blob;
}

int commit_flip(const struct pipe *pipe, uint32_t framebuffer, const struct frame *frame,
		void *data)
{
	if (!pipe->atomic)
		return -drmModePageFlip(pipe->card, pipe->route.crtc, framebuffer,
					DRM_MODE_PAGE_FLIP_EVENT, data);

	drmModeAtomicReq *request = drmModeAtomicAlloc();
	uint32_t clips = create_clips(pipe, frame);

	drmModeAtomicAddProperty(request, pipe->route.plane, pipe->framebuffer_property,
				 framebuffer);
	if (clips)
		drmModeAtomicAddProperty(request, pipe->route.plane, pipe->clips_property, clips);

	int cause = -drmModeAtomicCommit(pipe->card, request,
					 DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, data);

	drmModeAtomicFree(request);
	if (clips)
		drmModeDestroyPropertyBlob(pipe->card, clips);
	return cause;
}

/* The kernel turns this into an atomic commit where the driver is atomic. */
int commit_power(const struct pipe *pipe, bool on)
{
	return set_property(pipe->card, pipe->route.connector, DRM_MODE_OBJECT_CONNECTOR, "DPMS",
			    on ? DRM_MODE_DPMS_ON : DRM_MODE_DPMS_OFF);
}
