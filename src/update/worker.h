/* The thread that looks for sticks, makes updates and finds the last good exhibit.
 *
 * The job queue would not do, since the kiosk drains it at times: neither a long copy nor a stick
 * that hangs may hold up a visitor or the watchdog. Every call here is for the loop's thread. */
#pragma once

#include "update/trigger.h"

/* From the loop to the thread. Any number of one kind during an update make one more. */
enum worker_request { REQUEST_RELOAD = 1, REQUEST_FALLBACK = 2, REQUEST_STOP = 4 };

enum worker_message_kind {
	MESSAGE_PROGRESS,
	MESSAGE_STICK_DONE,
	MESSAGE_STICK_GONE,
	MESSAGE_CARD_DONE,
	MESSAGE_RELOAD_DONE,
	MESSAGE_ORDER_PROGRESS,
	MESSAGE_ORDER_DONE,
	MESSAGE_NO_UPDATE, /* at the first look */
	MESSAGE_FALLBACK,
	/* These three get an answer. */
	MESSAGE_NEEDS_SCREEN,
	MESSAGE_NEEDS_ROOM,
	MESSAGE_WITHDRAWS_OFFER,
};

/* From the thread to the loop. */
struct worker_message {
	enum worker_message_kind kind;
	const char *stage;
	double done;
	struct outcome *outcome;
};

struct worker_answer {
	struct screen screen;
	bool has_made_room;
	char *on_screen; /* as an observer's withdraw_offer gives it */
};

/* Takes over `trigger`, and looks at the card and for a stick at once. */
struct worker *worker_create(struct update_trigger trigger);

/* Gives up any update that is under way. */
void worker_destroy(struct worker *worker);

void worker_request(struct worker *worker, enum worker_request request);

/* Takes over the order. The next may be given only after MESSAGE_ORDER_DONE. */
void worker_order(struct worker *worker, struct update_order *order);

/* Readable when the thread has sent a message. */
int worker_descriptor(const struct worker *worker);

/* Passes on all the messages that are waiting. The outcomes are destroyed afterwards. */
void worker_deliver(struct worker *worker,
		    void (*receive)(void *data, const struct worker_message *message), void *data);

void worker_answer(struct worker *worker, struct worker_answer answer);
