#include "input/event_decoder.h"

#include "base/memory.h"
#include "input/anonymous.h"
#include "input/keys.h"

#include <stdlib.h>

enum { NO_FINGER = -1 };

struct slot {
	struct point at;
	int id; /* the tracking id, or NO_FINGER */
	bool hovering, palm;
	int reported_id; /* the id at the last report, if it was touching then */
};

/* The one finger, pen or mouse of a device without multi-touch. */
struct pointer {
	struct point main, spare; /* ABS_X and ABS_Y; ABS_Z and ABS_RX */
	bool main_moved, spare_moved;
	bool pressed;
};

struct event_decoder {
	struct traits traits;
	enum protocol protocol;
	struct touch_mapper *mapper;
	struct touch_source source;
	struct anonymous *anonymous;
	struct keys keys;
	struct pointer pointer;
	struct slot slots[DECODER_SLOTS];
	int slot;       /* the one that events are about; may be out of range */
	int slots_used; /* none from here on has had a finger */
	bool seen_multi_touch;
	bool skipping; /* until the SYN_REPORT that follows a SYN_DROPPED */
};

struct event_decoder *event_decoder_create(const struct traits *traits,
					   const struct calibration *calibration,
					   struct touch_mapper *mapper)
{
	struct event_decoder *decoder = memory_create(1, sizeof *decoder);

	decoder->traits = *traits;
	decoder->protocol = traits_protocol(traits);
	decoder->mapper = mapper;
	decoder->source.model = traits->model;
	decoder->source.calibration = calibration ? *calibration : CALIBRATION_NONE;
	decoder->slots_used = 1;
	for (int i = 0; i < DECODER_SLOTS; i++)
		decoder->slots[i] = (struct slot){.id = NO_FINGER, .reported_id = NO_FINGER};
	if (decoder->protocol == PROTOCOL_ANONYMOUS)
		decoder->anonymous = anonymous_create(traits);
	return decoder;
}

static double normalise(struct axis axis, int value)
{
	return ((double)value - axis.minimum) / ((double)axis.maximum - axis.minimum + 1);
}

/* When a controller is both a mouse and a panel on one node, the kernel gives the second of them
 * the next free codes, ABS_Z and ABS_RX. Only the events show which pair is in use. */
static bool uses_spare_axes(const struct event_decoder *decoder)
{
	return decoder->pointer.spare_moved && !decoder->pointer.main_moved &&
	       traits_has_axes(&decoder->traits, ABS_Z, ABS_RX);
}

/* Some panels declare multi-touch axes but only ever send ABS_X and ABS_Y. A real multi-touch panel
 * sends both kinds in one report, so after the first multi-touch event only those count. */
static bool is_pointer(const struct event_decoder *decoder)
{
	if (decoder->protocol == PROTOCOL_SINGLE || decoder->protocol == PROTOCOL_NONE)
		return decoder->protocol == PROTOCOL_SINGLE;
	return !decoder->seen_multi_touch && decoder->pointer.main_moved &&
	       traits_has_axes(&decoder->traits, ABS_X, ABS_Y);
}

static void emit(struct event_decoder *decoder, enum contact_phase phase, int slot, moment time)
{
	const struct axis *axes = &decoder->traits.axes[ABS_MT_POSITION_X];
	struct point at = decoder->slots[slot].at;

	if (is_pointer(decoder)) {
		bool spare = uses_spare_axes(decoder);

		axes = &decoder->traits.axes[spare ? ABS_Z : ABS_X];
		at = spare ? decoder->pointer.spare : decoder->pointer.main;
	}

	struct unit_point spot = {normalise(axes[0], at.x), normalise(axes[1], at.y)};

	touch_mapper_touch(
		decoder->mapper, &decoder->source,
		&(struct touch){.phase = phase, .slot = slot, .spot = spot, .time = time});
}

static void report_slot(struct event_decoder *decoder, int index, enum contact_phase ending,
			moment time)
{
	struct slot *slot = &decoder->slots[index];
	int before = slot->reported_id;
	int now = slot->hovering ? NO_FINGER : slot->id;

	slot->reported_id = now;
	if (before != NO_FINGER && before != now)
		emit(decoder, ending, index, time);
	if (now == NO_FINGER)
		return;
	if (before != now)
		emit(decoder, CONTACT_DOWN, index, time);
	emit(decoder, slot->palm ? CONTACT_CANCEL : CONTACT_MOVE, index, time);
}

static bool pointer_is_down(const struct event_decoder *decoder)
{
	const uint8_t *has = decoder->traits.keys;
	const uint8_t *held = decoder->keys.held;

	if (!bit_is_set(has, BTN_TOUCH) && !bit_is_set(has, BTN_LEFT))
		return decoder->pointer.pressed;
	return bit_is_set(held, BTN_TOUCH) || bit_is_set(held, BTN_LEFT);
}

static void report(struct event_decoder *decoder, enum contact_phase ending, moment time)
{
	if (is_pointer(decoder))
		decoder->slots[0].id = pointer_is_down(decoder) ? 0 : NO_FINGER;
	for (int i = 0; i < decoder->slots_used; i++)
		report_slot(decoder, i, ending, time);
}

