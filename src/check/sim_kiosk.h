/* Runs the real kiosk on the simulated platform, one step at a time. */
#pragma once

#include "check/checker.h"
#include "kiosk/kiosk.h"
#include "kiosk/visit/visit.h"

struct sim_kiosk {
	struct checker *checker;
	struct platform *platform;
	struct kiosk *kiosk;
	struct visit *visit;
	struct resource_use *load; /* counts what is played from now on */
	const char *language;
	bool large_text;

	const struct step *step;
	GArray *faults;       /* struct text_fault, since the last screenshot */
	GHashTable *reported; /* faults, by kind, language and words */
	GStringChunk *words;
};

/* Takes over `exhibit`. `sim` must not be moved until sim_kiosk_finish. */
void sim_kiosk_init(struct sim_kiosk *sim, struct checker *checker, struct exhibit *exhibit);
void sim_kiosk_finish(struct sim_kiosk *sim);

void sim_kiosk_set_style(struct sim_kiosk *sim, int language, bool large_text);
bool sim_kiosk_open(struct sim_kiosk *sim, const struct activity *activity, struct error *error);
void sim_kiosk_wait(struct sim_kiosk *sim, int milliseconds);

/* Like sim_kiosk_wait, but keeps the visit from timing out. */
void sim_kiosk_attend(struct sim_kiosk *sim, int milliseconds);

/* Selects one of the open activity's targets, as a visitor might. */
void sim_kiosk_select_any(struct sim_kiosk *sim, struct random *random);

/* Plays so as to show an object's text, restarting the game if need be. Call it with `turn` from 0
 * until it returns false: an object with a destination goes to a wrong place first, and then to the
 * right one. */
bool sim_kiosk_show_object(struct sim_kiosk *sim, const struct object *object, int turn);

/* Plays to the end, or goes straight there if that takes more than a list of moves. False if the
 * activity has no end. */
bool sim_kiosk_show_ending(struct sim_kiosk *sim);

/* The screen as it stands. */
struct bitmap sim_kiosk_view(struct sim_kiosk *sim);

/* Keeps a screenshot, and reports the text that did not fit on it. With larger text,
 * only a screen with such a fault is kept. */
struct location sim_kiosk_record(struct sim_kiosk *sim, const struct activity *activity,
				 enum screenshot_kind kind, const char *title);
