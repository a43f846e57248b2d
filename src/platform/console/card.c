#include "platform/console/card.h"

#include "base/memory.h"
#include "platform/console/edid.h"
#include "platform/console/modes.h"

#include <drm_fourcc.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

struct property card_property(int card, uint32_t object, const char *name)
{
	drmModeObjectProperties *all =
		drmModeObjectGetProperties(card, object, DRM_MODE_OBJECT_ANY);
	struct property found = {0};

	for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
		drmModePropertyRes *property = drmModeGetProperty(card, all->props[i]);

		if (property && strcmp(property->name, name) == 0)
			found = (struct property){.id = all->props[i],
						  .value = all->prop_values[i]};
		drmModeFreeProperty(property);
	}
	drmModeFreeObjectProperties(all);
	return found;
}

drmModeRes *card_outputs(int card)
{
	drmModeRes *outputs = drmModeGetResources(card);

	if (outputs && outputs->count_connectors && outputs->count_crtcs)
		return outputs;
	drmModeFreeResources(outputs);
	return NULL;
}

struct connector_name connector_name(const drmModeConnector *connector)
{
	const char *type = drmModeGetConnectorTypeName(connector->connector_type);
	struct connector_name name;

	snprintf(name.text, sizeof name.text, "%s-%u", type ? type : "Unknown",
		 connector->connector_type_id);
	return name;
}

bool connector_is_requested(const drmModeConnector *connector,
			    const struct display_request *request)
{
	struct connector_name name = connector_name(connector);

	return !request->connector || strcasecmp(request->connector, name.text) == 0;
}

struct monitor_info connector_monitor_info(int card, const drmModeConnector *connector)
{
	uint32_t id = card_property(card, connector->connector_id, "EDID").value;
	drmModePropertyBlobRes *blob = id ? drmModeGetPropertyBlob(card, id) : NULL;
	struct edid edid = blob ? edid_parse(blob->data, blob->length) : (struct edid){0};
	const drmModeModeInfo *preferred = modes_preferred(connector);
	/* On DisplayPort the kernel marks 640x480 as preferred when there is no EDID. */
	bool prefers = preferred && connector->connector_type != DRM_MODE_CONNECTOR_DisplayPort;
	struct monitor_info monitor = {
		.identified = blob || prefers,
		/* The driver may have dropped the native mode: a Pi 4 drops 1366x768, and a Pi 3
		 * anything wider than 2048. */
		.native = preferred ? mode_size(preferred) : edid.native,
		.millimetres = {connector->mmWidth, connector->mmHeight},
		.link.takes_sound = edid.takes_sound,
	};
	struct connector_name name = connector_name(connector);

	g_strlcpy(monitor.link.connector, name.text, sizeof monitor.link.connector);
	drmModeFreePropertyBlob(blob);
	return monitor;
}

enum rotation connector_orientation(int card, uint32_t connector)
{
	/* Normal, upside down, left side up, right side up. With the panel's left side up, the top
	 * of the picture belongs on the left: a quarter turn anticlockwise. */
	static const enum rotation turns[] = {ROTATE_0, ROTATE_180, ROTATE_270, ROTATE_90};
	uint64_t value = card_property(card, connector, "panel orientation").value;

	return value < COUNT_OF(turns) ? turns[value] : ROTATE_0;
}

enum connector_rank { RANK_NONE, RANK_NO_MODES, RANK_UNKNOWN, RANK_SCREEN };

static enum connector_rank rank_connector(const drmModeConnector *connector)
{
	if (!connector || connector->connection == DRM_MODE_DISCONNECTED)
		return RANK_NONE;
	if (!connector->count_modes)
		return RANK_NO_MODES;
	/* Composite video and some DPI panels cannot tell whether anything is attached. */
	return connector->connection == DRM_MODE_CONNECTED ? RANK_SCREEN : RANK_UNKNOWN;
}

/* A probe can take a tenth of a second, so only the requested connectors are probed. */
static drmModeConnector *probe_if_requested(int card, uint32_t id,
					    const struct display_request *request)
{
	drmModeConnector *connector = drmModeGetConnectorCurrent(card, id);
	bool requested = connector && connector_is_requested(connector, request);

	drmModeFreeConnector(connector);
	connector = requested ? drmModeGetConnector(card, id) : NULL;
	if (connector)
		modes_rank(connector, connector_monitor_info(card, connector).native,
			   request->size);
	return connector;
}

