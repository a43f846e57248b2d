#include "exhibit/values.h"

#include "base/memory.h"
#include "exhibit/names.h"
#include "input/words.h"
#include "media/picture.h"

#include <stdlib.h>
#include <string.h>

char *value_unquote(const char *written)
{
	static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
	g_autofree char *text = name_without_marks(written);
	size_t length = strlen(text);

	for (int i = 0; i < COUNT_OF(pairs); i++) {
		size_t mark = strlen(pairs[i][0]);

		if (length >= 2 * mark && g_str_has_prefix(text, pairs[i][0]) &&
		    g_str_has_suffix(text, pairs[i][1]))
			return g_strndup(text + mark, length - 2 * mark);
	}
	return g_steal_pointer(&text);
}

char **value_split(const char *text, const char *separators)
{
	static const char *const other_commas[] = {"،", "、", "，"};
	g_autofree char *seen = name_without_marks(text);
	g_autoptr(GString) list = g_string_new(seen);

	for (int i = 0; i < COUNT_OF(other_commas); i++)
		g_string_replace(list, other_commas[i], ",", 0);
	return g_strsplit_set(list->str, separators, -1);
}

/* Many countries write 2,5 for 2.5. But 1,000 and 1.000 might be either one or a thousand. */
static bool read_number(char *text, double *number)
{
	const char *digits = text + (*text == '+' || *text == '-');
	const char *mark = digits + strspn(digits, G_CSET_DIGITS);
	size_t decimals = *mark == '.' || *mark == ',' ? strspn(mark + 1, G_CSET_DIGITS) : 0;
	bool is_ambiguous = decimals == 3 && mark > digits && *digits != '0';

	if (decimals ? mark[1 + decimals] || is_ambiguous : *mark || mark == digits)
		return false;
	*number = g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL);
	return true;
}

/* Keyboards for Arabic, Persian and Hindi type their own digits. */
static void use_western_digits(char *text)
{
	enum { ARABIC_DECIMAL_POINT = 0x66b };
	char *to = text;

	for (const char *at = text, *next; *at; at = next) {
		gunichar letter = g_utf8_get_char(at);

		next = g_utf8_next_char(at);
		if (g_unichar_isdigit(letter))
			letter = (gunichar)('0' + g_unichar_digit_value(letter));
		to += g_unichar_to_utf8(letter == ARABIC_DECIMAL_POINT ? '.' : letter, to);
	}
	*to = '\0';
}

static bool parse_number(struct value *value, char *text, struct error *error)
{
	const struct key *key = value->key;
	double number = 0;

	use_western_digits(text);
	if (key->low == key->high && !(read_number(text, &number) && number == key->low))
		return error_set(error, "expected %d", key->low);
	if (!read_number(text, &number))
		return error_set(error, "expected %d to %d, as a plain number", key->low,
				 key->high);
	if (number < key->low || number > key->high)
		return error_set(error, "expected %d to %d", key->low, key->high);
	value->number = number;
	return key->kind == VALUE_DECIMAL || (int)number == number ||
	       error_set(error, "expected %d to %d, as a whole number", key->low, key->high);
}

static bool parse_flag(struct value *value, const char *text, struct error *error)
{
	static const char *const yes[] = {"yes", "true", "on", "1", NULL};
	static const char *const no[] = {"no", "false", "off", "0", NULL};

	value->number = g_strv_contains(yes, text);
	return value->number > 0 || g_strv_contains(no, text) ||
	       error_set(error, "expected yes or no");
}

static bool parse_choice(struct value *value, const char *text, struct error *error)
{
	struct nearest nearest = {.wanted = text};
	int index;

	if (word_choice(text, value->key->choices, &index, error)) {
		value->number = index;
		return true;
	}
	for (const char *const *choice = value->key->choices; *choice; choice++)
		nearest_offer(&nearest, *choice);

	g_autofree char *hint = nearest_hint(&nearest);

	if (nearest_is_close(&nearest))
		g_strlcat(error->message, hint, sizeof error->message);
	return false;
}

static bool parse_colour(struct value *value, const char *text, struct error *error)
{
	const char *digits = text + (*text == '#');
	size_t count = strspn(digits, G_CSET_DIGITS "abcdef");
	bool is_short = count == 3 && digits != text;

	if (digits[count] || (count != 6 && !is_short))
		return error_set(error,
				 "expected a colour as paint programs give it, like #f2a93b");

	uint32_t rgb = (uint32_t)strtoul(digits, NULL, 16);

	if (is_short)
		rgb = ((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf)) * 0x11;
	value->colour = 0xff000000 | rgb;
	return true;
}

