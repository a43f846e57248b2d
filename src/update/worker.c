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
	GAsyncQueue *wakeups, *orders, *messages, *answers;
	int wakeup; /* an eventfd, signalled with each message */

	/* The thread's own. */
	struct update_trigger trigger;
	struct worker_message last_progress;
	moment starting_until, screen_due;
};

static void post(struct worker *worker, struct worker_message message)
{
	g_async_queue_push(worker->messages, g_memdup2(&message, sizeof message));
	eventfd_write(worker->wakeup, 1);
}

static bool carry_on(void *data, const char *stage G_GNUC_UNUSED, double done G_GNUC_UNUSED)
{
	return !(((struct worker *)data)->requests & REQUEST_STOP);
}

static bool post_step(struct worker *worker, enum worker_message_kind kind, const char *stage,
		      double done)
{
	struct worker_message *last = &worker->last_progress;

	if (stage != last->stage || fabs(done - last->done) * PROGRESS_STEPS >= 1)
		post(worker,
		     *last = (struct worker_message){.kind = kind, .stage = stage, .done = done});
	return carry_on(worker, stage, done);
}

static bool post_progress(void *worker, const char *stage, double done)
{
	return post_step(worker, MESSAGE_PROGRESS, stage, done);
}

static bool post_order_progress(void *worker, const char *stage, double done)
{
	return post_step(worker, MESSAGE_ORDER_PROGRESS, stage, done);
}

/* Zeroed if the kiosk stops first. */
static struct worker_answer ask(struct worker *worker, enum worker_message_kind question)
{
	g_autofree struct worker_answer *answer = NULL;

	post(worker, (struct worker_message){.kind = question});
	while (!answer && carry_on(worker, NULL, 0))
		answer = g_async_queue_timeout_pop(worker->answers, millis(ASK_AGAIN_MS));
	return answer ? *answer : (struct worker_answer){0};
}

/* At a boot the screen comes after the kiosk. If none does, the usual largest stands in. */
static struct screen ask_screen(void *data)
{
	struct worker *worker = data;
	struct screen screen;

	while (!(screen = ask(worker, MESSAGE_NEEDS_SCREEN).screen).size.width) {
		if (clock_monotonic() >= worker->screen_due || !carry_on(worker, NULL, 0))
			return screen_from_panel((struct size){1920, 1080}, ROTATE_0,
						 USUAL_DIAGONAL);
		g_usleep(millis(ASK_AGAIN_MS));
	}
	return screen;
}

static bool ask_room(void *data)
{
	while (!ask(data, MESSAGE_NEEDS_ROOM).has_made_room) {
		if (!carry_on(data, NULL, 0))
			return false;
		g_usleep(millis(ASK_AGAIN_MS));
	}
	return true;
}

static const struct trial_host host = {
	.program = THIS_PROGRAM, .screen = ask_screen, .make_room = ask_room};

