/* The inside of a visit, for the files that make it up: visit.c moves between places,
 * visit_input.c takes touches, keys and commands, and visit_host.c answers the game. */
#pragma once

#include "kiosk/chrome/chrome.h"
#include "kiosk/touch/hands.h"
#include "kiosk/usage/tally.h"
#include "kiosk/visit/art_loader.h"
#include "kiosk/visit/play.h"
#include "kiosk/visit/visit.h"

enum { KEYS_AHEAD = 32 };

struct destination {
	enum place place;
	const struct activity *activity; /* NULL in the menu */
};

struct visit {
	struct activity_host host; /* first, so that a game's calls can get back here */
	struct platform *platform;
	const struct kiosk_options *options;
	const struct exhibit *exhibit;

	struct activity_list activities;
	struct art_loader loader;
	bool is_resting; /* the art loader is to stay empty */
	struct play play;
	struct chrome_parts parts; /* its scene is NULL while there is no screen */
	struct chrome *chrome;
	struct chrome_state state;

	const struct activity *activity; /* in this place */
	struct destination next;
	moment arrival; /* at the next destination, once the curtain has closed; NEVER while staying
			 */
	bool hurried;   /* the curtain is to jump, not fade, until this place is ready */

	/* Apart, so that a deal does not depend on how long the attract loop ran. */
	struct random deals, demonstrations;
	int demonstration; /* the next in the activity list */
	moment demonstration_end;

	bool attended;
	moment last_seen;
	moment closing_time; /* NEVER within opening hours */
	struct hands hands;
	struct tally tally;
	const struct settings *narrated;
	moment narration_end;
	moment reading_end; /* of the latest story, for a slow reader */

	struct focus focus, focus_under_sheet, focus_in_menu;
	struct stops stops;
	enum press keys[KEYS_AHEAD]; /* pressed, and waiting for the place to be ready */
	int key_count;
};

static inline moment visit_now(const struct visit *visit)
{
	return visit->platform->ops->now(visit->platform);
}

static inline const char *visit_language(const struct visit *visit)
{
	return visit->exhibit->languages[visit->state.choices.language];
}

/* visit.c */

/* A visitor has done something. Starts a visit if there is none, and ends any countdown. */
void visit_attend(struct visit *visit);
void visit_go(struct visit *visit, struct destination destination);
/* The same, without waiting for the curtain. */
void visit_arrive(struct visit *visit, struct destination destination);
moment visit_timeout(const struct visit *visit);
/* The menu, or the only activity. */
struct destination visit_home(const struct visit *visit);
/* Brings the game and the screen into line with the state. Never call it from a widget. */
void visit_settle(struct visit *visit);

/* visit_input.c */

void visit_obey(void *data, int command, moment now);
void visit_set_volume(struct visit *visit);
/* Acts on the keys that are waiting, if the place is ready for them. */
void visit_take_keys(struct visit *visit);
/* NULL if there is none to show. */
const struct stop *visit_focused(struct visit *visit);

/* visit_host.c */

struct activity_host visit_host(struct jobs *jobs);
/* NULL only stops what is being narrated. Any story is taken to have been read. */
void visit_narrate(struct visit *visit, const struct settings *settings);
