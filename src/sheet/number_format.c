#include "sheet/number_format.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define ISO_DATE "yyyy-mm-dd"
#define PLACEHOLDERS "0#?"

enum { MAX_CODE_BYTES = 1024, MAX_DECIMALS = 30, LAST_SERIAL = 2957003, DAY_SECONDS = 86400 };

/* A run of one letter such as "yyyy", one sign such as "0", or text that is shown as it stands. */
struct format_token {
	char kind; /* the letter in lower case, the sign, 'g' for General, 'a' for AM/PM, or 0 */
	const char *text;
	int length;
	bool is_elapsed; /* [h] */
};

struct format_section {
	struct format_token tokens[MAX_CODE_BYTES];
	int count;
	bool is_foreign; /* it names months in a language other than English */
	bool is_system;  /* it asks for the reader's own long date */
};

const char *number_format_built_in(int id)
{
	static const char *const codes[] = {
		[1] = "0",
		[2] = "0.00",
		[3] = "#,##0",
		[4] = "#,##0.00",
		[9] = "0%",
		[10] = "0.00%",
		[11] = "0.00E+00",
		[14] = ISO_DATE,
		[15] = "d-mmm-yy",
		[16] = "d-mmm",
		[17] = "mmm-yy",
		[18] = "h:mm AM/PM",
		[19] = "h:mm:ss AM/PM",
		[20] = "h:mm",
		[21] = "h:mm:ss",
		[22] = (ISO_DATE " h:mm"),
		[37] = "#,##0;(#,##0)",
		[38] = "#,##0;(#,##0)",
		[39] = "#,##0.00;(#,##0.00)",
		[40] = "#,##0.00;(#,##0.00)",
		[45] = "mm:ss",
		[46] = "[h]:mm:ss",
		[47] = "mm:ss",
	};

	/* These are the dates of Chinese, Japanese, Korean and Thai editions. */
	if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81))
		return ISO_DATE;
	return id >= 0 && id < (int)G_N_ELEMENTS(codes) && codes[id] ? codes[id] : "General";
}

/* [$€-40C] is a currency and a locale, and [h] counts hours. Colours and conditions are dropped. */
static struct format_token read_brackets(struct format_section *section, const char *inside,
					 int length)
{
	if (length && (int)strspn(inside, "hHmMsS") == length)
		return (struct format_token){g_ascii_tolower(*inside), inside, length, true};
	if (*inside != '$')
		return (struct format_token){.text = ""};

	int symbol = (int)strcspn(inside + 1, "-]");
	const char *locale = inside + 1 + symbol;

	if (*locale == '-') {
		guint64 id = g_ascii_strtoull(locale + 1, NULL, 16) & 0xffff;

		section->is_system = id == 0xf800 || g_str_has_prefix(locale, "-x-sysdate");
		section->is_foreign = (id & 0xff) != 9 && !g_str_has_prefix(locale, "-en");
	}
	return (struct format_token){.text = inside + 1, .length = symbol};
}

static const char *read_token(struct format_section *section, const char *at)
{
	struct format_token *token = &section->tokens[section->count++];
	char letter = g_ascii_tolower(*at);
	const char *next = g_utf8_next_char(at);

	*token = (struct format_token){.text = at, .length = (int)(next - at)};
	if (letter == '"' || letter == '[') {
		int length = (int)strcspn(next, letter == '"' ? "\"" : "]");

		*token = letter == '"' ? (struct format_token){.text = next, .length = length}
				       : read_brackets(section, next, length);
		return next + length + (next[length] != '\0');
	}
	if (strchr("\\_*", letter) && *next) {
		const char *end = g_utf8_next_char(next);

		*token = (struct format_token){.text = next,
					       .length = letter == '\\' ? (int)(end - next) : 0};
		return end;
	}
	if (g_ascii_strncasecmp(at, "general", 7) == 0 || letter == '@') {
		*token = (struct format_token){'g', at, letter == '@' ? 1 : 7};
	} else if (g_ascii_strncasecmp(at, "am/pm", 5) == 0) {
		*token = (struct format_token){'a', at, 5};
	} else if (strchr("ymdhs", letter)) {
		while (g_ascii_tolower(at[token->length]) == letter)
			token->length++;
		token->kind = letter;
	} else if (strchr(PLACEHOLDERS ".,%/e", letter)) {
		token->kind = letter;
	}
	return at + token->length;
}

