#include "update/updater.h"

#include "base/log.h"
#include "platform/live.h"
#include "ui/labels.h"
#include "update/card.h"
#include "update/preparer.h"
#include "update/probation.h"
#include "update/worker.h"

enum {
	FIRST_LOOK_SECONDS = 3, /* a stick that hangs holds up the start no longer */
	PROVING_MS = 1000,      /* an exhibit that dies so soon has failed at its start */
	SHORTEST_NOTICE_SECONDS = 6,
	LONGEST_NOTICE_SECONDS = 60,
	SHOWN_PROBLEMS = 3,
	LOGGED_PROBLEMS = 10,
};

struct updater {
	struct worker *worker;
	struct preparer *preparer;
	struct kiosk *kiosk;
	struct watch *listener, *notice_timer, *proving_timer;
	moment verdict_shown; /* 0 unless one is on the screen */
	bool shows_progress, is_proving;
	struct order_progress order;
};

/* Whoever puts in a stick or the card is at the kiosk, and expects to see the result. */
static void take_outcome(struct updater *updater, struct outcome *outcome, bool is_watched)
{
	log_line("%s", outcome_headline(outcome));
	for (guint i = 0; i < MIN(outcome->problems->len, LOGGED_PROBLEMS); i++)
		log_line("%s", (const char *)outcome->problems->pdata[i]);
	if (outcome->exhibit) {
		preparer_follow(updater->preparer, outcome->exhibit);
		(is_watched ? kiosk_switch_exhibit : kiosk_offer_exhibit)(
			updater->kiosk, g_steal_pointer(&outcome->exhibit));
	}
	/* After a refusal, this drops the pyramids that the trial made. */
	preparer_start(updater->preparer, kiosk_screen(updater->kiosk));
}

static void show_verdict(struct updater *updater, const struct outcome *outcome, moment now)
{
	g_autofree char *words = outcome_describe(outcome, SHOWN_PROBLEMS, updater->kiosk);
	g_autofree char *notice =
		g_strconcat(words, strchr(words, '\n') ? "\n\n" : "\n",
			    kiosk_staff_label(updater->kiosk, "update-stick-out"), NULL);

	kiosk_show_notice(updater->kiosk, notice, -1);
	updater->verdict_shown = now;
	watch_set_alarm(updater->notice_timer, now + seconds(LONGEST_NOTICE_SECONDS));
}

/* Nobody takes the card out to end this, so good news goes soon. */
static void show_card_verdict(struct updater *updater, const struct outcome *outcome, moment now)
{
	g_autofree char *words = outcome_describe(outcome, SHOWN_PROBLEMS, updater->kiosk);
	bool has_more = outcome->problems->len || outcome->notes->len;
	g_autofree char *pointer =
		label_fill(kiosk_staff_label(updater->kiosk, "update-report"), REPORT_NAME, NULL);
	g_autofree char *notice = g_strconcat(words, has_more ? "\n\n" : NULL, pointer, NULL);

	kiosk_show_notice(updater->kiosk, notice, -1);
	watch_set_alarm(updater->notice_timer,
			now + seconds(outcome->problems->len ? LONGEST_NOTICE_SECONDS
							     : SHORTEST_NOTICE_SECONDS));
}

/* Also called when an update begins, whose troubles are not those of the exhibit that plays. */
static void end_proving(void *data, moment now G_GNUC_UNUSED)
{
	((struct updater *)data)->is_proving = false;
}

static void show_progress(struct updater *updater, const char *stage, double done)
{
	updater->verdict_shown = 0;
	updater->shows_progress = true;
	end_proving(updater, 0);
	watch_set_alarm(updater->notice_timer, NEVER);
	kiosk_show_notice(updater->kiosk, kiosk_staff_label(updater->kiosk, stage), done);
}

/* Also ends the rest in which the kiosk starts. */
static void hide_notice(void *data, moment now G_GNUC_UNUSED)
{
	struct updater *updater = data;

	updater->verdict_shown = 0;
	kiosk_show_notice(updater->kiosk, NULL, -1);
	kiosk_set_resting(updater->kiosk, false);
}