drmModeConnector *card_find_screen(int card, const drmModeRes *outputs, uint32_t current,
				   const struct display_request *request)
{
	drmModeConnector *best = current ? probe_if_requested(card, current, request) : NULL;

	for (int i = 0; i < outputs->count_connectors && rank_connector(best) < RANK_SCREEN; i++) {
		if (outputs->connectors[i] == current)
			continue;

		drmModeConnector *other = probe_if_requested(card, outputs->connectors[i], request);
		bool better = rank_connector(other) > rank_connector(best);

		drmModeFreeConnector(better ? best : other);
		best = better ? other : best;
	}
	if (rank_connector(best) != RANK_NONE)
		return best;
	drmModeFreeConnector(best);
	return NULL;
}

/* The CRTC that already drives the connector is best, since the screen then need not blink. */
static int find_crtc(int card, const drmModeRes *outputs, const drmModeConnector *connector)
{
	uint32_t possible = drmModeConnectorGetPossibleCrtcs(card, connector);
	drmModeEncoder *encoder = drmModeGetEncoder(card, connector->encoder_id);
	int found = -1;

	for (int i = 0; i < outputs->count_crtcs; i++)
		if (possible >> i & 1 &&
		    (found < 0 || (encoder && encoder->crtc_id == outputs->crtcs[i])))
			found = i;
	drmModeFreeEncoder(encoder);
	return found;
}

static drmModePlane *find_primary_plane(int card, int crtc_index)
{
	drmModePlaneRes *planes = drmModeGetPlaneResources(card);
	drmModePlane *found = NULL;

	for (uint32_t i = 0; planes && i < planes->count_planes && !found; i++) {
		drmModePlane *plane = drmModeGetPlane(card, planes->planes[i]);

		if (plane && plane->possible_crtcs >> crtc_index & 1 &&
		    card_property(card, plane->plane_id, "type").value == DRM_PLANE_TYPE_PRIMARY)
			found = plane;
		else
			drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(planes);
	return found;
}

static bool take_format(const drmModePlane *plane, uint32_t fourcc, enum pixel_format format,
			struct route *route)
{
	for (uint32_t i = 0; i < plane->count_formats; i++) {
		if (plane->formats[i] == fourcc) {
			route->fourcc = fourcc;
			route->format = format;
			return true;
		}
	}
	return false;
}

/* A 16-bit panel also offers XRGB8888, but its driver truncates that, which causes banding. */
static bool is_16_bit_panel(int card, const drmModePlane *plane)
{
	uint64_t depth = 0;

	drmGetCap(card, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
	return depth == 16 && plane->count_formats <= 2;
}

static bool choose_format(const drmModePlane *plane, bool rgb565, struct route *route)
{
	return (rgb565 && take_format(plane, DRM_FORMAT_RGB565, FORMAT_RGB565, route)) ||
	       take_format(plane, DRM_FORMAT_XRGB8888, FORMAT_XRGB8888, route) ||
	       take_format(plane, DRM_FORMAT_XBGR8888, FORMAT_XBGR8888, route) ||
	       take_format(plane, DRM_FORMAT_RGB565, FORMAT_RGB565, route) ||
	       take_format(plane, DRM_FORMAT_BGR565, FORMAT_BGR565, route) ||
	       take_format(plane, DRM_FORMAT_RGB888, FORMAT_RGB888, route);
}

bool card_find_route(int card, const drmModeRes *outputs, const drmModeConnector *connector,
		     bool prefer_rgb565, struct route *route)
{
	int crtc_index = find_crtc(card, outputs, connector);

	if (crtc_index < 0)
		return false;

	drmModePlane *plane = find_primary_plane(card, crtc_index);

	*route = (struct route){
		.connector = connector->connector_id,
		.crtc = outputs->crtcs[crtc_index],
		.plane = plane ? plane->plane_id : 0,
		.fourcc = DRM_FORMAT_XRGB8888,
		.format = FORMAT_XRGB8888,
	};

	bool usable = !plane ||
		      choose_format(plane, prefer_rgb565 || is_16_bit_panel(card, plane), route);

	drmModeFreePlane(plane);
	return usable;
}