static void read_slot_axis(struct event_decoder *decoder, int index, int code, int value)
{
	if (code == ABS_MT_SLOT)
		decoder->slot = value;
	if (index < 0 || index >= DECODER_SLOTS)
		return;

	struct slot *slot = &decoder->slots[index];

	if (code == ABS_MT_TRACKING_ID) {
		slot->id = int_max(value, NO_FINGER);
		decoder->slots_used = int_max(decoder->slots_used, index + 1);
	} else if (code == ABS_MT_POSITION_X) {
		slot->at.x = value;
	} else if (code == ABS_MT_POSITION_Y) {
		slot->at.y = value;
	} else if (code == ABS_MT_DISTANCE) {
		slot->hovering = value > 0;
	} else if (code == ABS_MT_TOOL_TYPE) {
		slot->palm = value == MT_TOOL_PALM;
	}
}

static void place_pointer(struct pointer *pointer, int code, int value)
{
	int *const places[] = {[ABS_X] = &pointer->main.x,
			       [ABS_Y] = &pointer->main.y,
			       [ABS_Z] = &pointer->spare.x,
			       [ABS_RX] = &pointer->spare.y};

	if (code < COUNT_OF(places))
		*places[code] = value;
}

static void read_pointer_axis(struct event_decoder *decoder, int code, int value)
{
	struct pointer *pointer = &decoder->pointer;

	place_pointer(pointer, code, value);
	pointer->main_moved |= code == ABS_X || code == ABS_Y;
	pointer->spare_moved |= code == ABS_Z || code == ABS_RX;
	if (code == ABS_PRESSURE)
		pointer->pressed = value > int_max(decoder->traits.axes[code].minimum, 0);
}

void event_decoder_preset(struct event_decoder *decoder, int slot, int code, int value)
{
	place_pointer(&decoder->pointer, code, value);
	/* Ignore a contact that was down before the device was opened, such as a drop of water. */
	if (decoder->protocol == PROTOCOL_SLOTS && code != ABS_MT_TRACKING_ID)
		read_slot_axis(decoder, slot, code, value);
}

static void read_axis(struct event_decoder *decoder, int code, int value, moment time)
{
	if (code < ABS_MT_SLOT || decoder->protocol == PROTOCOL_SINGLE) {
		read_pointer_axis(decoder, code, value);
		return;
	}
	if (!decoder->seen_multi_touch) {
		decoder->seen_multi_touch = true;
		decoder->slots[0].id = NO_FINGER;
		report_slot(decoder, 0, CONTACT_CANCEL, time);
	}
	if (decoder->protocol == PROTOCOL_SLOTS)
		read_slot_axis(decoder, decoder->slot, code, value);
}

static void read_touch(struct event_decoder *decoder, const struct input_event *event,
		       enum contact_phase ending, moment time)
{
	struct input_event slotted;

	if (event->type == EV_ABS)
		read_axis(decoder, event->code, event->value, time);
	if (decoder->anonymous) {
		anonymous_put(decoder->anonymous, event);
		while (anonymous_get(decoder->anonymous, &slotted))
			if (slotted.type == EV_ABS)
				read_slot_axis(decoder, decoder->slot, slotted.code, slotted.value);
	}
	if (event->type == EV_SYN && event->code == SYN_REPORT)
		report(decoder, ending, time);
}

static void cancel_all(struct event_decoder *decoder, moment time)
{
	decoder->keys = (struct keys){0};
	decoder->pointer.pressed = false;
	for (int i = 0; i < decoder->slots_used; i++)
		decoder->slots[i].id = NO_FINGER;
	report(decoder, CONTACT_CANCEL, time);
}

static void handle_dropped(struct event_decoder *decoder, moment time)
{
	cancel_all(decoder, time);
	decoder->skipping = true;
	if (decoder->anonymous) {
		/* mtdev would not announce again the fingers that it knows. */
		anonymous_destroy(decoder->anonymous);
		decoder->anonymous = anonymous_create(&decoder->traits);
		decoder->slot = 0;
		for (int i = 0; i < decoder->slots_used; i++)
			decoder->slots[i].at = (struct point){0, 0};
	}
}

bool event_decoder_feed(struct event_decoder *decoder, const struct input_event *event, moment time)
{
	enum press key;

	if (event->type == EV_SYN && event->code == SYN_DROPPED) {
		handle_dropped(decoder, time);
	} else if (!decoder->skipping) {
		if (keys_follow(&decoder->keys, &decoder->traits, event, &key))
			touch_mapper_press(decoder->mapper, key);
		read_touch(decoder, event, CONTACT_UP, time);
	} else if (event->type == EV_SYN && event->code == SYN_REPORT) {
		decoder->skipping = false;
	} else if (event->type == EV_ABS && event->code == ABS_MT_SLOT) {
		event_decoder_preset(decoder, 0, ABS_MT_SLOT, event->value);
	}
	return keys_interrupt(&decoder->keys, event);
}

void event_decoder_resync(struct event_decoder *decoder, const struct input_event *event,
			  moment time)
{
	enum press ignored;

	keys_follow(&decoder->keys, &decoder->traits, event, &ignored);
	read_touch(decoder, event, CONTACT_CANCEL, time);
}

void event_decoder_destroy(struct event_decoder *decoder, moment now)
{
	if (!decoder)
		return;
	cancel_all(decoder, now);
	anonymous_destroy(decoder->anonymous);
	free(decoder);
}