static void end_update(struct updater *updater, const struct worker_message *message, moment now)
{
	take_outcome(updater, message->outcome,
		     message->kind == MESSAGE_STICK_DONE || message->kind == MESSAGE_CARD_DONE);
	if (message->kind == MESSAGE_STICK_DONE)
		show_verdict(updater, message->outcome, now);
	else if (message->kind == MESSAGE_CARD_DONE)
		show_card_verdict(updater, message->outcome, now);
	else if (updater->shows_progress)
		hide_notice(updater, now);
	updater->shows_progress = false;
	kiosk_set_resting(updater->kiosk, false);
}

/* A stick's notice covers the game anyway, but a reload waits for the visitor to go. */
static void answer(struct updater *updater, bool needs_room)
{
	struct worker_answer answer = {
		.screen = kiosk_screen(updater->kiosk),
		.has_made_room = needs_room &&
				 (updater->shows_progress || !kiosk_is_in_use(updater->kiosk))};

	/* A trial is starting, which needs the memory, and makes pyramids that must stay. */
	preparer_stop(updater->preparer);
	if (answer.has_made_room && !updater->shows_progress)
		show_progress(updater, VALIDATION_STAGE, -1);
	if (answer.has_made_room)
		kiosk_set_resting(updater->kiosk, true);
	if (needs_room && updater->order.stage)
		updater->order.stage =
			answer.has_made_room ? VALIDATION_STAGE : STAGE_AWAITING_VISITOR;
	worker_answer(updater->worker, answer);
}

static void withdraw_offer(struct updater *updater)
{
	const struct exhibit *on_screen = kiosk_exhibit(updater->kiosk);
	bool has_withdrawn = kiosk_withdraw_offer(updater->kiosk);

	if (has_withdrawn)
		preparer_follow(updater->preparer, on_screen);
	worker_answer(updater->worker,
		      (struct worker_answer){
			      .on_screen = has_withdrawn ? g_strdup(on_screen->folder) : NULL});
}

static void end_order(struct updater *updater, const struct outcome *outcome)
{
	updater->order.stage = NULL;
	updater->order.outcome = outcome_copy(outcome);
}

static void take_fallback(struct updater *updater, struct exhibit *exhibit)
{
	if (!exhibit)
		return;
	log_line("%s plays in its place", exhibit->folder);
	preparer_follow(updater->preparer, exhibit);
	preparer_start(updater->preparer, kiosk_screen(updater->kiosk));
	kiosk_offer_exhibit(updater->kiosk, exhibit);
}

static void receive(void *data, const struct worker_message *message)
{
	struct updater *updater = data;
	moment now = clock_monotonic();

	switch (message->kind) {
	case MESSAGE_PROGRESS:
		show_progress(updater, message->stage, message->done);
		break;
	case MESSAGE_ORDER_PROGRESS:
		updater->order.stage = message->stage;
		updater->order.done = message->done;
		break;
	case MESSAGE_ORDER_DONE:
		end_order(updater, message->outcome);
		end_update(updater, message, now);
		break;
	case MESSAGE_STICK_DONE:
	case MESSAGE_CARD_DONE:
	case MESSAGE_RELOAD_DONE:
		end_update(updater, message, now);
		break;
	case MESSAGE_STICK_GONE:
		if (updater->verdict_shown)
			watch_set_alarm(updater->notice_timer,
					updater->verdict_shown + seconds(SHORTEST_NOTICE_SECONDS));
		break;
	case MESSAGE_NO_UPDATE:
		watch_set_alarm(updater->notice_timer, now);
		preparer_start(updater->preparer, kiosk_screen(updater->kiosk));
		break;
	case MESSAGE_FALLBACK:
		take_fallback(updater, g_steal_pointer(&message->outcome->exhibit));
		break;
	case MESSAGE_WITHDRAWS_OFFER:
		withdraw_offer(updater);
		break;
	case MESSAGE_NEEDS_SCREEN:
	case MESSAGE_NEEDS_ROOM:
		answer(updater, message->kind == MESSAGE_NEEDS_ROOM);
		break;
	}
}

