#include "exhibit/names.h"

#include "base/geometry.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>

enum { MAX_ORDER_DIGITS = 3, EXPORT_DIGITS = 4, EXCERPT_LENGTH = 60, COMPARED_LENGTH = 48 };

char *name_clean(const char *name)
{
	if (g_str_is_ascii(name))
		return g_strdup(name);

	g_autofree char *valid = g_utf8_make_valid(name, -1);

	return g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
}

char *name_of_file(const char *name)
{
	char *clean = name_clean(name);

	for (char *at = clean; *at; at++)
		if (g_ascii_iscntrl(*at))
			*at = ' ';
	return clean;
}

bool is_invisible_mark(uint32_t letter)
{
	return letter == 0xad || letter == 0x61c || letter == 0x200b || letter == 0x200e ||
	       letter == 0x200f || (letter >= 0x202a && letter <= 0x202e) ||
	       (letter >= 0x2060 && letter <= 0x206f) || letter == 0xfeff;
}

char *name_without_marks(const char *name)
{
	if (g_str_is_ascii(name))
		return g_strstrip(g_strdup(name));

	GString *kept = g_string_new(NULL);
	gunichar last = 0;
	size_t end = 0;

	for (; *name; name = g_utf8_next_char(name)) {
		gunichar letter = g_utf8_get_char(name);
		/* Joiners are part of the spelling in Persian and in India's scripts. */
		bool joins_nothing = (letter == 0x200c || letter == 0x200d) && last < 0x80;

		if (is_invisible_mark(letter) || joins_nothing ||
		    (!last && g_unichar_isspace(letter)))
			continue;
		g_string_append_unichar(kept, letter);
		last = letter;
		end = g_unichar_isspace(letter) ? end : kept->len;
	}
	return g_string_free(g_string_truncate(kept, end), FALSE);
}

char *name_fold(const char *name)
{
	if (g_str_is_ascii(name))
		return g_strstrip(g_ascii_strdown(name, -1));

	g_autofree char *valid = g_utf8_make_valid(name, -1);
	g_autofree char *seen = name_without_marks(valid);
	g_autofree char *plain = g_utf8_normalize(seen, -1, G_NORMALIZE_NFKD);

	return g_strstrip(g_utf8_casefold(plain, -1));
}

/* Moves both past their digits. */
static int compare_numbers(const char **a, const char **b)
{
	*a += strspn(*a, "0");
	*b += strspn(*b, "0");

	size_t length = strspn(*a, G_CSET_DIGITS);
	size_t other = strspn(*b, G_CSET_DIGITS);
	int order = length == other ? strncmp(*a, *b, length) : length < other ? -1 : 1;

	*a += length;
	*b += other;
	return order;
}

int name_compare(const char *a, const char *b)
{
	int order = 0;

	while (!order && (*a || *b)) {
		if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b))
			order = compare_numbers(&a, &b);
		else
			order = (guchar)g_ascii_tolower(*a++) - (guchar)g_ascii_tolower(*b++);
	}
	return order;
}

const char *name_without_number(const char *name)
{
	size_t digits = strspn(name, G_CSET_DIGITS);
	const char *gap = name + digits;
	size_t gap_length = strspn(gap, " -_.)");
	const char *rest = gap + gap_length;

	if (!digits || digits > MAX_ORDER_DIGITS || !gap_length || !*rest)
		return name;

	bool is_fraction = *gap == '.' && g_ascii_isdigit(gap[1]);
	bool is_date = !name[strspn(name, G_CSET_DIGITS "-_.")];

	return is_fraction || is_date ? name : rest;
}

char *name_as_title(const char *name)
{
	g_autofree char *words = g_strdelimit(g_strdup(name), strchr(name, ' ') ? "_" : "-_", ' ');
	char initial[8] = "";

	if (!*g_strstrip(words))
		return g_strdup(name);
	g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(words)), initial);
	return g_strconcat(initial, g_utf8_next_char(words), NULL);
}

char *name_excerpt(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);

	if (g_utf8_strlen(valid, -1) <= EXCERPT_LENGTH)
		return g_steal_pointer(&valid);
	*g_utf8_offset_to_pointer(valid, EXCERPT_LENGTH) = '\0';
	return g_strconcat(valid, "...", NULL);
}

