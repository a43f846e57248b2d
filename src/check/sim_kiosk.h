/* The real kiosk on a simulated screen, worked one step at a time. */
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
	GArray *faults;       /* struct text_fault, since the last picture */
	GHashTable *reported; /* faults, by kind, language and words */
	GStringChunk *words;
};

/* Takes over `exhibit`. It must stay where it is until sim_kiosk_finish. */
void sim_kiosk_init(struct sim_kiosk *sim, struct checker *checker, struct exhibit *exhibit);
void sim_kiosk_finish(struct sim_kiosk *sim);

void sim_kiosk_set_style(struct sim_kiosk *sim, int language, bool large_text);
bool sim_kiosk_open(struct sim_kiosk *sim, const struct activity *activity, struct error *error);
void sim_kiosk_wait(struct sim_kiosk *sim, int milliseconds);

/* The same with a visitor present, however short the exhibit's timeout. */
void sim_kiosk_attend(struct sim_kiosk *sim, int milliseconds);

/* Selects one of the open activity's targets, as a visitor might. */
void sim_kiosk_select_any(struct sim_kiosk *sim, struct random *random);

/* Plays so as to show what visitors may read about an object, dealing again if need be. `turn`
 * counts from 0: what belongs somewhere is first put in the wrong place. False if there is no more.
 */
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
