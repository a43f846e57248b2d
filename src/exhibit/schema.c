#include "exhibit/schema.h"

#include <string.h>

/* In the order of enum role. */
static const char *const roles[] = {"object", "scenery", "overlay", "hotspot", NULL};

/* In the order of enum look. */
static const char *const looks[] = {"playful", "plain", NULL};

/* clang-format off */
static const struct key exhibit_keys[] = {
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
	{.name = "attract", .kind = VALUE_NAMES, .default_note = "every activity",
	 .help = "The activities that show while nobody is there, in order; or none",
	 .example = "harbour, old-photographs"},
	{.name = "look", .kind = VALUE_CHOICE, .choices = looks, .default_value = "playful",
	 .help = "Plain has flat colour and square corners, and puts nothing on or around a picture"},
	{.name = "font", .kind = VALUE_FONT,
	 .help = "Your own font, for all languages or for one; installed fonts supply the letters that it lacks",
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

#define LABEL_KEYS \
	{.name = "title", .kind = VALUE_TEXT, \
	 .default_note = "from its name, so that oak-wood is \"Oak wood\"", \
	 .help = "Its name, as visitors see it"}, \
	{.name = "text", .kind = VALUE_TEXT, .help = "Its story; *stars* make italics"}, \
	{.name = "credit", .kind = VALUE_TEXT, .help = "Who made or lent it"}

#define DESCRIPTION_KEYS \
	LABEL_KEYS, \
	{.name = "sound", .kind = VALUE_SOUND, .help = "A recording to play", \
	 .example = "_sounds/story.ogg"}, \
	{.name = "caption", .kind = VALUE_TEXT, .may_name_subtitles = true, \
	 .help = "The recording's words"}, \
	{.name = "subtitles", .kind = VALUE_SUBTITLES, \
	 .default_note = "a file beside it with its name, such as launch.srt or launch.fr.vtt", \
	 .help = "The timed words of its film, or else of its recording", \
	 .example = "_subtitles/story.srt"}

#define POSTER_KEY \
	{.name = "poster", .kind = VALUE_PICTURE, \
	 .help = "Another picture for its card in the menu", .example = "_photos/poster.jpg"}

static const struct key submenu_keys[] = {LABEL_KEYS, POSTER_KEY, {0}};

/* `type` comes first, and gets its choices from the schema. */
static const struct key activity_keys[] = {
	{.name = "type", .kind = VALUE_CHOICE, .default_note = "as its file or folder suggests",
	 .help = "The kind of activity"},
	DESCRIPTION_KEYS,
	{.name = "ambience", .kind = VALUE_SOUND,
	 .help = "A recording that loops quietly beneath its other sounds",
	 .example = "_sounds/forest.ogg"},
	POSTER_KEY,
	{.name = "menu", .kind = VALUE_STRING, .default_note = "that of its folder",
	 .help = "The page of the menu that holds it", .example = "history"},
	{0},
};

static const struct key object_keys[] = {
	DESCRIPTION_KEYS,
	{.name = "photo", .kind = VALUE_PICTURE, .help = "A picture for its card",
	 .example = "_photos/photo.jpg"},
	{.name = "role", .kind = VALUE_CHOICE, .choices = roles, .default_value = "object",
	 .default_note = "or scenery for the bottom layer",
	 .help = "Scenery blocks touches, an overlay lets them through, and a hotspot is unseen"},
	{0},
};
/* clang-format on */

const struct key *keys_find(const struct key *table, const char *name)
{
	for (const struct key *key = table; key && key->name; key++)
		if (strcmp(key->name, name) == 0)
			return key;
	return NULL;
}

void keys_list(const struct key *table, GPtrArray *names)
{
	for (const struct key *key = table; key->name; key++)
		g_ptr_array_add(names, (char *)key->name);
}

char *key_describe_values(const struct key *key, const char *quote)
{
	static const char *const flags[] = {"yes", "no", NULL};
	static const char *const words[] = {[VALUE_TEXT] = "text",
					    [VALUE_STRING] = "text",
					    [VALUE_COLOUR] = "a colour",
					    [VALUE_NAMES] = "a list",
					    [VALUE_PICTURE] = "a picture",
					    [VALUE_SOUND] = "a sound file",
					    [VALUE_FILM] = "a film",
					    [VALUE_SUBTITLES] = "an SRT or WebVTT file",
					    [VALUE_FONT] = "a TrueType or OpenType file"};
	const char *const *choices = key->kind == VALUE_FLAG ? flags : key->choices;

	if (key->kind == VALUE_POINTS)
		return g_strdup_printf(key->high == 1
					       ? "%sX, Y%s, in percent of the picture"
					       : "%sX, Y; X, Y; ...%s, in percent of the picture",
				       quote, quote);

	GString *text = g_string_new(key->may_name_picture     ? "text, or a picture"
				     : key->may_name_subtitles ? "text, or an SRT or WebVTT file"
							       : words[key->kind]);

	for (int i = 0; choices && choices[i]; i++)
		g_string_append_printf(text, "%s%s%s%s",
				       !i               ? ""
				       : choices[i + 1] ? ", "
							: " or ",
				       quote, choices[i], quote);
	if (!text->len)
		g_string_printf(text, "%d", key->low);
	if (key->high > key->low)
		g_string_append_printf(text, " to %d%s", key->high,
				       key->kind == VALUE_DECIMAL ? ", decimals allowed" : "");
	return g_string_free(text, FALSE);
}

char *key_describe_default(const struct key *key, const char *quote)
{
	if (!key->default_value)
		return g_strdup(key->default_note ? key->default_note : "");
	return g_strconcat(quote, key->default_value, quote, key->default_note ? ", " : "",
			   key->default_note, NULL);
}

const struct key_table *schema_key_tables(const struct exhibit_schema *schema, struct arena *arena)
{
	guint kind_count = g_strv_length((char **)schema->kinds);
	guint label_count = g_strv_length((char **)schema->labels);
	const char **types = arena_allocate(arena, kind_count + 1, sizeof *types);
	struct key *labels = arena_allocate(arena, label_count + 1, sizeof *labels);
	struct key *common = arena_keep(arena, g_memdup2(activity_keys, sizeof activity_keys));
	struct key_table *tables =
		arena_allocate(arena, SECTION_OBJECT + 2 * kind_count + 2, sizeof *tables);
	struct key_table *next = tables;

	common->choices = types;
	for (guint i = 0; i < label_count; i++)
		labels[i] = (struct key){.name = schema->labels[i],
					 .kind = VALUE_TEXT,
					 .example = schema->english ? schema->english[i] : NULL};
	*next++ = (struct key_table){.section = SECTION_EXHIBIT, .keys = exhibit_keys};
	*next++ = (struct key_table){.section = SECTION_LABELS, .keys = labels};
	*next++ = (struct key_table){.section = SECTION_SUBMENU, .keys = submenu_keys};
	*next++ = (struct key_table){.section = SECTION_ACTIVITY, .keys = common};
	*next++ = (struct key_table){.section = SECTION_OBJECT, .keys = object_keys};
	for (guint i = 0; i < kind_count; i++) {
		const struct activity_kind *kind = schema->kinds[i];

		types[i] = kind->name;
		if (kind->keys)
			*next++ = (struct key_table){
				.section = SECTION_ACTIVITY, .kind = kind, .keys = kind->keys};
		if (kind->object_keys)
			*next++ = (struct key_table){
				.section = SECTION_OBJECT, .kind = kind, .keys = kind->object_keys};
	}
	return tables;
}

bool label_is_for_staff(const char *name)
{
	return g_str_has_prefix(name, "staff-") || g_str_has_prefix(name, "update-");
}
