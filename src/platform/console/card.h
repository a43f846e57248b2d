/* Queries a KMS card: its connectors, their monitors, and the CRTC and plane to drive one with. */
#pragma once

#include "platform/display.h"

#include <xf86drmMode.h>

struct connector_name {
	char text[32];
};

/* The KMS objects and the pixel format that take a framebuffer to a connector. */
struct route {
	uint32_t connector, crtc;
	uint32_t plane; /* 0 if a legacy driver hides it */
	uint32_t fourcc;
	enum pixel_format format;
};

/* What the EDID and the driver report about the screen on a connector. */
struct monitor_info {
	bool identified;    /* false while its EDID cannot be read */
	struct size native; /* 0 by 0 if unknown */
	struct size millimetres;
	struct screen_link link;
};

struct property {
	uint32_t id; /* 0 if the object has no such property */
	uint64_t value;
};

/* Slow: it makes an ioctl for each of the object's properties until the name matches. */
struct property card_property(int card, uint32_t object, const char *name);

/* NULL for a card that is gone or has no outputs, such as the Pi's v3d. */
drmModeRes *card_outputs(int card);

struct connector_name connector_name(const drmModeConnector *connector);
bool connector_is_requested(const drmModeConnector *connector,
			    const struct display_request *request);
struct monitor_info connector_monitor_info(int card, const drmModeConnector *connector);
enum rotation connector_orientation(int card, uint32_t connector);

/* Probes for the best connector that has a screen, keeping `current` if no other is better. Its
 * modes are sorted by modes_rank, and there may be none. NULL if no screen is attached. */
drmModeConnector *card_find_screen(int card, const drmModeRes *outputs, uint32_t current,
				   const struct display_request *request);

bool card_find_route(int card, const drmModeRes *outputs, const drmModeConnector *connector,
		     bool prefer_rgb565, struct route *route);
