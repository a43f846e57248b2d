#include "exhibit/keys.h"

#include "exhibit/exhibit.h"

/* In the order of enum role. */
static const char *const roles[] = {"object", "scenery", "overlay", "hotspot", NULL};

/* clang-format off */
const struct key exhibit_keys[] = {
	{.name = "format", .kind = VALUE_NUMBER, .low = 1, .high = EXHIBIT_FORMAT,
	 .default_value = "1", .help = "The version of this file's rules"},
	{.name = "title", .kind = VALUE_TEXT, .default_note = "the folder's name",
	 .help = "Shown on the first screen and above the menu"},
	{.name = "invitation", .kind = VALUE_TEXT, .default_note = "built in",
	 .help = "Shown while nobody is playing", .example = "Touch to dive in"},
	{.name = "languages", .kind = VALUE_NAMES, .default_value = "en",
	 .help = "The languages on offer, as codes such as en, fr, pt-BR; the usual one first",
	 .example = "en, fr"},
	{.name = "timeout", .kind = VALUE_NUMBER, .low = 1, .high = 86400, .default_value = "60",
	 .help = "Seconds without a visitor before the countdown"},
	{.name = "font", .kind = VALUE_FONT,
	 .help = "Your own font; installed fonts supply the letters that it lacks",
	 .example = "_brand/museum.ttf"},
	{.name = "logo", .kind = VALUE_PICTURE, .help = "Your logo", .example = "_brand/logo.png"},
	{.name = "background", .kind = VALUE_COLOUR, .default_value = "#10242e",
	 .help = "The colour behind everything"},
	{.name = "panel", .kind = VALUE_COLOUR, .default_value = "#f7f1e3",
	 .help = "The colour of cards and buttons"},
	{.name = "ink", .kind = VALUE_COLOUR, .default_note = "to suit the panel",
	 .help = "The colour of the text on them, corrected if its contrast is under 4.5:1",
	 .example = "#14262f"},
	{.name = "accent", .kind = VALUE_COLOUR, .default_value = "#f2a93b",
	 .help = "The colour of highlights"},
	{0},
};

#define DESCRIPTION_KEYS \
	{.name = "title", .kind = VALUE_TEXT, \
	 .default_note = "from its name, so that oak-wood is \"Oak wood\"", \
	 .help = "Its name, as visitors see it"}, \
	{.name = "text", .kind = VALUE_TEXT, .help = "Its story; *stars* make italics"}, \
	{.name = "credit", .kind = VALUE_TEXT, .help = "Who made or lent it"}, \
	{.name = "sound", .kind = VALUE_SOUND, .help = "A recording to play", \
	 .example = "_sounds/story.ogg"}, \
	{.name = "caption", .kind = VALUE_TEXT, .help = "The recording's words"}

const struct key activity_keys[] = {
	{.name = "type", .kind = VALUE_CHOICE, .default_note = "by its file or folder",
	 .help = "The kind of activity"},
	DESCRIPTION_KEYS,
	{.name = "poster", .kind = VALUE_PICTURE,
	 .help = "Another picture for its card in the menu", .example = "_photos/poster.jpg"},
	{0},
};

const struct key object_keys[] = {
	DESCRIPTION_KEYS,
	{.name = "photo", .kind = VALUE_PICTURE, .help = "A picture for its card",
	 .example = "_photos/photo.jpg"},
	{.name = "role", .kind = VALUE_CHOICE, .choices = roles, .default_value = "object",
	 .default_note = "or scenery for the bottom layer",
	 .help = "Scenery blocks touches, an overlay lets them through, and a hotspot is unseen"},
	{0},
};
/* clang-format on */
