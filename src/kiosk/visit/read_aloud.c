#include "kiosk/visit/read_aloud.h"

#include "kiosk/visit/screen_words.h"
#include "ui/player_description.h"

enum { SHORTCUT_KEYS = 6, SHORTCUT_TAPS = 3, SHORTCUT_GAP_MS = 600 };

/* A finger that stays for this long is asking what it is on. */
enum { DWELL_MS = 350 };

void read_aloud_repeat(struct read_aloud *aloud)
{
	description_finish(&aloud->screen);
	description_finish(&aloud->focused);
	description_finish(&aloud->touched);
	aloud->has_acted = true;
}

void read_aloud_finish(struct read_aloud *aloud)
{
	g_clear_pointer(&aloud->announcer, announcer_destroy);
	read_aloud_repeat(aloud);
}

static bool completes(struct shortcut *shortcut, int press, int follows, int needed, moment now)
{
	bool goes_on = shortcut->last == follows && now < shortcut->time + millis(SHORTCUT_GAP_MS);
	int count = goes_on ? shortcut->count + 1 : 1;

	*shortcut = (struct shortcut){.count = count % needed, .last = press, .time = now};
	return count == needed;
}

bool read_aloud_note_key(struct read_aloud *aloud, enum press key, moment now)
{
	int follows = key == PRESS_NEXT       ? COMMAND_KEY + PRESS_PREVIOUS
		      : key == PRESS_PREVIOUS ? COMMAND_KEY + PRESS_NEXT
					      : -1;

	aloud->has_acted = true;
	return completes(&aloud->shortcut, COMMAND_KEY + (int)key, follows, SHORTCUT_KEYS, now);
}

bool read_aloud_note_command(struct read_aloud *aloud, int command, moment now)
{
	return completes(&aloud->shortcut, command, command == COMMAND_ACCESS ? command : -1,
			 SHORTCUT_TAPS, now);
}

void read_aloud_note_touch(struct read_aloud *aloud, const struct contact *contact)
{
	aloud->has_acted |= contact->phase == CONTACT_UP;
	if (contact->phase == CONTACT_DOWN) {
		aloud->finger = *contact;
		aloud->is_finger_down = true;
	} else if (contact->id == aloud->finger.id) {
		aloud->finger.at = contact->at;
		aloud->is_finger_down &= !contact_ends(contact);
	}
}

bool read_aloud_is_speaking(const struct read_aloud *aloud)
{
	return aloud->announcer && announcer_is_busy(aloud->announcer);
}

moment read_aloud_step(struct read_aloud *aloud, moment now)
{
	const struct chrome_state *state = aloud->host->state;

	if (!state->choices.reads_aloud) {
		read_aloud_finish(aloud);
		return NEVER;
	}
	if (!aloud->announcer) {
		aloud->announcer = announcer_create(aloud->host);
		aloud->narration_count = aloud->host->narration.count;
		aloud->is_new = true;
	}
	if (state->curtained || state->notice) {
		announcer_hush(aloud->announcer);
		read_aloud_repeat(aloud);
	}
	return announcer_step(aloud->announcer, now);
}

/* Takes over `now` in place of `before`, and adds what is new in it to `news`. */
static void take_news(struct description *before, struct description *now, GPtrArray *news)
{
	for (guint i = 0; i < now->phrases->len; i++) {
		struct phrase *phrase = &g_array_index(now->phrases, struct phrase, i);

		if (!description_has(before, phrase))
			g_ptr_array_add(news, phrase);
	}
	description_finish(before);
	*before = *now;
}

static void follow_screen(struct read_aloud *aloud, struct input_scope scope, GPtrArray *news)
{
	struct description screen;

	description_init(&screen, chrome_stage(scope.chrome).ui);
	screen_describe(scope, &screen);
	take_news(&aloud->screen, &screen, news);
	/* After a whole film, nobody remembers where the focus was. */
	for (guint i = 0; i < news->len; i++)
		if (((const struct phrase *)news->pdata[i])->serial == PLAYER_END_SERIAL)
			description_finish(&aloud->focused);
}

static void follow_target(struct description *before, struct input_scope scope,
			  const struct touch_target *target, GPtrArray *news)
{
	struct description now;

	description_init(&now, chrome_stage(scope.chrome).ui);
	if (target)
		target_describe(scope, target, &now);
	take_news(before, &now, news);
}

/* A recording that the visitor has just started is the newest speech, and so plays on. */
static void interrupt(struct read_aloud *aloud, bool has_new_recording, moment now)
{
	announcer_hush(aloud->announcer);
	if (!has_new_recording && narration_is_heard(&aloud->host->narration, now))
		activity_host_narrate(aloud->host, NULL);
	aloud->has_acted = false;
}

static void confirm(struct read_aloud *aloud, const struct ui *ui)
{
	struct description words;

	description_init(&words, ui);
	description_add_label(&words, "read-aloud");
	description_add_label(&words, "switch-on");
	description_join(&words);
	announcer_add(aloud->announcer, &g_array_index(words.phrases, struct phrase, 0), false);
	description_finish(&words);
}

/* Those from `first_passing` on are of the focus or the finger. */
static void announce(struct read_aloud *aloud, const GPtrArray *news, guint first_passing,
		     moment now)
{
	const struct narration *narration = &aloud->host->narration;

	for (guint i = 0; i < news->len; i++) {
		const struct phrase *phrase = news->pdata[i];

		if (phrase->recorded != narration->settings || !narration_is_heard(narration, now))
			announcer_add(aloud->announcer, phrase, i >= first_passing);
	}
}

moment read_aloud_follow(struct read_aloud *aloud, struct input_scope scope,
			 const struct touch_target *focused, moment now)
{
	moment wake = read_aloud_step(aloud, now);

	if (!aloud->announcer || scope.state->curtained || scope.state->notice)
		return wake;

	const struct narration *narration = &aloud->host->narration;
	bool has_new_recording =
		narration->count != aloud->narration_count && narration_is_heard(narration, now);
	moment asks_at = aloud->is_finger_down ? aloud->finger.time + millis(DWELL_MS) : NEVER;
	g_autoptr(GPtrArray) news = g_ptr_array_new();

	follow_screen(aloud, scope, news);

	guint first_passing = news->len;

	follow_target(&aloud->focused, scope, focused, news);

	guint first_touched = news->len;

	follow_target(&aloud->touched, scope,
		      now >= asks_at ? input_target_at(scope, aloud->finger.at) : NULL, news);
	if (has_new_recording || news->len > first_touched || (news->len && aloud->has_acted))
		interrupt(aloud, has_new_recording, now);
	if (aloud->is_new)
		confirm(aloud, aloud->screen.ui);
	/* In the sheet, all that is new is the switch itself. */
	if (!aloud->is_new || scope.state->sheet == SHEET_NONE)
		announce(aloud, news, first_passing, now);
	aloud->is_new = false;
	aloud->narration_count = narration->count;
	return moment_earlier(announcer_step(aloud->announcer, now),
			      now < asks_at ? asks_at : NEVER);
}
