/* How the kiosk stands at one moment. As JSON:
 *
 *	version, started	`started` is in seconds since 1970
 *	run			differs at each start, as orders are numbered from 1 again
 *	showing			"exhibit", "staff-screen", "closed" or "no-screen"
 *	width, height, diagonal, table, inUse, frames, missedFrames
 *	exhibit			{folder, title, activities, problems, canPlay}; of the latest
 *update, even if `waiting` says that a visitor has yet to finish a game inPlace
 *it is played where it lies, and cannot be replaced previous		{folder, isForward}, or null
 *	order			{number, stage, percent}, or {number, verdict, problems, notes} once
 *it is over, with `more` for how many lines were left out; or null */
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
