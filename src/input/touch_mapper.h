/* Merges the touches of all devices into contacts: calibrates, rotates and clamps them, assigns
 * ids, and drops the duplicates from a panel that reports each finger on two nodes. */
#pragma once

#include "input/calibration.h"
#include "input/contact.h"

/* One device. Its address identifies it, so it must end its touches before it is freed. */
struct touch_source {
	uint32_t model;                 /* as in its traits */
	struct calibration calibration; /* from udev, or CALIBRATION_NONE */
};

struct touch {
	enum contact_phase phase;
	int slot;               /* which of its source's fingers */
	struct unit_point spot; /* on the source's own axes; ignored when it ends */
	moment time;
};

struct touch_mapper_listener {
	void *data;
	void (*contact)(void *data, const struct contact *contact);
	void (*press)(void *data, enum press key);
};

/* `calibration`, unless NULL, is copied and takes the place of each source's own. */
struct touch_mapper *touch_mapper_create(const struct touch_mapper_listener *listener,
					 const struct calibration *calibration);
void touch_mapper_destroy(struct touch_mapper *mapper); /* accepts NULL */

/* As for touch_mapper_create. */
void touch_mapper_set_calibration(struct touch_mapper *mapper,
				  const struct calibration *calibration);

/* Touches are ignored until a screen has been set. */
void touch_mapper_set_screen(struct touch_mapper *mapper, const struct screen *screen);

void touch_mapper_touch(struct touch_mapper *mapper, const struct touch_source *source,
			const struct touch *touch);
void touch_mapper_press(struct touch_mapper *mapper, enum press key);
void touch_mapper_cancel_all(struct touch_mapper *mapper, moment now);