/* Returns where the section ends. */
static const char *read_tokens(struct format_section *section, const char *at)
{
	section->count = 0;
	section->is_foreign = section->is_system = false;
	while (*at && *at != ';')
		at = read_token(section, at);
	return at;
}

/* A code has up to four sections: for positive numbers, negative ones, zero, and text. False if it
 * lacks the one that is wanted, and then the first is read. */
static bool read_section(struct format_section *section, const char *code, int wanted)
{
	const char *end = read_tokens(section, code);

	for (; wanted && *end; wanted--)
		end = read_tokens(section, end + 1);
	if (wanted)
		read_tokens(section, code);
	return !wanted;
}

static bool is_kind(const struct format_token *token, const char *kinds)
{
	return token->kind && strchr(kinds, token->kind);
}

static int count_kinds(const struct format_section *section, int from, int to, const char *kinds)
{
	int count = 0;

	for (int i = from; i < to; i++)
		count += is_kind(&section->tokens[i], kinds);
	return count;
}

static bool has(const struct format_section *section, const char *kinds)
{
	return count_kinds(section, 0, section->count, kinds);
}

/* Excel keeps 15 digits, and the file may hold 17: 1987.13 as 1987.1300000000001. */
static void print_general(GString *out, double number)
{
	char digits[G_ASCII_DTOSTR_BUF_SIZE];

	g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.15G", number));
}

/* "m" is minutes after hours or before seconds, and then becomes 'n'. */
static void mark_minutes(struct format_section *section)
{
	struct format_token *last = NULL;

	for (int i = 0; i < section->count; i++) {
		struct format_token *token = &section->tokens[i];

		if (!is_kind(token, "ymdhs"))
			continue;
		if (token->kind == 'm' && (token->is_elapsed || (last && last->kind == 'h')))
			token->kind = 'n';
		if (token->kind == 's' && last && last->kind == 'm')
			last->kind = 'n';
		last = token;
	}
}

/* Excel counts a 29 February 1900. LibreOffice has earlier dates, and counts back from its 0. */
static GDateTime *date_of(double serial, bool counts_from_1904)
{
	g_autoptr(GDateTime) zero = counts_from_1904 ? g_date_time_new_utc(1904, 1, 1, 0, 0, 0)
						     : g_date_time_new_utc(1899, 12, 30, 0, 0, 0);

	serial += !counts_from_1904 && serial >= 1 && serial < 60;
	return g_date_time_add_seconds(zero, round(serial * DAY_SECONDS));
}

static void print_date_part(GString *out, const struct format_token *token, GDateTime *date,
			    bool has_noon)
{
	static const char *const patterns[][4] = {
		['y' - 'a'] = {"%Y", "%Y", "%Y", "%Y"},  ['m' - 'a'] = {"%-m", "%m", "%b", "%B"},
		['d' - 'a'] = {"%-d", "%d", "%a", "%A"}, ['h' - 'a'] = {"%-H", "%H", "%H", "%H"},
		['i' - 'a'] = {"%-I", "%I", "%I", "%I"}, ['n' - 'a'] = {"%-M", "%M", "%M", "%M"},
		['s' - 'a'] = {"%-S", "%S", "%S", "%S"}, ['a' - 'a'] = {"%p", "%p", "%p", "%p"},
	};
	int kind = token->kind == 'h' && has_noon ? 'i' : token->kind;
	g_autofree char *part =
		g_date_time_format(date, patterns[kind - 'a'][MIN(token->length, 4) - 1]);

	g_string_append(out, part);
}

static bool names_month_or_day(const struct format_section *section)
{
	for (int i = 0; i < section->count; i++)
		if (is_kind(&section->tokens[i], "md") && section->tokens[i].length > 2)
			return true;
	return false;
}

/* How many tokens are left once a time that follows the date is dropped. */
static int without_time(const struct format_section *section)
{
	int end = section->count;

	while (end && !is_kind(&section->tokens[end - 1], "ymd"))
		end--;
	return end && count_kinds(section, end, section->count, "hns") ? end : section->count;
}

