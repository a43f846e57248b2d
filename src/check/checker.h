/* One run of `vitrine check`: what its steps share, and the steps themselves. */
#pragma once

#include "activities/activity.h"
#include "check/board_model.h"
#include "check/screenshots.h"
#include "exhibit/findings.h"
#include "platform/sim.h"

struct check_options {
	const char *folder;
	struct sim_options sim; /* without its steps */
	uint64_t seed;
	bool has_height;
	double height;      /* of the picture's lower edge above the floor, in millimetres */
	double tilt;        /* degrees back from upright; 90 for a table */
	const char *report; /* the HTML file to write, or NULL */
	bool json;
};

/* What a finding is about. Zeroed, it is about the whole exhibit. */
struct location {
	const struct activity *activity;
	int screenshot;                /* the one that shows it, counting from 1; 0 for none */
	struct rect area;              /* on the screen; empty for none */
	struct source_location source; /* by default the activity's */
};

/* The memory and drawing work of playing. All but `peak_bytes` are counted and not timed, so they
 * are the same on every machine. */
struct resource_use {
	size_t picture_bytes; /* the most that were held at once */
	int64_t peak_bytes;   /* resident, as the trial measured it */
	int64_t frames;
	double heaviest_ms[BOARD_COUNT], total_ms[BOARD_COUNT]; /* by board_model.h */
};

struct checker {
	const struct check_options *options;
	const struct exhibit *exhibit;
	struct screen screen;
	struct findings findings;
	GHashTable *reported;            /* their messages */
	struct reach *reach;             /* during the playthrough */
	struct screenshots *screenshots; /* NULL if there is to be no report */

	/* One entry for each activity. */
	bool *unplayable;
	struct resource_use *loads;

	struct resource_use shell; /* the attract loop and the menu */
};

void checker_init(struct checker *checker, const struct check_options *options,
		  const struct exhibit *exhibit);
void checker_finish(struct checker *checker);

/* Adds a finding, unless one has this message already. */
void checker_report(struct checker *checker, enum severity severity, struct location location,
		    const char *format, ...) PRINTF_LIKE(4, 5);

/* "2 problems to mend, with 1 piece of advice". The caller's, to g_free. */
char *checker_summary(const struct checker *checker);

static inline int activity_index(const struct checker *checker, const struct activity *activity)
{
	return (int)(activity - checker->exhibit->activities);
}

/* Calls `visit` for the settings of the exhibit, its labels, and each activity and object.
 * `activity` is NULL for the first two. */
typedef void settings_visitor(struct checker *checker, const struct settings *settings,
			      const struct activity *activity, void *data);
void checker_each_settings(struct checker *checker, settings_visitor *visit, void *data);

/* Translations, missing glyphs and contrast. */
void check_texts(struct checker *checker, struct fonts *fonts);

/* A part of that: missing languages, missing glyphs, and times that do not suit the film. */
void check_subtitles(struct checker *checker, struct fonts *fonts);

/* `place` starts the message. */
void check_report_glyph(struct checker *checker, const char *place, uint32_t character,
			struct location location);

/* Reports text that did not fit as it was drawn at `location`. */
void check_text_fault(struct checker *checker, const struct text_fault *fault, bool large_text,
		      struct location location);

/* The open game, once its opening animation is over. `location` refers to its first screenshot. */
struct opened_activity {
	const void *art;
	const struct ui *ui;
	const struct bitmap *view; /* empty if there is to be no report */
	struct location location;
};

void check_art(struct checker *checker, const struct opened_activity *opened);

/* Checks that each object of layered art is visible and large enough to touch. */
void check_touches(struct checker *checker, const struct opened_activity *opened,
		   const struct layered_art *art);
