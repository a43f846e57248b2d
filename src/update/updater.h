/* Updates for a running kiosk: from sticks, with a notice on the screen, and quietly at SIGHUP
 * or the studio's order. It also has an exhibit that is spoiled give way to the last good one. */
#pragma once

#include "kiosk/kiosk.h"
#include "update/order.h"

struct updater_options {
	const char *state;             /* the kiosk's state folder */
	const char *sticks;            /* where sticks are mounted */
	const char *bundled;           /* our own exhibit's folder */
	const struct exhibit *exhibit; /* the one that plays; read only during updater_create */
	bool in_place;                 /* it was named, so it is played where it lies */
};

/* `platform` is the live one. It, the kiosk and the options' strings must outlive the result. */
struct updater *updater_create(struct platform *platform, struct kiosk *kiosk,
			       const struct updater_options *options);

/* Gives up any update that is under way. Accepts NULL. */
void updater_destroy(struct updater *updater);

#define STAGE_QUEUED "update-queued"
#define STAGE_AWAITING_VISITOR "update-awaiting-visitor"

/* Of the latest order. */
struct order_progress {
	int number;        /* from 1; 0 if there has been none */
	const char *stage; /* an observer's or one of those above; NULL once it is over */
	double done;
	struct outcome *outcome; /* NULL until then; it has no exhibit */
};

/* Takes over the order, and returns its number; 0 if another is still under way. */
int updater_order(struct updater *updater, struct update_order *order);

/* Good until the next turn of the loop. */
struct order_progress updater_progress(const struct updater *updater);
