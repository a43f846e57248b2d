/* Decodes one device's evdev events, live or recorded, into touches and presses. It keeps the state
 * of every slot, since the kernel sends only what has changed. */
#pragma once

#include "input/touch_mapper.h"
#include "input/traits.h"

enum { DECODER_SLOTS = 256 };

/* Copies `traits`. `calibration` is udev's, or NULL. The touch mapper must outlive the decoder. */
struct event_decoder *event_decoder_create(const struct traits *traits,
					   const struct calibration *calibration,
					   struct touch_mapper *mapper);

/* Cancels the touches that are down. Accepts NULL. */
void event_decoder_destroy(struct event_decoder *decoder, moment now);

/* Sets an axis's value from before the first event. `slot` matters only for multi-touch axes. */
void event_decoder_preset(struct event_decoder *decoder, int slot, int code, int value);

/* The event's own time is not read. Returns true for Ctrl+C.
 * A SYN_DROPPED here means that the state is lost for good: every touch is cancelled. */
bool event_decoder_feed(struct event_decoder *decoder, const struct input_event *event,
			moment time);

/* For the events that libevdev synthesises after a SYN_DROPPED. Their real time and order are
 * unknown, so a release becomes a cancel, and a key causes no press. */
void event_decoder_resync(struct event_decoder *decoder, const struct input_event *event,
			  moment time);
