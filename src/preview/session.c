#include "preview/session.h"

#include "base/headroom.h"
#include "base/log.h"
#include "exhibit/ini.h"
#include "input/touch_mapper.h"
#include "kiosk/kiosk.h"
#include "kiosk/touch/touch_filter.h"
#include "kiosk/visit/editing.h"
#include "media/mixer.h"
#include "platform/live.h"
#include "preview/director.h"
#include "preview/link.h"
#include "preview/orders.h"
#include "preview/reports.h"

#include <stdatomic.h>
#include <unistd.h>

/* The page answers each sign of life, so this silence means that it has gone. */
enum { SILENCE_SECONDS = 30 };

/* The longest is a draft, in base 64. */
enum { MOST_LINE_BYTES = 2 * INI_MAX_MEGABYTES << 20, READ_BYTES = 64 << 10 };

/* The display's two, and about what the kiosk keeps spare for its views. */
enum { SCREENS_NEEDED = 6 };

struct preview_session {
	int input, link;
	struct platform *platform;
	struct remote_display *display;
	struct director *director;
	struct touch_mapper *mapper;
	bool *stopping;
	struct watch *reader;
	moment last_heard;
	GString *unread;
	struct size screen;
	int64_t room; /* the memory that it had at its start */
	moment last_touch, landed[MAX_CONTACTS];
	atomic_bool is_heard;
};

static const struct touch_source fingers = {.calibration = {.m = {1, 0, 0, 0, 1, 0}}};

static void send_report(const struct preview_session *session, char *json)
{
	link_send(session->link, LINK_REPORT, json, strlen(json));
	free(json);
}

static void set_screen(struct preview_session *session, const struct order *order, moment now)
{
	struct error error;

	if (SCREENS_NEEDED * bitmap_bytes(order->size) > session->room) {
		error_describe(&error,
			       "There is too little memory here to show a screen of %d × %d. "
			       "Choose a smaller one.",
			       order->size.width, order->size.height);
		send_report(session, report_of_failure(&error));
		return;
	}
	touch_mapper_cancel_all(session->mapper, now);
	director_hold(session->director);
	session->screen = order->size;
	live_set_table(session->platform, order->choice);
	remote_display_set_screen(session->display, order->size, order->decimal);
}

/* A finger that has come this far is no ghost, so it lands early enough to be believed at once. */
static void touch(struct preview_session *session, const struct order *order, moment now)
{
	enum contact_phase phase = order->choice;
	int slot = order->number % MAX_CONTACTS;
	int age = phase == CONTACT_DOWN ? int_max(order->age, GHOST_MS) : order->age;
	moment time = moment_later(now - millis(age), session->last_touch);

	if (!session->screen.width)
		return;
	if (phase == CONTACT_DOWN)
		session->landed[slot] = time = moment_earlier(time, now - millis(GHOST_MS));
	else
		time = moment_later(time, session->landed[slot] + millis(GHOST_MS));
	session->last_touch = time;
	touch_mapper_touch(session->mapper, &fingers,
			   &(struct touch){.phase = phase,
					   .slot = slot,
					   .spot = {(order->at.x + 0.5) / session->screen.width,
						    (order->at.y + 0.5) / session->screen.height},
					   .time = time});
}

static void play(struct preview_session *session, const struct order *order, moment now)
{
	director_let_go(session->director);
	director_report_soon(session->director);
	remote_display_note_input(session->display, now);
	if (order->verb == VERB_TOUCH)
		touch(session, order, now);
	else if (order->verb == VERB_PRESS)
		touch_mapper_press(session->mapper, order->choice);
	else
		visit_turn_wheel(kiosk_visit(director_kiosk(session->director)), order->at,
				 order->decimal);
}

static void inspect(const struct preview_session *session, const struct order *order)
{
	struct visit *visit = kiosk_visit(director_kiosk(session->director));

	send_report(session,
		    report_of_inspection(order->number, visit_region_at(visit, order->at)));
}

