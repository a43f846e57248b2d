/* The real kiosk on a simulated screen, worked one step at a time. */
#pragma once

#include "check/checker.h"
#include "kiosk/tour.h"

struct sim_kiosk {
	struct checker *checker;
	struct platform *platform;
	struct kiosk *kiosk;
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

/* The open game's `rehearse`; false if it has none. */
bool sim_kiosk_rehearse(struct sim_kiosk *sim, const struct object *object);

/* The screen as it stands. */
struct bitmap sim_kiosk_view(struct sim_kiosk *sim);

/* Keeps a screenshot, and reports the text that did not fit on it. With larger text,
 * only a screen with such a fault is kept. */
struct location sim_kiosk_record(struct sim_kiosk *sim, const struct activity *activity,
				 enum screenshot_kind kind, const char *title);
