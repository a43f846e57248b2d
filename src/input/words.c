#include "input/words.h"

#include "base/screen.h"

#include <glib.h>

bool word_number(const char *word, int low, int high, int *number, struct error *error)
{
	gint64 value;

	if (!g_ascii_string_to_signed(word, 10, low, high, &value, NULL))
		return error_set(error, "expected a whole number from %d to %d", low, high);
	*number = (int)value;
	return true;
}

bool word_decimal(const char *word, double low, double high, double *number, struct error *error)
{
	char *end;
	double value = g_ascii_strtod(word, &end);

	if (end == word || *end || !(value >= low && value <= high))
		return error_set(error, "expected a number from %.15g to %.15g%s", low, high,
				 strchr(word, ',') ? ", with a point and no comma" : "");
	*number = value;
	return true;
}

bool word_size(const char *word, struct size *size, struct error *error)
{
	g_autofree char *valid = g_utf8_make_valid(word, -1);
	g_auto(GStrv) sides = g_regex_split_simple(" *(?:[xX]|×) *", valid, 0, 0);

	if (g_strv_length(sides) == 2 &&
	    word_number(sides[0], SCREEN_MIN_SIDE, SCREEN_MAX_SIDE, &size->width, error) &&
	    word_number(sides[1], SCREEN_MIN_SIDE, SCREEN_MAX_SIDE, &size->height, error))
		return true;
	return error_set(error, "expected a size such as 1920x1080, with sides from %d to %d",
			 SCREEN_MIN_SIDE, SCREEN_MAX_SIDE);
}

bool word_rotation(const char *word, enum rotation *rotation, struct error *error)
{
	static const char *const angles[] = {"0", "90", "180", "270", NULL};
	int index;

	if (!word_choice(word, angles, &index, error))
		return false;
	*rotation = (enum rotation)index;
	return true;
}

bool word_diagonal(const char *word, double *inches, struct error *error)
{
	return word_decimal(word, 1, 500, inches, error);
}

bool word_choice(const char *word, const char *const *choices, int *index, struct error *error)
{
	for (int i = 0; choices[i]; i++) {
		if (g_ascii_strcasecmp(word, choices[i]) == 0) {
			*index = i;
			return true;
		}
	}

	g_autoptr(GString) list = g_string_new(choices[0]);

	for (int i = 1; choices[i]; i++)
		g_string_append_printf(list, "%s%s", choices[i + 1] ? ", " : " or ", choices[i]);
	return error_set(error, "expected %s", list->str);
}
