/* Which of a screen's modes to try first. */
#pragma once

#include "base/geometry.h"

#include <xf86drmMode.h>

static inline struct size mode_size(const drmModeModeInfo *mode)
{
	return (struct size){mode->hdisplay, mode->vdisplay};
}

double mode_hertz(const drmModeModeInfo *mode);
bool mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b);

/* The mode that the screen prefers; NULL if it has not said, as when its EDID is unreadable. */
const drmModeModeInfo *modes_native(const drmModeConnector *connector);

/* Drops the modes that are too small or large to play on, and puts the best first: the `wished`
 * size if there is one, then the closest to native that is at most 1080p, at about 60 Hz. */
void modes_rank(drmModeConnector *connector, struct size wished);
