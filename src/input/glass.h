/* Where the touches of all devices meet and become contacts: calibrated, turned, clamped, given
 * ids, and counted once where a panel reports each finger on two nodes. */
#pragma once

#include "input/calibration.h"
#include "input/contact.h"

/* One device. It is known by its address, so it must end its touches before it goes. */
struct touch_source {
	uint32_t model;                 /* as in its traits */
	struct calibration calibration; /* from udev, or CALIBRATION_NONE */
};

struct touch {
	enum contact_phase phase;
	int slot;         /* which of its source's fingers */
	struct spot spot; /* on the source's own axes; ignored when it ends */
	moment time;
};

struct glass_listener {
	void *data;
	void (*contact)(void *data, const struct contact *contact);
	void (*press)(void *data, enum press key);
};

/* `calibration`, unless NULL, is copied and takes the place of each source's own. */
struct glass *glass_create(const struct glass_listener *listener,
			   const struct calibration *calibration);
void glass_destroy(struct glass *glass); /* accepts NULL */

/* Nothing lands before the first screen. */
void glass_set_screen(struct glass *glass, const struct screen *screen);

void glass_touch(struct glass *glass, const struct touch_source *source, const struct touch *touch);
void glass_press(struct glass *glass, enum press key);
void glass_cancel_all(struct glass *glass, moment now);