/* Returns whether there was an update. */
static bool look(struct worker *worker)
{
	bool was_in = worker->trigger.stick != NULL;
	struct outcome *outcome = update_trigger_look(
		&worker->trigger, clock_monotonic() < worker->starting_until,
		&(struct observer){.progress = post_progress, .data = worker, .host = &host});

	worker->last_progress.stage = NULL;
	if (outcome)
		post(worker,
		     (struct worker_message){.kind = MESSAGE_STICK_DONE, .outcome = outcome});
	if (was_in && !worker->trigger.stick) {
		/* Whichever stick comes next was put in on purpose. */
		worker->starting_until = 0;
		post(worker, (struct worker_message){.kind = MESSAGE_STICK_GONE});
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
		post(worker,
		     (struct worker_message){.kind = MESSAGE_CARD_DONE, .outcome = outcome});
	return outcome;
}

static void reload(struct worker *worker)
{
	struct outcome *outcome = update_trigger_reload(
		&worker->trigger,
		&(struct observer){.progress = carry_on, .data = worker, .host = &host});

	post(worker, (struct worker_message){.kind = MESSAGE_RELOAD_DONE, .outcome = outcome});
}

static char *withdraw_offer(void *worker)
{
	return ask(worker, MESSAGE_WITHDRAWS_OFFER).on_screen;
}

static void obey(struct worker *worker)
{
	struct update_order *order = g_async_queue_try_pop(worker->orders);

	if (!order)
		return;

	struct outcome *outcome =
		update_trigger_obey(&worker->trigger, order,
				    &(struct observer){.progress = post_order_progress,
						       .withdraw_offer = withdraw_offer,
						       .data = worker,
						       .host = &host});

	worker->last_progress.stage = NULL;
	order_destroy(order);
	post(worker, (struct worker_message){.kind = MESSAGE_ORDER_DONE, .outcome = outcome});
}

static void fall_back(struct worker *worker)
{
	struct outcome *outcome = update_trigger_fall_back(&worker->trigger);

	post(worker, (struct worker_message){.kind = MESSAGE_FALLBACK, .outcome = outcome});
}

static void *keep_watch(void *data)
{
	struct worker *worker = data;

	bool took_card = take_card(worker);

	if (!look(worker) && !took_card)
		post(worker, (struct worker_message){.kind = MESSAGE_NO_UPDATE});
	jobs_lower_priority();
	for (;;) {
		g_async_queue_timeout_pop(worker->wakeups, seconds(LOOK_SECONDS));

		unsigned requests = atomic_fetch_and(&worker->requests, REQUEST_STOP);

		if (requests & REQUEST_STOP)
			return NULL;
		if (requests & REQUEST_FALLBACK)
			fall_back(worker);
		if (requests & REQUEST_RELOAD)
			reload(worker);
		/* A stick that is in already must not come after the order, and undo it. */
		look(worker);
		obey(worker);
	}
}

void worker_request(struct worker *worker, enum worker_request request)
{
	if (!(atomic_fetch_or(&worker->requests, request) & request))
		g_async_queue_push(worker->wakeups, worker);
}

void worker_order(struct worker *worker, struct update_order *order)
{
	g_async_queue_push(worker->orders, order);
	g_async_queue_push(worker->wakeups, worker);
}

int worker_descriptor(const struct worker *worker)
{
	return worker->wakeup;
}

static void news_destroy(void *message)
{
	outcome_destroy(((struct worker_message *)message)->outcome);
	g_free(message);
}

void worker_deliver(struct worker *worker,
		    void (*receive)(void *data, const struct worker_message *message), void *data)
{
	eventfd_read(worker->wakeup, &(eventfd_t){0});
	for (struct worker_message *message; (message = g_async_queue_try_pop(worker->messages));
	     news_destroy(message))
		receive(data, message);
}

void worker_answer(struct worker *worker, struct worker_answer answer)
{
	g_async_queue_push(worker->answers, g_memdup2(&answer, sizeof answer));
}

static void answer_destroy(void *answer)
{
	g_free(((struct worker_answer *)answer)->on_screen);
	g_free(answer);
}

struct worker *worker_create(struct update_trigger trigger)
{
	struct worker *worker = g_new0(struct worker, 1);

	worker->wakeups = g_async_queue_new();
	worker->answers = g_async_queue_new_full(answer_destroy);
	worker->orders = g_async_queue_new_full((GDestroyNotify)order_destroy);
	worker->messages = g_async_queue_new_full(news_destroy);
	worker->wakeup = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	worker->trigger = trigger;
	worker->starting_until = clock_monotonic() + seconds(STARTING_SECONDS);
	worker->screen_due = clock_monotonic() + seconds(SCREEN_SECONDS);
	if (worker->wakeup < 0 || !jobs_start_thread(&worker->thread, keep_watch, worker))
		abort();
	return worker;
}

void worker_destroy(struct worker *worker)
{
	worker_request(worker, REQUEST_STOP);
	pthread_join(worker->thread, NULL);
	close(worker->wakeup);
	g_async_queue_unref(worker->wakeups);
	g_async_queue_unref(worker->orders);
	g_async_queue_unref(worker->answers);
	g_async_queue_unref(worker->messages);
	update_trigger_finish(&worker->trigger);
	g_free(worker);
}
