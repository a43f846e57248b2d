#include "input/touch_mapper.h"

#include "base/memory.h"

#include <stdlib.h>

enum { ECHO_MS = 100, ECHO_PERCENT = 3, TRACKS = MAX_CONTACTS + 16 };

struct tracked_touch {
	const struct touch_source *source; /* only compared */
	uint32_t model;
	int slot;
	struct point landed_at, at;
	moment landed, ended; /* NEVER while it is down */
	bool echoed;
};

struct touch_mapper {
	struct touch_mapper_listener listener;
	struct calibration calibration;
	bool calibrated;
	struct screen screen;
	/* Contacts that are down, each at its id; then the latest to end, to catch late echoes. */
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
	/* Guides to turning a desktop put that same turn in udev's matrix. We turn touch with the
	 * picture already, so it would be done twice. */
	if (mapper->calibrated)
		spot = calibration_apply(&mapper->calibration, spot);
	else if (!calibration_is_turn(&source->calibration, mapper->screen.rotation))
		spot = calibration_apply(&source->calibration, spot);
	return spot_to_screen(spot, &mapper->screen);
}

static void announce(struct touch_mapper *mapper, struct tracked_touch *track,
		     enum contact_phase phase, moment time)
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

/* Nodes are read one after the other, so either may come first, even with its whole tap. */
static bool is_echo(const struct touch_mapper *mapper, const struct tracked_touch *first,
		    const struct tracked_touch *echo)
{
	if (!first->source || first->source == echo->source || first->echoed ||
	    echo->landed - millis(ECHO_MS) > first->ended ||
	    echo->landed + millis(ECHO_MS) < first->landed)
		return false;

	struct size size = mapper->screen.size;
	int64_t reach = int_max(size.width, size.height) * ECHO_PERCENT / 100;
	bool together = llabs(echo->landed - first->landed) <= millis(ECHO_MS);
	bool same_panel = first->model && first->model == echo->model;

	if (together &&
	    (same_panel || point_distance_squared(first->landed_at, echo->at) <= reach * reach))
		return true;
	/* Some controllers click only once the finger has lifted. */
	return same_panel && point_distance_squared(first->at, echo->at) <= reach * reach;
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

static void land(struct touch_mapper *mapper, const struct touch_source *source,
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
		if (is_echo(mapper, &mapper->tracks[i], &landing)) {
			mapper->tracks[i].echoed = true;
			return;
		}
	}

	struct tracked_touch *track = free_track(mapper, touch->slot);

	if (track) {
		*track = landing;
		announce(mapper, track, CONTACT_DOWN, touch->time);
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
			land(mapper, source, touch);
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
	announce(mapper, track, touch->phase, touch->time);
}

void touch_mapper_press(struct touch_mapper *mapper, enum press key)
{
	mapper->listener.press(mapper->listener.data, key);
}

void touch_mapper_cancel_all(struct touch_mapper *mapper, moment now)
{
	for (int i = 0; i < MAX_CONTACTS; i++)
		if (mapper->tracks[i].ended == NEVER)
			announce(mapper, &mapper->tracks[i], CONTACT_CANCEL, now);
}
