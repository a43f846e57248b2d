/* The protocol between trial.c and its child: the child's arguments, and the lines that it
 * prints. */
#pragma once

/* The child's arguments. The screen is upright. */
enum trial_argument {
	ARGUMENT_COMMAND,
	ARGUMENT_WIDTH,
	ARGUMENT_HEIGHT,
	ARGUMENT_ROTATION,
	ARGUMENT_DENSITY, /* pixels a millimetre, times DENSITY_SCALE */
	ARGUMENT_IS_TABLE,
	ARGUMENT_ROOM,
	ARGUMENT_IS_UPDATE,
	ARGUMENT_FOLDER,
	ARGUMENT_COUNT,
};

#define DENSITY_SCALE 1e14

/* The fields of a line, with tabs between them, each as g_strescape writes it. All but the first
 * may be empty or missing. */
enum { FIELD_TEXT, FIELD_FILE, FIELD_LINE, FIELD_SECTION, FIELD_KEY, FIELD_LANGUAGE, FIELD_COUNT };

/* The letter that starts each line that it prints. */
enum trial_message {
	MESSAGE_SUBJECT = 's',  /* what it is about to try, and so what to blame if it dies */
	MESSAGE_PROGRESS = '%', /* in thousandths; also shows that it has not hung */
	MESSAGE_STAGE = 'g',    /* an enum trial_stage */
	MESSAGE_PROBLEM = 'p',
	MESSAGE_OUT_OF_MEMORY = 'm',
	MESSAGE_PEAK = 'r', /* the next of `peaks` */
	MESSAGE_END = 'e',
};
