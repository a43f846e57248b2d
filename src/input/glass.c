#include "input/glass.h"

#include "base/memory.h"

#include <stdlib.h>

enum { ECHO_MS = 100, ECHO_PERCENT = 3, TRACKS = MAX_CONTACTS + 16 };

struct track {
	const struct touch_source *source; /* only compared */
	uint32_t model;
	int slot;
	struct point landed_at, at;
	moment landed, ended; /* NEVER while it is down */
	bool echoed;
};

struct glass {
	struct glass_listener listener;
	struct calibration calibration;
	bool calibrated;
	struct screen screen;
	/* Contacts that are down, each at its id; then the latest to end, to catch late echoes. */
	struct track tracks[TRACKS];
	int next_ended;
};

struct glass *glass_create(const struct glass_listener *listener,
			   const struct calibration *calibration)
{
	struct glass *glass = memory_create(1, sizeof *glass);

	glass->listener = *listener;
	glass->calibrated = calibration != NULL;
	if (calibration)
		glass->calibration = *calibration;
	return glass;
}

void glass_destroy(struct glass *glass)
{
	free(glass);
}

void glass_set_screen(struct glass *glass, const struct screen *screen)
{
	glass->screen = *screen;
}

static struct point locate(const struct glass *glass, const struct touch_source *source,
			   struct spot spot)
{
	/* Guides to turning a desktop put that same turn in udev's matrix. We turn touch with the
	 * picture already, so it would be done twice. */
	if (glass->calibrated)
		spot = calibration_apply(&glass->calibration, spot);
	else if (!calibration_is_turn(&source->calibration, glass->screen.rotation))
		spot = calibration_apply(&source->calibration, spot);
	return spot_to_screen(spot, &glass->screen);
}

static void announce(struct glass *glass, struct track *track, enum contact_phase phase,
		     moment time)
{
	const struct contact contact = {phase, (int)(track - glass->tracks),
					point_clamp(track->at, glass->screen.size), time};

	if (phase == CONTACT_UP || phase == CONTACT_CANCEL) {
		track->ended = time;
		glass->tracks[MAX_CONTACTS + glass->next_ended] = *track;
		glass->next_ended = (glass->next_ended + 1) % (TRACKS - MAX_CONTACTS);
		*track = (struct track){0};
	}
	glass->listener.contact(glass->listener.data, &contact);
}

/* Nodes are read one after the other, so either may come first, even with its whole tap. */
static bool is_echo(const struct glass *glass, const struct track *first, const struct track *echo)
{
	if (!first->source || first->source == echo->source || first->echoed ||
	    echo->landed - millis(ECHO_MS) > first->ended ||
	    echo->landed + millis(ECHO_MS) < first->landed)
		return false;

	struct size size = glass->screen.size;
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
static struct track *free_track(struct glass *glass, int slot)
{
	for (int i = 0; i < MAX_CONTACTS; i++) {
		struct track *track = &glass->tracks[(slot + i) % MAX_CONTACTS];

		if (track->ended != NEVER)
			return track;
	}
	return NULL;
}

static void land(struct glass *glass, const struct touch_source *source, const struct touch *touch)
{
	struct point at = locate(glass, source, touch->spot);
	const struct track landing = {source, source->model, touch->slot, at,
				      at,     touch->time,   NEVER};

	for (int i = 0; i < TRACKS; i++) {
		if (is_echo(glass, &glass->tracks[i], &landing)) {
			glass->tracks[i].echoed = true;
			return;
		}
	}

	struct track *track = free_track(glass, touch->slot);

	if (track) {
		*track = landing;
		announce(glass, track, CONTACT_DOWN, touch->time);
	}
}

static struct track *find_track(struct glass *glass, const struct touch_source *source, int slot)
{
	for (struct track *track = glass->tracks; track < glass->tracks + MAX_CONTACTS; track++)
		if (track->ended == NEVER && track->source == source && track->slot == slot)
			return track;
	return NULL;
}

void glass_touch(struct glass *glass, const struct touch_source *source, const struct touch *touch)
{
	struct track *track = find_track(glass, source, touch->slot);

	if (touch->phase == CONTACT_DOWN) {
		if (!track && glass->screen.size.width)
			land(glass, source, touch);
		return;
	}
	if (!track)
		return;
	if (touch->phase == CONTACT_MOVE) {
		struct point at = locate(glass, source, touch->spot);

		if (point_equal(at, track->at))
			return;
		track->at = at;
	}
	announce(glass, track, touch->phase, touch->time);
}

void glass_press(struct glass *glass, enum press key)
{
	glass->listener.press(glass->listener.data, key);
}

void glass_cancel_all(struct glass *glass, moment now)
{
	for (int i = 0; i < MAX_CONTACTS; i++)
		if (glass->tracks[i].ended == NEVER)
			announce(glass, &glass->tracks[i], CONTACT_CANCEL, now);
}
