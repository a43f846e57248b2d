#include "platform/console/modes.h"

#include "base/memory.h"
#include "platform/console/figures.h"

#include <math.h>
#include <stdlib.h>

enum { FULL_HD = 1920 * 1080 };

struct aims {
	struct size wished, native;
};

/* Compared in order; more is better. */
struct merits {
	int of[9];
};

double mode_hertz(const drmModeModeInfo *mode)
{
	double fields = mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1;

	return mode->clock * 1e3 * fields / fmax((double)mode->htotal * mode->vtotal, 1);
}

bool mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
	return size_equal(mode_size(a), mode_size(b)) && a->clock == b->clock &&
	       a->htotal == b->htotal && a->vtotal == b->vtotal && a->flags == b->flags;
}

const drmModeModeInfo *modes_native(const drmModeConnector *connector)
{
	for (int i = 0; i < connector->count_modes; i++)
		if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
			return &connector->modes[i];
	return NULL;
}

static bool same_shape(struct size a, struct size b)
{
	int across = a.width * b.height;

	return abs(across - b.width * a.height) <= across / 50;
}

static struct merits merits_of(const drmModeModeInfo *mode, const struct aims *aims)
{
	struct size size = mode_size(mode);
	int area = size.width * size.height;
	int hertz = (int)lround(mode_hertz(mode));

	return (struct merits){{
		size_equal(size, aims->wished),
		!(mode->flags & DRM_MODE_FLAG_INTERLACE),
		area <= FULL_HD,
		hertz >= 48,
		size_equal(size, aims->native),
		same_shape(size, aims->native),
		area <= FULL_HD ? area : -area,
		-abs(hertz - 60),
		(mode->type & DRM_MODE_TYPE_PREFERRED) != 0,
	}};
}

static int better_first(const void *a, const void *b, void *aims)
{
	struct merits first = merits_of(a, aims);
	struct merits second = merits_of(b, aims);

	for (int i = 0; i < COUNT_OF(first.of); i++)
		if (first.of[i] != second.of[i])
			return first.of[i] > second.of[i] ? -1 : 1;
	return 0;
}

void modes_rank(drmModeConnector *connector, struct size wished)
{
	int kept = 0;

	for (int i = 0; i < connector->count_modes; i++)
		if (size_is_playable(mode_size(&connector->modes[i])))
			connector->modes[kept++] = connector->modes[i];
	connector->count_modes = kept;

	const drmModeModeInfo *native = modes_native(connector);
	struct aims aims = {wished, native ? mode_size(native) : (struct size){0, 0}};

	if (kept)
		qsort_r(connector->modes, kept, sizeof *connector->modes, better_first, &aims);
}