static bool parse_names(struct value *value, struct arena *arena, struct error *error)
{
	/* Quotation marks may be round the whole list, or round each name. */
	g_autofree char *inner = value_unquote(value->text);
	g_autofree char *mark = g_utf8_substring(value->text, 0, 1);
	g_auto(GStrv) parts = value_split(strstr(inner, mark) ? value->text : inner, ",;\n");
	const char **names = arena_allocate(arena, g_strv_length(parts) + 1, sizeof *names);
	int count = 0;

	for (char **part = parts; *part; part++)
		if (*g_strstrip(*part))
			names[count++] = arena_keep(arena, value_unquote(*part));
	value->names = names;
	return count || error_set(error, "expected names, with commas between them");
}

static bool parse_percent(char *text, double *fraction)
{
	char *end;
	double percent = g_ascii_strtod(g_strstrip(g_strdelimit(text, "%()", ' ')), &end);

	*fraction = percent / 100;
	return *text && percent >= 0 && percent <= 100 && !*end;
}

/* A comma parts the two numbers, so it cannot also be a decimal mark. */
static bool parse_point(const char *text, struct picture_point *point, struct error *error)
{
	g_auto(GStrv) numbers = value_split(text, ",");

	if (g_strv_length(numbers) > 2)
		return error_set(
			error,
			"write decimals with a point, and put \";\" between pairs: 42.5, 61");
	return (g_strv_length(numbers) == 2 && parse_percent(numbers[0], &point->x) &&
		parse_percent(numbers[1], &point->y)) ||
	       error_set(
		       error,
		       "expected two numbers from 0 to 100, the percent across and down the picture, like 42, 61.5");
}

static bool parse_points(struct value *value, char *text, struct arena *arena, struct error *error)
{
	const struct key *key = value->key;

	use_western_digits(text);

	g_auto(GStrv) pairs = g_regex_split_simple("[;؛；\n]", text, 0, 0);
	struct picture_point *points =
		arena_allocate(arena, g_strv_length(pairs) + 1, sizeof *points);
	int count = 0;

	for (char **pair = pairs; *pair; pair++)
		if (*g_strstrip(*pair) && !parse_point(*pair, &points[count++], error))
			return false;
	value->points = (struct picture_points){.all = points, .count = count};
	if (count >= key->low && count <= key->high)
		return true;
	if (key->high == 1)
		return error_set(error, "expected one pair of numbers, like 42, 61.5");
	return error_set(error, "expected %d to %d corners, with \";\" between them", key->low,
			 key->high);
}

static bool parse_string(struct value *value, struct arena *arena, struct error *error)
{
	g_autofree char *seen = name_without_marks(value->text);

	value->string = arena_keep(arena, value_unquote(seen));
	return strcmp(value->string, seen) != 0 || !g_regex_match_simple(" (;|# )", seen, 0, 0) ||
	       error_set(error, "put quotation marks around it, if all of it is meant");
}

bool value_names_file(const struct key *key, const char *written)
{
	if (!key->may_name_picture && !key->may_name_subtitles)
		return key_names_file(key);

	g_autofree char *name = value_unquote(written);

	return key->may_name_picture ? picture_has_extension(name)
				     : name_ends_in(name, SUBTITLE_ENDINGS);
}

bool value_parse(struct value *value, struct arena *arena, struct error *error)
{
	if (value->key->kind == VALUE_TEXT)
		return true;
	if (value->key->kind == VALUE_STRING)
		return parse_string(value, arena, error);
	if (value->key->kind == VALUE_NAMES)
		return parse_names(value, arena, error);

	g_autofree char *bare = value_unquote(value->text);
	g_autofree char *text = name_fold(bare);

	switch (value->key->kind) {
	case VALUE_FLAG:
		return parse_flag(value, text, error);
	case VALUE_CHOICE:
		return parse_choice(value, text, error);
	case VALUE_POINTS:
		return parse_points(value, text, arena, error);
	case VALUE_COLOUR:
		return parse_colour(value, text, error);
	default:
		return parse_number(value, text, error);
	}
}

char *quote_setting(const char *key, const char *language, const char *value)
{
	g_autofree char *whole = language ? g_strdup_printf("%s[%s] = %s", key, language, value)
					  : g_strdup_printf("%s = %s", key, value);

	return name_excerpt(g_strdelimit(whole, "\n", ' '));
}

const char *key_for_synonym(const char *name)
{
	static const char *const pairs[][2] = {
		{"name", "title"},           {"description", "text"}, {"story", "text"},
		{"author", "credit"},        {"artist", "credit"},    {"copyright", "credit"},
		{"audio", "sound"},          {"image", "photo"},      {"picture", "photo"},
		{"thumbnail", "poster"},     {"video", "film"},       {"movie", "film"},
		{"transcript", "subtitles"},
	};

	for (int i = 0; i < COUNT_OF(pairs); i++)
		if (strcmp(name, pairs[i][0]) == 0)
			return pairs[i][1];
	return name;
}
