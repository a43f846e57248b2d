#include "preview/orders.h"

#include "base/screen.h"
#include "input/words.h"

#include <glib.h>

enum { MOST_WORDS = 6, MOST_AGE_MS = 60000, MOST_NOTCHES = 20 };

/* In the order of enum preview_verb. */
static const char *const verbs[] = {"screen",   "view",  "touch",   "wheel",   "press",
				    "language", "show",  "attract", "inspect", "sound",
				    "seen",     "draft", NULL};

/* A letter for each word that follows; see parse_word. Capitals may be left out. */
static const struct {
	const char *pattern;
	const char *const *choices;
} forms[] = {
	[VERB_SCREEN] = {.pattern = "sdc", .choices = (const char *[]){"wall", "table", NULL}},
	[VERB_VIEW] = {.pattern = "n"},
	[VERB_TOUCH] = {.pattern = "cnxya",
			.choices = (const char *[]){"down", "move", "up", "cancel", NULL}},
	[VERB_WHEEL] = {.pattern = "xyw"},
	[VERB_PRESS] = {.pattern = "c", .choices = press_names},
	[VERB_LANGUAGE] = {.pattern = "t"},
	[VERB_SHOW] = {.pattern = "tK"},
	[VERB_ATTRACT] = {.pattern = ""},
	[VERB_INSPECT] = {.pattern = "nxy"},
	[VERB_SOUND] = {.pattern = "c", .choices = (const char *[]){"off", "on", NULL}},
	[VERB_SEEN] = {.pattern = "n"},
	[VERB_DRAFT] = {.pattern = "cB", .choices = (const char *[]){"ini", "files", NULL}},
};

static bool parse_name(const char *word, char **name, struct error *error)
{
	*name = g_uri_unescape_string(word, NULL);
	return (*name && g_utf8_validate(*name, -1, NULL)) ||
	       error_set(error, "expected UTF-8, escaped as in a URL");
}

static char *decode_text(const char *word)
{
	gsize length;
	g_autofree guchar *bytes = g_base64_decode(word, &length);

	return length ? g_strndup((const char *)bytes, length) : g_strdup("");
}

static bool parse_word(struct order *order, char letter, const char *word, struct error *error)
{
	switch (letter) {
	case 's':
		return word_size(word, &order->size, error);
	case 'd':
		return word_diagonal(word, &order->decimal, error);
	case 'w':
		return word_decimal(word, -MOST_NOTCHES, MOST_NOTCHES, &order->decimal, error);
	case 'c':
		return word_choice(word, forms[order->verb].choices, &order->choice, error);
	case 'n':
		return word_number(word, 0, INT32_MAX, &order->number, error);
	case 'a':
		return word_number(word, 0, MOST_AGE_MS, &order->age, error);
	case 'x':
		return word_number(word, 0, SCREEN_MAX_SIDE, &order->at.x, error);
	case 'y':
		return word_number(word, 0, SCREEN_MAX_SIDE, &order->at.y, error);
	case 't':
		return parse_name(word, &order->text, error);
	case 'K':
		return parse_name(word, &order->key, error);
	default:
		order->text = decode_text(word);
		return true;
	}
}

bool order_parse(struct order *order, const char *line, struct error *error)
{
	g_auto(GStrv) words = g_strsplit(line, " ", MOST_WORDS + 1);
	int verb;

	*order = (struct order){0};
	if (!word_choice(words[0] ? words[0] : "", verbs, &verb, error))
		return false;
	order->verb = verb;

	const char *letter = forms[verb].pattern;
	char **word = words + 1;

	for (; *letter && *word; letter++, word++)
		if (!parse_word(order, *letter, *word, error))
			return error_prefix(error, "%s", verbs[verb]);
	return (!*word && !g_ascii_islower(*letter)) ||
	       error_set(error, "%s: too %s words", verbs[verb], *word ? "many" : "few");
}

void order_finish(struct order *order)
{
	g_free(order->text);
	g_free(order->key);
}