/* The first digit is always 0, which tells "_0012" from a year or a camera's count. */
static bool is_export_number(const char *at)
{
	return at[0] == '_' && at[1] == '0' && strspn(at + 1, G_CSET_DIGITS) == EXPORT_DIGITS;
}

bool name_split_export(const char *stem, struct export_name *parts)
{
	const int step = 1 + EXPORT_DIGITS;

	for (const char *start = strchr(stem, '_'); start; start = strchr(start + 1, '_')) {
		const char *at = start;

		while (is_export_number(at) && at[step] == 's')
			at += step + 1;
		if (is_export_number(at) && at[step] == '_' && at[step + 1]) {
			*parts = (struct export_name){.prefix_length = (int)(start - stem),
						      .numbers_length = (int)(at + step - start),
						      .grouped = at != start,
						      .name = at + step + 1};
			return true;
		}
	}
	return false;
}

static int read_letters(const char *name, gunichar letters[COMPARED_LENGTH])
{
	g_autofree char *folded = name_fold(name);
	int count = 0;

	for (const char *at = folded; *at && count < COMPARED_LENGTH; at = g_utf8_next_char(at))
		letters[count++] = g_utf8_get_char(at);
	return count;
}

/* Damerau-Levenshtein distance: letters added, dropped, changed, or swapped with a neighbour. */
static int edit_distance(const char *from, const char *to)
{
	gunichar a[COMPARED_LENGTH];
	gunichar b[COMPARED_LENGTH];
	int rows = read_letters(from, a);
	int columns = read_letters(to, b);
	int edits[COMPARED_LENGTH + 1][COMPARED_LENGTH + 1] = {{0}};

	for (int i = 0; i <= COMPARED_LENGTH; i++)
		edits[i][0] = edits[0][i] = i;
	for (int i = 1; i <= rows; i++)
		for (int j = 1; j <= columns; j++) {
			int best = int_min(int_min(edits[i - 1][j], edits[i][j - 1]) + 1,
					   edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));

			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				best = int_min(best, edits[i - 2][j - 2] + 1);
			edits[i][j] = best;
		}
	return edits[rows][columns];
}

void nearest_offer(struct nearest *nearest, const char *candidate)
{
	int distance = edit_distance(nearest->wanted, candidate);

	/* "fox" for "red fox", or "harbour.jpg" for "harbour". */
	if (strlen(nearest->wanted) > 2 && strlen(candidate) > 2 &&
	    (strcasestr(candidate, nearest->wanted) || strcasestr(nearest->wanted, candidate)))
		distance = int_min(distance, 2);
	if (!nearest->found || distance < nearest->distance) {
		nearest->found = candidate;
		nearest->distance = distance;
	}
}

bool nearest_is_close(const struct nearest *nearest)
{
	return nearest->found && nearest->distance <= (strlen(nearest->wanted) > 4 ? 2 : 1);
}

char *nearest_hint(const struct nearest *nearest)
{
	if (!nearest->found)
		return g_strdup("");
	if (nearest_is_close(nearest))
		return g_strdup_printf("; did you mean \"%s\"?", nearest->found);
	return g_strdup_printf("; the nearest is \"%s\"", nearest->found);
}

bool name_is_icloud(const char *name)
{
	return fnmatch(".[!._]*.icloud", name, FNM_CASEFOLD) == 0;
}

bool name_ends_in(const char *name, const char *endings)
{
	const char *dot = strrchr(name, '.');
	size_t length = dot ? strlen(++dot) : 0;

	for (const char *at = endings; length && *at; at += *at == ' ') {
		size_t own = strcspn(at, " ");

		if (own == length && g_ascii_strncasecmp(at, dot, length) == 0)
			return true;
		at += own;
	}
	return false;
}

bool name_is_junk(const char *name)
{
	static const char *const junk[] = {
		"__macosx",
		"$recycle.bin",
		"system volume information",
		"recycler",
		"found.000",
		"lost+found",
		"@eadir",
		"network trash folder",
		"thumbs.db",
		"desktop.ini",
		"lost.dir",
		"icon\r",
		"ehthumbs.db",
		"ehthumbs_vista.db",
		"temporary items",
		NULL,
	};
	g_autofree char *lower = g_ascii_strdown(name, -1);

	return (name[0] == '.' && !name_is_icloud(name)) || g_str_has_prefix(name, "~$") ||
	       g_strv_contains(junk, lower);
}
