#include "update/updater.h"

#include "base/log.h"
#include "platform/live.h"
#include "update/intake.h"

#include <sys/eventfd.h>
#include <unistd.h>

enum {
	LOOK_SECONDS = 2,
	STARTING_SECONDS = 120, /* a stick that was left in is mounted well within this */
	SHORTEST_NOTICE_SECONDS = 6,
	LONGEST_NOTICE_SECONDS = 60,
	PROGRESS_STEPS = 100,
	SHOWN_PROBLEMS = 3,
	LOGGED_PROBLEMS = 10,
};

/* From the thread to the loop. */
struct news {
	enum { NEWS_PROGRESS, NEWS_STICK_DONE, NEWS_STICK_GONE, NEWS_RELOAD_DONE } kind;
	const char *stage;
	double done;
	struct outcome *outcome;
};

struct updater {
	pthread_t thread;
	GAsyncQueue *reloads, *news;
	int bell; /* rings with the news */
	gint stopping;

	/* The thread's own. */
	struct intake intake;
	struct news last_progress;
	moment starting_until;

	/* The loop's own. */
	struct kiosk *kiosk;
	struct watch *listener, *notice_timer;
	moment verdict_shown; /* 0 unless one is on the screen */
};

static void post(struct updater *updater, struct news news)
{
	g_async_queue_push(updater->news, g_memdup2(&news, sizeof news));
	eventfd_write(updater->bell, 1);
}

static bool carry_on(void *data, const char *stage G_GNUC_UNUSED, double done G_GNUC_UNUSED)
{
	return !g_atomic_int_get(&((struct updater *)data)->stopping);
}

static bool post_progress(void *data, const char *stage, double done)
{
	struct updater *updater = data;
	struct news *last = &updater->last_progress;

	if (stage != last->stage || fabs(done - last->done) * PROGRESS_STEPS >= 1)
		post(updater, *last = (struct news){NEWS_PROGRESS, stage, done});
	return carry_on(data, stage, done);
}

static void look(struct updater *updater)
{
	bool was_in = updater->intake.stick != NULL;
	struct outcome *outcome =
		intake_look(&updater->intake, clock_monotonic() < updater->starting_until,
			    &(struct observer){post_progress, updater});

	updater->last_progress.stage = NULL;
	if (outcome)
		post(updater, (struct news){NEWS_STICK_DONE, .outcome = outcome});
	if (was_in && !updater->intake.stick) {
		/* Whichever stick comes next was put in on purpose. */
		updater->starting_until = 0;
		post(updater, (struct news){NEWS_STICK_GONE});
	}
}

static void reload(struct updater *updater)
{
	struct outcome *outcome =
		intake_reload(&updater->intake, &(struct observer){carry_on, updater});

	post(updater, (struct news){NEWS_RELOAD_DONE, .outcome = outcome});
}

static void *keep_watch(void *data)
{
	struct updater *updater = data;

	jobs_give_way();
	for (;;) {
		look(updater);

		bool is_asked = g_async_queue_timeout_pop(updater->reloads, seconds(LOOK_SECONDS));

		if (g_atomic_int_get(&updater->stopping))
			return NULL;
		if (is_asked)
			reload(updater);
	}
}

static void take_outcome(struct updater *updater, struct outcome *outcome)
{
	log_line("%s", outcome_headline(outcome));
	for (guint i = 0; i < MIN(outcome->problems->len, LOGGED_PROBLEMS); i++)
		log_line("%s", (const char *)outcome->problems->pdata[i]);
	if (outcome->exhibit)
		kiosk_switch_exhibit(updater->kiosk, g_steal_pointer(&outcome->exhibit));
}

static void show_verdict(struct updater *updater, const struct outcome *outcome, moment now)
{
	g_autofree char *words = outcome_describe(outcome, SHOWN_PROBLEMS);
	g_autofree char *notice = g_strconcat(words, outcome->problems->len ? "\n\n" : "\n",
					      "You can take the stick out.", NULL);

	kiosk_show_notice(updater->kiosk, notice, -1);
	updater->verdict_shown = now;
	watch_set_alarm(updater->notice_timer, now + seconds(LONGEST_NOTICE_SECONDS));
}

static void hear(struct updater *updater, const struct news *news, moment now)
{
	if (news->kind == NEWS_PROGRESS) {
		updater->verdict_shown = 0;
		watch_set_alarm(updater->notice_timer, NEVER);
		kiosk_show_notice(updater->kiosk, news->stage, news->done);
	}
	if (news->kind == NEWS_STICK_DONE)
		show_verdict(updater, news->outcome, now);
	if (news->kind == NEWS_STICK_GONE && updater->verdict_shown)
		watch_set_alarm(updater->notice_timer,
				updater->verdict_shown + seconds(SHORTEST_NOTICE_SECONDS));
	if (news->outcome)
		take_outcome(updater, news->outcome);
}

static void news_destroy(void *news)
{
	outcome_destroy(((struct news *)news)->outcome);
	g_free(news);
}

static void bell_rang(void *data, moment now)
{
	struct updater *updater = data;

	eventfd_read(updater->bell, &(eventfd_t){0});
	for (struct news *news; (news = g_async_queue_try_pop(updater->news)); news_destroy(news))
		hear(updater, news, now);
}

static void hide_notice(void *data, moment now G_GNUC_UNUSED)
{
	struct updater *updater = data;

	updater->verdict_shown = 0;
	kiosk_show_notice(updater->kiosk, NULL, -1);
}

/* Any number of requests during one update make one more. */
static void wake_thread(void *data)
{
	struct updater *updater = data;

	if (g_async_queue_length(updater->reloads) <= 0)
		g_async_queue_push(updater->reloads, updater);
}

struct updater *updater_create(struct platform *platform, struct kiosk *kiosk,
			       const struct updater_options *options)
{
	struct updater *updater = g_new0(struct updater, 1);
	struct poller *poller = live_poller(platform);

	updater->reloads = g_async_queue_new();
	updater->news = g_async_queue_new_full(news_destroy);
	updater->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	updater->intake = (struct intake){options->state, options->sticks, options->in_place,
					  g_strdup(options->exhibit->folder)};
	updater->starting_until = clock_monotonic() + seconds(STARTING_SECONDS);
	updater->kiosk = kiosk;
	updater->listener = poller_watch(poller, updater->bell, bell_rang, updater);
	updater->notice_timer = poller_watch(poller, -1, hide_notice, updater);
	live_on_hangup(platform, wake_thread, updater);
	if (intake_plays_pushed(&updater->intake) && !options->exhibit->problem_count)
		wake_thread(updater);
	if (updater->bell < 0 || !jobs_start_thread(&updater->thread, keep_watch, updater))
		abort();
	return updater;
}

void updater_destroy(struct updater *updater)
{
	if (!updater)
		return;
	g_atomic_int_set(&updater->stopping, true);
	wake_thread(updater);
	pthread_join(updater->thread, NULL);
	watch_destroy(updater->listener);
	watch_destroy(updater->notice_timer);
	close(updater->bell);
	g_async_queue_unref(updater->reloads);
	g_async_queue_unref(updater->news);
	intake_finish(&updater->intake);
	g_free(updater);
}
