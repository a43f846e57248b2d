/* Read aloud: speaks whatever is new on the screen, and then whatever has the focus or lies under a
 * finger. What a visitor brings about interrupts, and what follows by itself waits its turn. */
#pragma once

#include "kiosk/visit/announcer.h"
#include "kiosk/visit/input.h"

/* Presses in quick succession, by which a visitor who cannot see asks for speech. */
struct shortcut {
	int count;
	int last;
	moment time;
};

/* Set `host`, and zero the rest. */
struct read_aloud {
	struct activity_host *host;
	struct announcer *announcer;                 /* NULL while it is off */
	struct description screen, focused, touched; /* as they were at the last frame */
	int narration_count;                         /* likewise */
	bool has_acted, is_new;
	struct contact finger; /* the latest, with the time at which it landed */
	bool is_finger_down;
	struct shortcut shortcut;
};

void read_aloud_finish(struct read_aloud *aloud);

/* These two return whether it completes the shortcut: previous and next by turns, three times
 * each; or three taps on the access button. Give the first every key, and the second every
 * command. */
bool read_aloud_note_key(struct read_aloud *aloud, enum press key, moment now);
bool read_aloud_note_command(struct read_aloud *aloud, int command, moment now);
void read_aloud_note_touch(struct read_aloud *aloud, const struct contact *contact);

/* The next frame is read in full. */
void read_aloud_repeat(struct read_aloud *aloud);

/* These return when to call them next. The first follows the visitor's choice and the clock, and
 * the second is for each frame. `focused` may be NULL. */
moment read_aloud_step(struct read_aloud *aloud, moment now);
moment read_aloud_follow(struct read_aloud *aloud, struct input_scope scope,
			 const struct touch_target *focused, moment now);

bool read_aloud_is_speaking(const struct read_aloud *aloud);
