/* Ranks a connector's modes in the order in which to try them. */
#pragma once

#include "base/geometry.h"

#include <xf86drmMode.h>

static inline struct size mode_size(const drmModeModeInfo *mode)
{
	return (struct size){mode->hdisplay, mode->vdisplay};
}

double mode_hertz(const drmModeModeInfo *mode);
bool mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b);

/* NULL if the screen names no preferred mode, or if the driver cannot show it. */
const drmModeModeInfo *modes_preferred(const drmModeConnector *connector);

/* Drops the modes of unsupported size, and sorts the rest best first: the `requested` size, then
 * the kernel's video= mode, then one with the panel's aspect ratio that is neither tiny nor, if
 * possible, over 1080p. Either size may be 0 by 0. */
void modes_rank(drmModeConnector *connector, struct size native, struct size requested);
