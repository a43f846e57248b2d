/* How the kiosk stands at one moment. Its JSON is the Status of studio/pages/publish/publish.d.ts,
 * with two more members:
 *
 *   run    Differs at each start, as orders are numbered from 1 again
 *   order  The latest, or null: its `number`, and `stage` and `percent` or, once it is over,
 *          `verdict`, `problems`, `notes` and `more`
 */
#pragma once

#include "kiosk/frame_count.h"
#include "update/updater.h"

#include <stdio.h>

/* It shares nothing that changes with the loop. */
struct kiosk_status {
	int64_t started;
	uint32_t run;
	enum kiosk_showing showing;
	struct screen screen;
	bool is_in_use, is_waiting, is_in_place, can_play, is_forward;
	struct frame_count frames;
	char *folder, *title;
	char *previous; /* or NULL */
	int activity_count, problem_count;
	struct order_progress order;
};

/* For the loop: fills in what the kiosk and the updater know, and touches no disk. */
void kiosk_status_gather(struct kiosk_status *status, const struct kiosk *kiosk,
			 const struct updater *updater);
void kiosk_status_finish(struct kiosk_status *status);

/* These write members, with no braces around them. */
void kiosk_status_write(FILE *out, const struct kiosk_status *status);
void kiosk_showing_write(FILE *out, enum kiosk_showing showing);
