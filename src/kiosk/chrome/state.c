#include "kiosk/chrome/state.h"

static void change_volume(struct choices *choices, int steps)
{
	int step = divide_up(choices->volume_cap, VOLUME_STEPS);

	choices->volume = int_clamp(choices->volume + steps * step, step, choices->volume_cap);
	choices->muted = false;
}

void chrome_state_obey(struct chrome_state *state, enum command command)
{
	struct choices *choices = &state->choices;
	enum sheet_kind sheet = command == COMMAND_ACCESS ? SHEET_ACCESS : SHEET_LANGUAGES;

	choices->large_text ^= command == COMMAND_LARGE_TEXT;
	choices->reduced_motion ^= command == COMMAND_REDUCED_MOTION;
	choices->strip ^= command == COMMAND_STRIP;
	choices->muted ^= command == COMMAND_MUTE;
	choices->reads_aloud ^= command == COMMAND_READ_ALOUD;
	if (command == COMMAND_READ_ALOUD && choices->reads_aloud)
		choices->muted = false;
	state->page += (command == COMMAND_NEXT_PAGE) - (command == COMMAND_PREVIOUS_PAGE);
	if (command == COMMAND_QUIETER || command == COMMAND_LOUDER)
		change_volume(choices, command == COMMAND_LOUDER ? 1 : -1);
	if (command == COMMAND_LANGUAGES || command == COMMAND_ACCESS)
		state->sheet = state->sheet == sheet ? SHEET_NONE : sheet;
	if (command >= COMMAND_LANGUAGE)
		choices->language = (int)command - COMMAND_LANGUAGE;
	if (command == COMMAND_CLOSE || command == COMMAND_STRIP ||
	    (command >= COMMAND_LANGUAGE && state->sheet == SHEET_LANGUAGES))
		state->sheet = SHEET_NONE;
}
