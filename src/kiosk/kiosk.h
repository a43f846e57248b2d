/* The whole visit, on any platform: attract loop, menu, games and reset. */
#pragma once

#include "exhibit/exhibit.h"
#include "kiosk/activity_list.h"
#include "kiosk/options.h"
#include "platform/platform.h"

/* Every game's keys and every label: what exhibit_open needs. */
const struct exhibit_schema *kiosk_schema(void);

/* Takes over `exhibit`, and logs its problems. With no activity that can play, the screen says
 * why. The platform, and what the options point to, must outlive the kiosk. */
struct kiosk *kiosk_create(struct platform *platform, struct exhibit *exhibit,
			   const struct kiosk_options *options);
void kiosk_destroy(struct kiosk *kiosk); /* accepts NULL */

/* False once every activity has been left out, and the reasons logged. */
bool kiosk_can_play(const struct kiosk *kiosk);

/* The loop. Returns when the platform says stop, after the `end` event. */
void kiosk_run(struct kiosk *kiosk);

/* These two may be called from a job's `finish` or a poller callback, and take effect once `wait`
 * returns. The first takes over `exhibit`, and reopens the activity that was open if it is still
 * there. The second shows a technician's message, with a bar if `progress` is 0 to 1, until it is
 * called with NULL. Of several lines, the first is a heading. */
void kiosk_switch_exhibit(struct kiosk *kiosk, struct exhibit *exhibit);
void kiosk_show_notice(struct kiosk *kiosk, const char *message, double progress);

/* A label in the staff's language, for a notice. It lasts until the exhibit is switched. */
const char *kiosk_staff_label(const struct kiosk *kiosk, const char *name);

/* As kiosk_switch_exhibit, but a visitor who is in the middle of a game may finish first. */
void kiosk_offer_exhibit(struct kiosk *kiosk, struct exhibit *exhibit);

/* Takes back an offer that is still waiting for a visitor. False if there is none. */
bool kiosk_withdraw_offer(struct kiosk *kiosk);

/* The exhibit that is on the screen, and the one that is to follow it, or NULL. Both are good until
 * the next turn of the loop. */
const struct exhibit *kiosk_exhibit(const struct kiosk *kiosk);
const struct exhibit *kiosk_next_exhibit(const struct kiosk *kiosk);

/* A frame that has just been handed to the display, in the platform's time. */
struct presented_frame {
	moment shown;    /* when it is meant to be seen */
	moment took;     /* to advance, draw and present */
	bool wants_next; /* something moves, so the next refresh should have a frame too */
};

/* Either call may be NULL. */
struct turn_watcher {
	void *data;
	/* Whenever the display could take a frame; `frame` is NULL if none was needed. */
	void (*drew)(void *data, const struct presented_frame *frame);
	void (*turned)(void *data); /* last in each turn of the loop */
};

void kiosk_watch_turns(struct kiosk *kiosk, struct turn_watcher watcher);

enum kiosk_showing { SHOWING_EXHIBIT, SHOWING_STAFF_SCREEN, SHOWING_CLOSED, SHOWING_NO_SCREEN };

enum kiosk_showing kiosk_showing(const struct kiosk *kiosk);

/* As compositor_repaint. False while a frame is due, and unless the exhibit is showing: the staff
 * screen would give its PIN away. */
bool kiosk_repaint(struct kiosk *kiosk, const struct surface *surface, struct rect area);

/* In place of the one in its options. */
void kiosk_watch_exhibit(struct kiosk *kiosk, struct exhibit_watcher watcher);

/* While it rests, it holds and loads no activity's art. A game that is open carries on after. */
void kiosk_set_resting(struct kiosk *kiosk, bool resting);

/* The visit to the exhibit that is playing now. */
struct visit *kiosk_visit(const struct kiosk *kiosk);

/* Whether a visitor is there. */
bool kiosk_is_in_use(const struct kiosk *kiosk);

/* The latest, even if it has gone; 0 by 0 if there has been none. */
struct screen kiosk_screen(const struct kiosk *kiosk);