static void obey(struct preview_session *session, struct order *order, moment now)
{
	switch (order->verb) {
	case VERB_SCREEN:
		set_screen(session, order, now);
		break;
	case VERB_VIEW:
		remote_display_set_view(session->display, order->number);
		break;
	case VERB_TOUCH:
	case VERB_WHEEL:
	case VERB_PRESS:
		play(session, order, now);
		break;
	case VERB_LANGUAGE:
		director_set_language(session->director, order->text);
		break;
	case VERB_SHOW:
	case VERB_ATTRACT:
		director_show(session->director, order->text, order->key);
		break;
	case VERB_INSPECT:
		inspect(session, order);
		break;
	case VERB_SOUND:
		session->is_heard = order->choice;
		break;
	case VERB_SEEN:
		remote_display_acknowledge(session->display, (uint32_t)order->number, now);
		break;
	case VERB_DRAFT:
		director_follow(session->director, g_steal_pointer(&order->text), order->choice);
		break;
	}
}

static void obey_line(struct preview_session *session, const char *line, moment now)
{
	struct order order;
	struct error error;

	if (order_parse(&order, line, &error))
		obey(session, &order, now);
	else
		log_line("preview: %s", error.message);
	order_finish(&order);
}

/* The lines before `from` have no end yet. */
static void obey_lines(struct preview_session *session, size_t from, moment now)
{
	GString *unread = session->unread;
	char *start = unread->str;

	for (char *end = start + from;
	     (end = memchr(end, '\n', (size_t)(unread->str + unread->len - end))); start = ++end) {
		*end = '\0';
		obey_line(session, start, now);
	}
	g_string_erase(unread, 0, start - unread->str);
}

static void input_ready(void *data, moment now)
{
	struct preview_session *session = data;
	char bytes[READ_BYTES];
	bool is_silent = now >= session->last_heard + seconds(SILENCE_SECONDS);
	ssize_t count = is_silent ? 0 : read(session->input, bytes, sizeof bytes);
	size_t before = session->unread->len;

	if (count <= 0 || before > MOST_LINE_BYTES) {
		*session->stopping = true;
		return;
	}
	session->last_heard = now;
	watch_set_alarm(session->reader, now + seconds(SILENCE_SECONDS));
	g_string_append_len(session->unread, bytes, count);
	obey_lines(session, before, now);
}

static struct display *open_display(void *data, struct poller *poller, struct touch_mapper *mapper,
				    bool *closed)
{
	struct preview_session *session = data;

	session->display = remote_display_create(poller, session->link);
	session->mapper = mapper;
	session->stopping = closed;
	return remote_display_base(session->display);
}

static void play_sound(void *data, const struct mixer_block *block)
{
	const struct preview_session *session = data;

	if (session->is_heard)
		link_send(session->link, LINK_SOUND, block->samples, sizeof block->samples);
}

bool preview_run(const char *folder, int input, int link, struct error *error)
{
	struct preview_session session = {.input = input,
					  .link = link,
					  .unread = g_string_new(NULL),
					  .room = headroom_least(headroom_now())};
	const struct live_remote remote = {
		.open_display = open_display, .play_sound = play_sound, .data = &session};

	session.platform = live_create(&(struct live_options){.remote = &remote}, error);
	if (session.platform)
		session.director =
			director_create(folder, session.platform, session.display, link, error);

	bool has_run = session.director != NULL;

	if (has_run) {
		session.last_heard = clock_monotonic();
		session.reader =
			poller_watch(live_poller(session.platform), input, input_ready, &session);
		watch_set_alarm(session.reader, session.last_heard + seconds(SILENCE_SECONDS));
		kiosk_run(director_kiosk(session.director));
	}
	watch_destroy(session.reader);
	director_destroy(session.director);
	if (session.platform)
		session.platform->ops->destroy(session.platform);
	g_string_free(session.unread, TRUE);
	return has_run;
}
