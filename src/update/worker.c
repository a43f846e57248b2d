#include "update/worker.h"

#include "check/trial.h"
#include "platform/platform.h"

#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
	LOOK_SECONDS = 2,
	STARTING_SECONDS = 120, /* a stick that was left in is mounted well within this */
	SCREEN_SECONDS = 30,
	ASK_AGAIN_MS = 500,
	PROGRESS_STEPS = 100,
};

struct worker {
	pthread_t thread;
	atomic_uint requests;
	GAsyncQueue *nudges, *news, *answers;
	int bell; /* rings with the news */

	/* The thread's own. */
	struct update_trigger trigger;
	struct news last_progress;
	moment starting_until, screen_due;
};

static void post(struct worker *worker, struct news news)
{
	g_async_queue_push(worker->news, g_memdup2(&news, sizeof news));
	eventfd_write(worker->bell, 1);
}

static bool carry_on(void *data, const char *stage G_GNUC_UNUSED, double done G_GNUC_UNUSED)
{
	return !(((struct worker *)data)->requests & REQUEST_STOP);
}

static bool post_progress(void *data, const char *stage, double done)
{
	struct worker *worker = data;
	struct news *last = &worker->last_progress;

	if (stage != last->stage || fabs(done - last->done) * PROGRESS_STEPS >= 1)
		post(worker, *last = (struct news){NEWS_PROGRESS, stage, done});
	return carry_on(data, stage, done);
}

/* Zeroed if the kiosk stops first. */
static struct answer ask(struct worker *worker, enum news_kind question)
{
	g_autofree struct answer *answer = NULL;

	post(worker, (struct news){question});
	while (!answer && carry_on(worker, NULL, 0))
		answer = g_async_queue_timeout_pop(worker->answers, millis(ASK_AGAIN_MS));
	return answer ? *answer : (struct answer){0};
}

/* At a boot the screen comes after the kiosk. If none does, the usual largest stands in. */
static struct screen ask_screen(void *data)
{
	struct worker *worker = data;
	struct screen screen;

	while (!(screen = ask(worker, NEWS_NEEDS_SCREEN).screen).size.width) {
		if (clock_monotonic() >= worker->screen_due || !carry_on(worker, NULL, 0))
			return screen_from_panel((struct size){1920, 1080}, ROTATE_0,
						 USUAL_DIAGONAL);
		g_usleep(millis(ASK_AGAIN_MS));
	}
	return screen;
}

static bool ask_room(void *data)
{
	while (!ask(data, NEWS_NEEDS_ROOM).has_made_room) {
		if (!carry_on(data, NULL, 0))
			return false;
		g_usleep(millis(ASK_AGAIN_MS));
	}
	return true;
}

static const struct trial_host host = {THIS_PROGRAM, ask_screen, ask_room};

/* Returns whether there was an update. */
static bool look(struct worker *worker)
{
	bool was_in = worker->trigger.stick != NULL;
	struct outcome *outcome =
		update_trigger_look(&worker->trigger, clock_monotonic() < worker->starting_until,
				    &(struct observer){post_progress, worker, &host});

	worker->last_progress.stage = NULL;
	if (outcome)
		post(worker, (struct news){NEWS_STICK_DONE, .outcome = outcome});
	if (was_in && !worker->trigger.stick) {
		/* Whichever stick comes next was put in on purpose. */
		worker->starting_until = 0;
		post(worker, (struct news){NEWS_STICK_GONE});
	}
	return outcome;
}

/* Returns whether there was an update. */
static bool take_card(struct worker *worker)
{
	struct outcome *outcome = update_trigger_take_card(
		&worker->trigger,
		&(struct observer){.progress = post_progress, .data = worker, .host = &host});

	worker->last_progress.stage = NULL;
	if (outcome)
		post(worker, (struct news){.kind = NEWS_CARD_DONE, .outcome = outcome});
	return outcome;
}

static void reload(struct worker *worker)
{
	struct outcome *outcome = update_trigger_reload(
		&worker->trigger, &(struct observer){carry_on, worker, &host});

	post(worker, (struct news){NEWS_RELOAD_DONE, .outcome = outcome});
}

static void fall_back(struct worker *worker)
{
	struct outcome *outcome = update_trigger_fall_back(&worker->trigger);

	post(worker, (struct news){NEWS_FALLBACK, .outcome = outcome});
}

static void *keep_watch(void *data)
{
	struct worker *worker = data;

	bool took_card = take_card(worker);

	if (!look(worker) && !took_card)
		post(worker, (struct news){.kind = NEWS_NO_UPDATE});
	jobs_lower_priority();
	for (;;) {
		g_async_queue_timeout_pop(worker->nudges, seconds(LOOK_SECONDS));

		unsigned requests = atomic_fetch_and(&worker->requests, REQUEST_STOP);

		if (requests & REQUEST_STOP)
			return NULL;
		if (requests & REQUEST_FALLBACK)
			fall_back(worker);
		if (requests & REQUEST_RELOAD)
			reload(worker);
		look(worker);
	}
}

void worker_request(struct worker *worker, enum request request)
{
	if (!(atomic_fetch_or(&worker->requests, request) & request))
		g_async_queue_push(worker->nudges, worker);
}

int worker_descriptor(const struct worker *worker)
{
	return worker->bell;
}

static void news_destroy(void *news)
{
	outcome_destroy(((struct news *)news)->outcome);
	g_free(news);
}

void worker_deliver(struct worker *worker, void (*hear)(void *data, const struct news *news),
		    void *data)
{
	eventfd_read(worker->bell, &(eventfd_t){0});
	for (struct news *news; (news = g_async_queue_try_pop(worker->news)); news_destroy(news))
		hear(data, news);
}

void worker_answer(struct worker *worker, struct answer answer)
{
	g_async_queue_push(worker->answers, g_memdup2(&answer, sizeof answer));
}

struct worker *worker_create(struct update_trigger trigger)
{
	struct worker *worker = g_new0(struct worker, 1);

	worker->nudges = g_async_queue_new();
	worker->answers = g_async_queue_new_full(g_free);
	worker->news = g_async_queue_new_full(news_destroy);
	worker->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	worker->trigger = trigger;
	worker->starting_until = clock_monotonic() + seconds(STARTING_SECONDS);
	worker->screen_due = clock_monotonic() + seconds(SCREEN_SECONDS);
	if (worker->bell < 0 || !jobs_start_thread(&worker->thread, keep_watch, worker))
		abort();
	return worker;
}

void worker_destroy(struct worker *worker)
{
	worker_request(worker, REQUEST_STOP);
	pthread_join(worker->thread, NULL);
	close(worker->bell);
	g_async_queue_unref(worker->nudges);
	g_async_queue_unref(worker->answers);
	g_async_queue_unref(worker->news);
	update_trigger_finish(&worker->trigger);
	g_free(worker);
}
