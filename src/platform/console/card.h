/* Questions to a KMS card about its connectors, and how a picture can reach them. */
#pragma once

#include "platform/display.h"

#include <xf86drmMode.h>

struct connector_name {
	char text[32];
};

/* From a buffer to a screen. */
struct route {
	uint32_t connector, crtc;
	uint32_t plane; /* 0 if a legacy driver hides it */
	uint32_t fourcc;
	enum pixel_format format;
};

/* What a screen says about itself. */
struct monitor_info {
	bool described;     /* false while its EDID cannot be read */
	struct size native; /* 0 by 0 if unknown */
	struct size millimetres;
	struct screen_link link;
};

struct property {
	uint32_t id; /* 0 if the object has no such property */
	uint64_t value;
};

/* Takes a call to the kernel for each property that the object has. */
struct property card_property(int card, uint32_t object, const char *name);

/* NULL for a card that is gone or has no outputs, such as the Pi's v3d. */
drmModeRes *card_outputs(int card);

struct connector_name connector_name(const drmModeConnector *connector);
bool connector_is_wished(const drmModeConnector *connector, const struct display_request *request);
struct monitor_info connector_panel(int card, const drmModeConnector *connector);
enum rotation connector_orientation(int card, uint32_t connector);

/* Probes for the best connector with a screen, staying with `current` if that is as good as any.
 * Its modes are ranked, and there may be none. NULL if no screen is attached. */
drmModeConnector *card_find_screen(int card, const drmModeRes *outputs, uint32_t current,
				   const struct display_request *request);

bool card_find_route(int card, const drmModeRes *outputs, const drmModeConnector *connector,
		     bool wish_rgb565, struct route *route);
