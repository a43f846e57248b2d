#include "cli/secrets.h"

#include "exhibit/names.h"

#define HIDDEN "(hidden)"

static const char *const secret_keys[] = {"pin", "wifi_password", "studio_password", "studio_token",
					  NULL};

static bool matches(const char *pattern, const char *text)
{
	return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

/* The key that the line has, or that it is plainly a misspelling of. */
static char *key_meant(const char *quote, const char *remedy)
{
	static const char hint[] = "did you mean \"";
	const char *guess = strstr(remedy, hint);

	if (guess)
		return g_strndup(guess + strlen(hint), strcspn(guess + strlen(hint), "\""));
	return g_ascii_strdown(quote, (gssize)strcspn(quote, " \t=:["));
}

/* An indented line carries on the value above it, so a secret may have become part of any. */
static bool is_public(const char *quote, const char *remedy, const struct key *keys)
{
	g_autofree char *meant = key_meant(quote, remedy);

	if (matches("\\bpin|pass|token", quote) || g_strv_contains(secret_keys, meant))
		return false;
	for (const struct key *key = keys; key->name; key++)
		if (strcmp(key->name, meant) == 0)
			return true;
	return matches("^\\[[a-z ]*\\]?$", quote);
}

/* As the reader joins lines and folds keys, only letters and digits are compared. */
static char *letters_of(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	g_autofree char *folded = name_fold(valid);
	GString *letters = g_string_new(NULL);

	for (const char *at = folded; *at; at = g_utf8_next_char(at))
		if (g_unichar_isalnum(g_utf8_get_char(at)))
			g_string_append_unichar(letters, g_utf8_get_char(at));
	return g_string_free(letters, FALSE);
}

/* The text is "QUOTE: REMEDY", and either may have ": " in it. The quote is as much of it as is in
 * the file. Returns the ": " before the remedy, or NULL if the text is all remedy. */
static const char *end_of_quote(const char *text, const char *file_letters)
{
	const char *end = strstr(text, ": ");

	for (const char *next; end && (next = strstr(end + 1, ": ")); end = next) {
		g_autofree char *piece = g_strndup(end, next - end);
		g_autofree char *letters = letters_of(piece);

		if (!strstr(file_letters, letters))
			break;
	}
	return end;
}

/* What comes before an "=" is taken for a key only if it looks like one. */
static char *without_value(const char *quote)
{
	g_autoptr(GRegex) form = g_regex_new(
		"^(?:[a-z_ -]+ =(?= )|(?:pin|(?:wifi|studio)_password|studio_token)\\b ?:?)",
		G_REGEX_CASELESS, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *key =
		g_regex_match(form, quote, 0, &match) ? g_match_info_fetch(match, 0) : NULL;

	return key ? g_strconcat(g_strchomp(key), " " HIDDEN, NULL) : g_strdup(HIDDEN);
}

/* NULL if it can stay as it is. */
static char *hide_quote(const char *problem, const char *path, const char *file_letters,
			const struct key *keys)
{
	const char *place = problem + strlen(path);

	if (!g_str_has_prefix(problem, path) || !matches("^:[0-9]+: (?!this text is not)", place))
		return NULL;

	const char *start = strchr(place, ' ') + 1;
	const char *end = end_of_quote(start, file_letters);
	g_autofree char *quote = end ? g_strndup(start, end - start) : NULL;

	if (!quote || is_public(quote, end, keys))
		return NULL;

	g_autofree char *shown = without_value(quote);

	return g_strdup_printf("%.*s%s%s", (int)(start - problem), problem, shown, end);
}

void secrets_hide_in_problems(GPtrArray *problems, const char *path, const struct key *keys)
{
	g_autofree char *text = NULL;
	g_autofree char *file_letters = NULL;

	for (guint i = 0; i < problems->len; i++) {
		/* A file that is no plain text of a sensible size has no line to quote. */
		if (!matches(":[0-9]+: ", problems->pdata[i]))
			continue;
		if (!file_letters)
			file_letters = letters_of(
				g_file_get_contents(path, &text, NULL, NULL) ? text : "");

		char *hidden = hide_quote(problems->pdata[i], path, file_letters, keys);

		if (hidden) {
			g_free(problems->pdata[i]);
			problems->pdata[i] = hidden;
		}
	}
}

char *secrets_hide_in_text(const char *text, const struct settings *settings)
{
	GString *hidden = g_string_new(text);

	for (const char *const *key = secret_keys; *key; key++) {
		const char *secret = settings_string(settings, *key);

		if (secret && *secret)
			g_string_replace(hidden, secret, HIDDEN, 0);
	}
	return g_string_free(hidden, FALSE);
}
