/* When an update is due, and from where. Each call does its work before it returns. */
#pragma once

#include "update/observer.h"
#include "update/order.h"
#include "update/outcome.h"

/* In the state folder: what a reload installs, and the kiosk's key. */
#define PUSHED_NAME "exhibit"
#define KEY_NAME "key"

struct update_trigger {
	const char *state;   /* the kiosk's state folder */
	const char *sticks;  /* where sticks are mounted */
	bool in_place;       /* `playing` was named by the technician, so nothing may replace it */
	char *playing;       /* the folder of the exhibit that plays; follows each update */
	char *stick;         /* the one that has been dealt with and is still in, or NULL */
	const char *bundled; /* our own exhibit's folder, or NULL */
	const char *card;    /* the exhibit's folder on the card's drive, or NULL */
};

void update_trigger_finish(struct update_trigger *trigger);

/* Looks for a stick with the kiosk's key, and deals with it once. Soon after a start, one that was
 * dealt with before that start is passed over. NULL if there was nothing to do. */
struct outcome *update_trigger_look(struct update_trigger *trigger, bool just_started,
				    const struct observer *observer);

/* Takes the card's folder, if that has changed. NULL if there was nothing to do. */
struct outcome *update_trigger_take_card(struct update_trigger *trigger,
					 const struct observer *observer);

/* Installs the pushed folder, or checks again the one that is played in place. */
struct outcome *update_trigger_reload(struct update_trigger *trigger,
				      const struct observer *observer);

/* Does what the studio asks. Whatever the verdict, the outcome may have an exhibit to switch to. */
struct outcome *update_trigger_obey(struct update_trigger *trigger,
				    const struct update_order *order,
				    const struct observer *observer);

/* Chooses again among the installed copies. The outcome has an exhibit only if that is another. */
struct outcome *update_trigger_fall_back(struct update_trigger *trigger);

/* Whether the pushed folder itself is playing, where the next push would disturb it. */
bool update_trigger_plays_pushed(const struct update_trigger *trigger);
