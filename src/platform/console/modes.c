#include "platform/console/modes.h"

#include "base/memory.h"
#include "platform/console/screen_metrics.h"

#include <math.h>
#include <stdlib.h>

enum { FULL_HD = 1920 * 1080, HUGE_AREA = 2560 * 1600 };

/* Aspect errors are rounded to this step. At half of it, a circle starts to look squashed. */
#define ASPECT_STEP 0.04

struct wanted_sizes {
	struct size requested, native, aspect;
};

/* Criteria are compared in order, and the higher value wins. */
struct mode_score {
	int criteria[13];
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

const drmModeModeInfo *modes_preferred(const drmModeConnector *connector)
{
	for (int i = 0; i < connector->count_modes; i++)
		if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
			return &connector->modes[i];
	return NULL;
}

static int area_of(struct size size)
{
	return size.width * size.height;
}

/* A Pi's firmware may add its own video=, which only repeats a 4K television's preferred mode. That
 * is not the user's choice, so it does not count. */
static bool is_chosen_by_kernel_option(const drmModeModeInfo *mode,
				       const struct wanted_sizes *wanted)
{
	return mode->type & DRM_MODE_TYPE_USERDEF &&
	       !(size_equal(mode_size(mode), wanted->native) &&
		 area_of(wanted->native) > HUGE_AREA);
}

static int distortion(struct size size, struct size aspect)
{
	return area_of(aspect) ? (int)lround(aspect_difference(size, aspect) / ASPECT_STEP) : 0;
}

static struct mode_score score_mode(const drmModeModeInfo *mode, const struct wanted_sizes *wanted)
{
	struct size size = mode_size(mode);
	int area = area_of(size);
	int native_area = area_of(wanted->native);
	int hertz = (int)lround(mode_hertz(mode));
	/* 720p just passes on a screen of 1080p or more. */
	bool tiny = area < int_min(native_area, FULL_HD) * 2 / 5;

	return (struct mode_score){.criteria = {
					   size_equal(size, wanted->requested),
					   is_chosen_by_kernel_option(mode, wanted),
					   !(mode->flags & DRM_MODE_FLAG_INTERLACE),
					   !tiny,
					   area <= HUGE_AREA,
					   hertz >= 48,
					   -distortion(size, wanted->aspect),
					   area <= FULL_HD,
					   size_equal(size, wanted->native),
					   area <= native_area,
					   area <= FULL_HD ? area : -area,
					   -abs(hertz - 60),
					   (mode->type & DRM_MODE_TYPE_PREFERRED) != 0,
				   }};
}

static int better_first(const void *a, const void *b, void *wanted)
{
	struct mode_score first = score_mode(a, wanted);
	struct mode_score second = score_mode(b, wanted);

	for (int i = 0; i < COUNT_OF(first.criteria); i++)
		if (first.criteria[i] != second.criteria[i])
			return first.criteria[i] > second.criteria[i] ? -1 : 1;
	return 0;
}

void modes_rank(drmModeConnector *connector, struct size native, struct size requested)
{
	int kept = 0;

	for (int i = 0; i < connector->count_modes; i++)
		if (size_is_supported(mode_size(&connector->modes[i])))
			connector->modes[kept++] = connector->modes[i];
	connector->count_modes = kept;

	struct size millimetres = {connector->mmWidth, connector->mmHeight};
	struct wanted_sizes wanted = {.requested = requested,
				      .native = native,
				      .aspect = area_of(native) ? native : millimetres};

	if (kept)
		qsort_r(connector->modes, kept, sizeof *connector->modes, better_first, &wanted);
}