static void bell_rang(void *data, moment now G_GNUC_UNUSED)
{
	worker_deliver(((struct updater *)data)->worker, receive, data);
}

static void on_hangup(void *updater)
{
	end_proving(updater, 0);
	worker_request(((struct updater *)updater)->worker, REQUEST_RELOAD);
}

int updater_order(struct updater *updater, struct update_order *order)
{
	if (updater->order.stage) {
		order_destroy(order);
		return 0;
	}
	outcome_destroy(updater->order.outcome);
	updater->order =
		(struct order_progress){.number = updater->order.number + 1, .stage = STAGE_QUEUED};
	end_proving(updater, 0);
	worker_order(updater->worker, order);
	return updater->order.number;
}

struct order_progress updater_progress(const struct updater *updater)
{
	return updater->order;
}

static void on_loading(void *updater G_GNUC_UNUSED, const struct exhibit *exhibit)
{
	probation_blame(exhibit->folder);
}

static void on_settled(void *data)
{
	struct updater *updater = data;

	if (!updater->is_proving || kiosk_is_in_use(updater->kiosk))
		probation_blame(NULL);
}

static void on_spoiled(void *updater, const struct exhibit *exhibit)
{
	probation_note_damage(exhibit->folder);
	worker_request(((struct updater *)updater)->worker, REQUEST_FALLBACK);
}

struct updater *updater_create(struct platform *platform, struct kiosk *kiosk,
			       const struct updater_options *options)
{
	struct updater *updater = g_new0(struct updater, 1);
	struct poller *poller = live_poller(platform);
	struct update_trigger trigger = {
		.state = options->state,
		.sticks = options->sticks,
		.bundled = options->bundled,
		.card = g_getenv(CARD_VARIABLE),
		.in_place = options->in_place,
		.playing = g_strdup(options->exhibit->folder),
	};
	/* A folder with nothing to play may hold the exhibit wrapped or zipped. */
	bool takes_pushed = update_trigger_plays_pushed(&trigger) &&
			    (!options->exhibit->problem_count || !options->exhibit->activity_count);

	updater->worker = worker_create(trigger);
	updater->preparer = preparer_create(options->exhibit);
	updater->kiosk = kiosk;
	updater->listener =
		poller_watch(poller, worker_descriptor(updater->worker), bell_rang, updater);
	updater->notice_timer = poller_watch(poller, -1, hide_notice, updater);
	updater->proving_timer = poller_watch(poller, -1, end_proving, updater);
	updater->is_proving = true;
	watch_set_alarm(updater->proving_timer, clock_monotonic() + millis(PROVING_MS));
	live_on_hangup(platform, on_hangup, updater);
	kiosk_watch_exhibit(kiosk, (struct exhibit_watcher){.data = updater,
							    .loading = on_loading,
							    .settled = on_settled,
							    .spoiled = on_spoiled});
	/* No picture is loaded until a stick has had its chance: it may be there as a rescue. */
	kiosk_set_resting(kiosk, true);
	watch_set_alarm(updater->notice_timer, clock_monotonic() + seconds(FIRST_LOOK_SECONDS));
	if (takes_pushed)
		on_hangup(updater);
	return updater;
}

void updater_destroy(struct updater *updater)
{
	if (!updater)
		return;
	kiosk_watch_exhibit(updater->kiosk, (struct exhibit_watcher){0});
	watch_destroy(updater->listener);
	watch_destroy(updater->notice_timer);
	watch_destroy(updater->proving_timer);
	preparer_destroy(updater->preparer);
	worker_destroy(updater->worker);
	outcome_destroy(updater->order.outcome);
	g_free(updater);
}
