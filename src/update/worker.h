/* The thread that looks for sticks, makes updates and finds the last good exhibit.
 *
 * The job queue would not do, since the kiosk drains it at times: neither a long copy nor a stick
 * that hangs may hold up a visitor or the watchdog. Every call here is for the loop's thread. */
#pragma once

#include "update/trigger.h"

/* From the loop to the thread. Any number of one kind during an update make one more. */
enum request { REQUEST_RELOAD = 1, REQUEST_FALLBACK = 2, REQUEST_STOP = 4 };

enum news_kind {
	NEWS_PROGRESS,
	NEWS_STICK_DONE,
	NEWS_STICK_GONE,
	NEWS_CARD_DONE,
	NEWS_RELOAD_DONE,
	NEWS_NO_UPDATE, /* at the first look */
	NEWS_FALLBACK,
	/* These two get an answer. */
	NEWS_NEEDS_SCREEN,
	NEWS_NEEDS_ROOM,
};

/* From the thread to the loop. */
struct news {
	enum news_kind kind;
	const char *stage;
	double done;
	struct outcome *outcome;
};

struct answer {
	struct screen screen;
	bool has_made_room;
};

/* Takes over `trigger`, and looks at the card and for a stick at once. */
struct worker *worker_create(struct update_trigger trigger);

/* Gives up any update that is under way. */
void worker_destroy(struct worker *worker);

void worker_request(struct worker *worker, enum request request);

/* Readable when there is news. */
int worker_descriptor(const struct worker *worker);

/* Passes on all the news that there is. The outcomes are destroyed afterwards. */
void worker_deliver(struct worker *worker, void (*hear)(void *data, const struct news *news),
		    void *data);

void worker_answer(struct worker *worker, struct answer answer);
