/* One device's raw events as touches and presses, whether they are live or recorded. It keeps the
 * state of every slot, since the kernel sends only what has changed. */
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

/* Says where an axis stood before the first event. `slot` counts only for multi-touch axes. */
void event_decoder_preset(struct event_decoder *decoder, int slot, int code, int value);

/* The event's own time is not read. Returns true for Ctrl+C.
 * A SYN_DROPPED here means that the state is lost for good: every touch is cancelled. */
bool event_decoder_feed(struct event_decoder *decoder, const struct input_event *event,
			moment time);

/* For the events that libevdev makes up after a SYN_DROPPED. Nobody saw those happen, so a release
 * is a cancel, and a key presses nothing. */
void event_decoder_catch_up(struct event_decoder *decoder, const struct input_event *event,
			    moment time);
