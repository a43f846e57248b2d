#include "platform/poller.h"

#include "base/memory.h"

#include <poll.h>
#include <stdbool.h>
#include <stdlib.h>

struct watch {
	int descriptor;
	moment alarm;
	void (*ready)(void *data, moment now); /* NULL once destroyed */
	void *data;
};

struct poller {
	struct watch **watches;
	struct pollfd *polled;
	int count, capacity, polled_capacity;
};

struct poller *poller_create(void)
{
	return memory_create(1, sizeof(struct poller));
}

void poller_destroy(struct poller *poller)
{
	if (!poller)
		return;
	for (int i = 0; i < poller->count; i++)
		free(poller->watches[i]);
	free(poller->watches);
	free(poller->polled);
	free(poller);
}

struct watch *poller_watch(struct poller *poller, int descriptor,
			   void (*ready)(void *data, moment now), void *data)
{
	struct watch *watch = memory_create(1, sizeof *watch);

	*watch = (struct watch){
		.descriptor = descriptor, .alarm = NEVER, .ready = ready, .data = data};
	poller->watches = memory_reserve(poller->watches, &poller->capacity, poller->count + 1,
					 sizeof *poller->watches);
	poller->watches[poller->count++] = watch;
	return watch;
}

static void do_nothing(void *data, moment now)
{
	(void)data;
	(void)now;
}

struct watch *poller_waker(struct poller *poller)
{
	return poller_watch(poller, -1, do_nothing, NULL);
}

/* Only marks the watch, since poller_wait may be iterating. It is freed before the next sleep. */
void watch_destroy(struct watch *watch)
{
	if (watch)
		watch->ready = NULL;
}

void watch_set_alarm(struct watch *watch, moment when)
{
	watch->alarm = when;
}

static void free_destroyed_watches(struct poller *poller)
{
	int kept = 0;

	for (int i = 0; i < poller->count; i++) {
		if (poller->watches[i]->ready)
			poller->watches[kept++] = poller->watches[i];
		else
			free(poller->watches[i]);
	}
	poller->count = kept;
}

static void sleep_until_ready(struct poller *poller, moment deadline)
{
	poller->polled = memory_reserve(poller->polled, &poller->polled_capacity, poller->count + 1,
					sizeof *poller->polled);
	for (int i = 0; i < poller->count; i++) {
		poller->polled[i] = (struct pollfd){
			.fd = poller->watches[i]->descriptor, .events = POLLIN, .revents = 0};
		deadline = moment_earlier(deadline, poller->watches[i]->alarm);
	}

	moment now = clock_monotonic();
	/* Callers tolerate spurious wake-ups, so the timeout can be capped at an hour. */
	moment span = moment_earlier(moment_later(deadline, now) - now, seconds(3600));
	struct timespec timeout = {.tv_sec = span / seconds(1),
				   .tv_nsec = span % seconds(1) * 1000};

	ppoll(poller->polled, poller->count, &timeout, NULL);
}

void poller_wait(struct poller *poller, moment deadline)
{
	free_destroyed_watches(poller);
	sleep_until_ready(poller, deadline);

	int polled_count = poller->count;

	for (int i = 0; i < polled_count; i++) {
		struct watch *watch = poller->watches[i];
		moment now = clock_monotonic();
		bool due = watch->alarm <= now;

		if (due)
			watch->alarm = NEVER;
		if (watch->ready && (due || poller->polled[i].revents))
			watch->ready(watch->data, now);
	}
}
