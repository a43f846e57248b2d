/* What passes between a visit and its screen: the state goes down, and commands come up. */
#pragma once

#include "kiosk/attract/attraction.h"
#include "ui/panel.h"

enum {
	Z_ATTRACT_LANGUAGES = Z_KIOSK - 1,
	Z_CURTAIN,
	Z_INVITATION,
	Z_CAPTION,
	Z_SHEET,
	Z_BAR,
	Z_STRIP,
	Z_COUNTDOWN = Z_MODAL,
	Z_COUNTDOWN_LANGUAGES,
	Z_RING = Z_TOP,
	Z_RIPPLES,
	Z_NOTICE,
};

enum { VOLUME_STEPS = 10 };

/* What a visitor has set, which lasts until the reset. */
struct choices {
	int language; /* among the exhibit's */
	bool large_text, reduced_motion, strip, muted, reads_aloud;
	int volume; /* percent, at most `volume_cap` */
	int volume_cap;
};

/* From 0 to VOLUME_STEPS. */
static inline int choices_volume_level(const struct choices *choices)
{
	return choices->muted
		       ? 0
		       : divide_up(choices->volume * VOLUME_STEPS, int_max(choices->volume_cap, 1));
}

enum place { PLACE_ATTRACT, PLACE_MENU, PLACE_GAME };
enum sheet_kind { SHEET_NONE, SHEET_LANGUAGES, SHEET_ACCESS };

/* Words that go with a recording. */
struct subtitle {
	const char *words; /* NULL for none */
	moment start, end;
};

/* All that should be on the screen, apart from the game. */
struct chrome_state {
	struct choices choices;
	enum place place;
	enum sheet_kind sheet;
	enum rotation facing;          /* at a table, towards whoever touched last */
	struct attraction attraction;  /* in the attract loop */
	const struct submenu *submenu; /* in the menu; NULL for its first page */
	bool is_leaving;               /* for another place, once the curtain has closed */
	int page;                      /* of the menu; any number, as pages go round */
	bool curtained;                /* between two places, or while art loads */
	moment fade;                   /* how long the curtain takes to close or open */
	struct subtitle subtitle;
	bool is_bar_faint;  /* over a film that fills the screen */
	moment apology_end; /* for a film that has failed; else 0 */
	moment reset_at;    /* NEVER unless counting down */
	const char *notice; /* NULL for none */
	const char *notice_language;
	double progress;
};

/* The tag of a button. Each of the last three has a number added to it. */
enum command {
	COMMAND_HOME,
	COMMAND_BACK,
	COMMAND_LANGUAGES,
	COMMAND_ACCESS,
	COMMAND_CLOSE,
	COMMAND_LARGE_TEXT,
	COMMAND_REDUCED_MOTION,
	COMMAND_STRIP,
	COMMAND_QUIETER,
	COMMAND_LOUDER,
	COMMAND_MUTE,
	COMMAND_READ_ALOUD,
	COMMAND_PREVIOUS_PAGE,
	COMMAND_NEXT_PAGE = COMMAND_PREVIOUS_PAGE + 2, /* as panel_add_pager numbers them */
	COMMAND_KEY = 1 << 8,
	COMMAND_LANGUAGE = 1 << 9,
	COMMAND_ITEM = 1 << 24, /* of the menu, as menu_item_number counts */
};

struct command_handler {
	void (*obey)(void *data, int command, moment now);
	void *data;
};

/* It has no label. */
static inline struct button_spec command_button(struct command_handler handler, int command,
						const char *name, enum icon icon)
{
	return (struct button_spec){.icon = icon,
				    .name = name,
				    .pressed = handler.obey,
				    .data = handler.data,
				    .tag = command};
}

/* The screen as it is seen from the long side of a table; any other screen as it is. */
static inline struct screen screen_from_side(const struct screen *screen)
{
	struct screen seen = *screen;

	seen.size = size_rotate(screen->size, screen_near_facing(screen));
	return seen;
}

/* Carries out a command that only changes a choice, the sheet or the menu's page. */
void chrome_state_obey(struct chrome_state *state, enum command command);