static void print_date(GString *out, struct format_section *section, double serial,
		       bool counts_from_1904)
{
	g_autoptr(GDateTime) date =
		fabs(serial) <= LAST_SERIAL ? date_of(serial, counts_from_1904) : NULL;

	if (!date) {
		print_general(out, serial);
		return;
	}
	if (section->is_system || (section->is_foreign && names_month_or_day(section)))
		read_tokens(section, has(section, "d") ? ISO_DATE : "yyyy-mm");
	mark_minutes(section);

	int count = serial == floor(serial) ? without_time(section) : section->count;
	bool has_noon = has(section, "a");

	for (const struct format_token *token = section->tokens; count--; token++) {
		int unit = token->kind == 'h' ? 3600 : token->kind == 'n' ? 60 : 1;

		if (token->is_elapsed)
			print_general(out, floor(round(serial * DAY_SECONDS) / unit));
		else if (is_kind(token, "ymdhnsa"))
			print_date_part(out, token, date, has_noon);
		else
			g_string_append_len(out, token->text, token->length);
	}
}

/* Fills the placeholders before the point from the right. The first takes whatever is left. */
static void print_whole(GString *out, const struct format_section *section, int point,
			const char *digits)
{
	int places = count_kinds(section, 0, point, PLACEHOLDERS);
	int left = (int)strlen(digits);
	bool is_grouped = false;

	for (int i = 1; i + 1 < point; i++)
		is_grouped |= section->tokens[i].kind == ',' &&
			      is_kind(&section->tokens[i + 1], PLACEHOLDERS);
	for (const struct format_token *token = section->tokens; token < section->tokens + point;
	     token++) {
		if (!is_kind(token, PLACEHOLDERS)) {
			g_string_append_len(out, token->text,
					    token->kind == ',' && is_grouped ? 0 : token->length);
			continue;
		}
		if (left < places-- && token->kind == '0')
			g_string_append_c(out, '0');
		while (left > places) {
			g_string_append_c(out, *digits++);
			if (--left && left % 3 == 0 && is_grouped)
				g_string_append_c(out, ',');
		}
	}
	g_string_append(out, digits);
}

static void print_decimals(GString *out, const struct format_section *section, int point,
			   const char *digits)
{
	for (int i = point; i < section->count; i++) {
		const struct format_token *token = &section->tokens[i];

		if (!is_kind(token, PLACEHOLDERS))
			g_string_append_len(out, token->text, token->length);
		else if (*digits && (token->kind == '0' || digits[strspn(digits, "0")]))
			g_string_append_c(out, *digits++);
	}
}

static void print_digits(GString *out, const struct format_section *section, double number)
{
	int point = 0;

	while (point < section->count && section->tokens[point].kind != '.')
		point++;

	int decimals = MIN(count_kinds(section, point, section->count, PLACEHOLDERS), MAX_DECIMALS);
	/* Excel rounds a half away from zero, also where the binary number falls just short. */
	double scaled = number * (has(section, "%") ? 100 : 1) * pow(10, decimals) * (1 + 4e-16);
	g_autofree char *digits = g_strdup_printf("%0*.0f", decimals + 1, round(scaled));
	size_t length = strlen(digits) - (size_t)decimals;
	g_autofree char *whole = g_strndup(digits, *digits == '0' ? 0 : length);

	print_whole(out, section, point, whole);
	print_decimals(out, section, point, digits + length);
}

static void print_with_general(GString *out, const struct format_section *section, double number)
{
	for (int i = 0; i < section->count; i++)
		if (section->tokens[i].kind == 'g')
			print_general(out, number);
		else
			g_string_append_len(out, section->tokens[i].text,
					    section->tokens[i].length);
}

char *number_format(double number, const char *code, bool counts_from_1904)
{
	GString *out = g_string_new(NULL);
	struct format_section section;

	code = *code && strlen(code) < MAX_CODE_BYTES ? code : "General";
	read_tokens(&section, code);
	if (has(&section, "ymdhs") && !has(&section, "g")) {
		print_date(out, &section, number, counts_from_1904);
		return g_string_free(out, FALSE);
	}
	if (number <= 0 && !read_section(&section, code, number < 0 ? 1 : 2) && number < 0)
		g_string_append_c(out, '-');
	/* A fraction or an exponent would only hide digits, so those are shown in full. */
	if (has(&section, "e") || (has(&section, "/") && has(&section, "?")) ||
	    fabs(number) >= 1e15)
		print_general(out, fabs(number));
	else if (has(&section, PLACEHOLDERS))
		print_digits(out, &section, fabs(number));
	else
		print_with_general(out, &section, fabs(number));
	return g_string_free(out, FALSE);
}
