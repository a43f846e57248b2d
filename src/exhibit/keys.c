#include "exhibit/keys.h"

#include "exhibit/exhibit.h"

const struct key exhibit_keys[] = {
	{"format", VALUE_NUMBER, 1, EXHIBIT_FORMAT, .help = "The version of this file's rules",
	 .example = "1"},
	{"title", VALUE_TEXT, .help = "Shown on the first screen and above the menu",
	 .example = "Life on the coast"},
	{"invitation", VALUE_TEXT, .help = "Shown while nobody is playing",
	 .example = "Touch to dive in"},
	{"languages", VALUE_NAMES, .help = "The languages on offer, the usual one first",
	 .example = "en, fr"},
	{"timeout", VALUE_NUMBER, 1, 86400, .help = "Seconds without a touch before the countdown",
	 .example = "60"},
	{"font", VALUE_FONT, .help = "Your own font file", .example = "_brand/museum.ttf"},
	{"logo", VALUE_PICTURE, .help = "Your logo", .example = "_brand/logo.png"},
	{"background", VALUE_COLOUR, .help = "The colour behind everything", .example = "#10242e"},
	{"panel", VALUE_COLOUR, .help = "The colour of cards and buttons", .example = "#f7f1e3"},
	{"ink", VALUE_COLOUR, .help = "The colour of the text on them", .example = "#14262f"},
	{"accent", VALUE_COLOUR, .help = "The colour of highlights", .example = "#f2a93b"},
	{NULL},
};

#define DESCRIPTION_KEYS \
	{"title", VALUE_TEXT, .help = "Its name, as visitors see it", .example = ""}, \
		{"text", VALUE_TEXT, .help = "Its story; *stars* make italics", .example = ""}, \
		{"credit", VALUE_TEXT, .help = "Who made or lent it", .example = ""}, \
		{"sound", VALUE_SOUND, .help = "A recording to play", \
		 .example = "_sounds/story.ogg"}, \
	{ \
		"caption", VALUE_TEXT, .help = "The recording's words", .example = "" \
	}

const struct key activity_keys[] = {
	{"type", VALUE_CHOICE, .help = "The game: puzzle, explore, find, sort or runner",
	 .example = "puzzle"},
	DESCRIPTION_KEYS,
	{"poster", VALUE_PICTURE, .help = "Another picture for its card in the menu",
	 .example = "_photos/poster.jpg"},
	{NULL},
};

/* In the order of enum role. */
static const char *const roles[] = {"object", "scenery", "overlay", "hotspot", NULL};

const struct key object_keys[] = {
	DESCRIPTION_KEYS,
	{"photo", VALUE_PICTURE, .help = "A picture for its card", .example = "_photos/photo.jpg"},
	{"role", VALUE_CHOICE, .choices = roles,
	 .help = "object, scenery (blocks touches), overlay (touches pass through) or hotspot (unseen)",
	 .example = "object"},
	{NULL},
};
