#include "input/touch_mapper.h"

#include "base/memory.h"

#include <stdlib.h>

enum { DUPLICATE_MS = 100, DUPLICATE_PERCENT = 3, TRACKS = MAX_CONTACTS + 16 };

struct tracked_touch {
	const struct touch_source *source; /* only compared */
	uint32_t model;
	int slot;
	struct point landed_at, at;
	moment landed, ended; /* `ended` is NEVER while it is down */
	bool has_duplicate;
};

struct touch_mapper {
	struct touch_mapper_listener listener;
	struct calibration calibration;
	bool calibrated;
	struct screen screen;
	/* Contacts that are down, each at its id; then the latest to end, to catch late
	 * duplicates. */
	struct tracked_touch tracks[TRACKS];
	int next_ended;
};

struct touch_mapper *touch_mapper_create(const struct touch_mapper_listener *listener,
					 const struct calibration *calibration)
{
	struct touch_mapper *mapper = memory_create(1, sizeof *mapper);

	mapper->listener = *listener;
	touch_mapper_set_calibration(mapper, calibration);
	return mapper;
}

void touch_mapper_set_calibration(struct touch_mapper *mapper,
				  const struct calibration *calibration)
{
	mapper->calibrated = calibration != NULL;
	if (calibration)
		mapper->calibration = *calibration;
}

void touch_mapper_destroy(struct touch_mapper *mapper)
{
	free(mapper);
}

void touch_mapper_set_screen(struct touch_mapper *mapper, const struct screen *screen)
{
	mapper->screen = *screen;
}

static struct point locate(const struct touch_mapper *mapper, const struct touch_source *source,
			   struct unit_point spot)
{
	/* Guides to rotating a desktop put the same rotation in udev's matrix. Touch is already
	 * rotated with the picture here, so such a matrix is skipped. */
	if (mapper->calibrated)
		spot = calibration_apply(&mapper->calibration, spot);
	else if (!calibration_is_rotation(&source->calibration, mapper->screen.rotation))
		spot = calibration_apply(&source->calibration, spot);
	return unit_point_to_screen(spot, &mapper->screen);
}

static void emit(struct touch_mapper *mapper, struct tracked_touch *track, enum contact_phase phase,
		 moment time)
{
	const struct contact contact = {.phase = phase,
					.id = (int)(track - mapper->tracks),
					.at = point_clamp(track->at, mapper->screen.size),
					.time = time};

	if (phase == CONTACT_UP || phase == CONTACT_CANCEL) {
		track->ended = time;
		mapper->tracks[MAX_CONTACTS + mapper->next_ended] = *track;
		mapper->next_ended = (mapper->next_ended + 1) % (TRACKS - MAX_CONTACTS);
		*track = (struct tracked_touch){0};
	}
	mapper->listener.contact(mapper->listener.data, &contact);
}

/* Whether `second` is the same finger as `first`, reported on another node. Nodes are read in turn,
 * so either may be seen first, even a whole tap ahead. */
static bool is_duplicate(const struct touch_mapper *mapper, const struct tracked_touch *first,
			 const struct tracked_touch *second)
{
	if (!first->source || first->source == second->source || first->has_duplicate ||
	    second->landed - millis(DUPLICATE_MS) > first->ended ||
	    second->landed + millis(DUPLICATE_MS) < first->landed)
		return false;

	struct size size = mapper->screen.size;
	int64_t radius = int_max(size.width, size.height) * DUPLICATE_PERCENT / 100;
	bool together = llabs(second->landed - first->landed) <= millis(DUPLICATE_MS);
	bool same_panel = first->model && first->model == second->model;

	if (together &&
	    (same_panel || point_distance_squared(first->landed_at, second->at) <= radius * radius))
		return true;
	/* Some controllers click only once the finger has lifted. */
	return same_panel && point_distance_squared(first->at, second->at) <= radius * radius;
}

/* The slot's own number if that is free, so that one panel's ids are its slots. */
static struct tracked_touch *free_track(struct touch_mapper *mapper, int slot)
{
	for (int i = 0; i < MAX_CONTACTS; i++) {
		struct tracked_touch *track = &mapper->tracks[(slot + i) % MAX_CONTACTS];

		if (track->ended != NEVER)
			return track;
	}
	return NULL;
}

static void begin_touch(struct touch_mapper *mapper, const struct touch_source *source,
			const struct touch *touch)
{
	struct point at = locate(mapper, source, touch->spot);
	const struct tracked_touch landing = {.source = source,
					      .model = source->model,
					      .slot = touch->slot,
					      .landed_at = at,
					      .at = at,
					      .landed = touch->time,
					      .ended = NEVER};

	for (int i = 0; i < TRACKS; i++) {
		if (is_duplicate(mapper, &mapper->tracks[i], &landing)) {
			mapper->tracks[i].has_duplicate = true;
			return;
		}
	}

	struct tracked_touch *track = free_track(mapper, touch->slot);

	if (track) {
		*track = landing;
		emit(mapper, track, CONTACT_DOWN, touch->time);
	}
}

static struct tracked_touch *find_track(struct touch_mapper *mapper,
					const struct touch_source *source, int slot)
{
	for (struct tracked_touch *track = mapper->tracks; track < mapper->tracks + MAX_CONTACTS;
	     track++)
		if (track->ended == NEVER && track->source == source && track->slot == slot)
			return track;
	return NULL;
}

void touch_mapper_touch(struct touch_mapper *mapper, const struct touch_source *source,
			const struct touch *touch)
{
	struct tracked_touch *track = find_track(mapper, source, touch->slot);

	if (touch->phase == CONTACT_DOWN) {
		if (!track && mapper->screen.size.width)
			begin_touch(mapper, source, touch);
		return;
	}
	if (!track)
		return;
	if (touch->phase == CONTACT_MOVE) {
		struct point at = locate(mapper, source, touch->spot);

		if (point_equal(at, track->at))
			return;
		track->at = at;
	}
	emit(mapper, track, touch->phase, touch->time);
}

void touch_mapper_press(struct touch_mapper *mapper, enum press key)
{
	mapper->listener.press(mapper->listener.data, key);
}

void touch_mapper_cancel_all(struct touch_mapper *mapper, moment now)
{
	for (int i = 0; i < MAX_CONTACTS; i++)
		if (mapper->tracks[i].ended == NEVER)
			emit(mapper, &mapper->tracks[i], CONTACT_CANCEL, now);
}
