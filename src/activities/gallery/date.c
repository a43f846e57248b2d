#include "activities/gallery/date.h"

#include "activities/gallery/date_words.h"

#include <math.h>
#include <string.h>

enum { LATEST_YEAR = 2200, MONTHS = 12, LONGEST_MONTH = 31, MOST_CENTURIES = 99 };

/* "Before present", as in radiocarbon dates, counts back from this year. */
enum { PRESENT = 1950 };

/* "Mid" and "late" are a third and two thirds of the way through a span. */
static double into_span(const struct date_words *words, int years)
{
	int thirds = date_words_say(words, TERM_LATE) ? 2 : date_words_say(words, TERM_MIDDLE);

	return round(years * thirds / 3.0);
}

static bool is_before_christ(const struct date_words *words)
{
	return words->starts_with_minus || date_words_say(words, TERM_BEFORE_CHRIST);
}

/* In "2nd half of the 19th century", the century is the last number. In "18th-19th" it is not. */
static int century_number(const struct date_words *words)
{
	static const char *const parts[] = {" half ", " quarter ", " moitie ", " mitad ",
					    " halfte "};
	const char *first = strchr(words->words, '#');
	int index = 0;

	for (size_t i = 0; first && i < G_N_ELEMENTS(parts); i++)
		index |= strstr(first, parts[i]) != NULL;
	if (index < words->count && words->numbers[index].value <= MOST_CENTURIES)
		return (int)words->numbers[index].value;
	return date_words_ordinal(words);
}

/* "C19" is a century, where "c. 19" would be a year. */
static bool is_short_century(const char *text)
{
	return text[0] == 'C' && strspn(text + 1, G_CSET_DIGITS) == 2;
}

static bool read_century(const struct date_words *words, const char *text, struct date *date)
{
	int years = date_words_say(words, TERM_MILLENNIUM) ? 1000 : 100;

	if (years == 100 && !date_words_say(words, TERM_CENTURY) && !is_short_century(text))
		return false;

	int number = century_number(words);

	date->year =
		(is_before_christ(words) ? -number : number - 1) * years + into_span(words, years);
	return number > 0;
}

static bool read_age(const struct date_words *words, struct date *date)
{
	if (!words->count || !date_words_say(words, TERM_AGO))
		return false;

	double age = words->numbers[0].value;

	if (words->has_fraction)
		age += words->numbers[1].value / pow(10, words->numbers[1].digits);
	date->year = PRESENT - round(age * (date_words_say(words, TERM_MILLION) ? 1e6 : 1));
	return true;
}

/* A short number is a year only where something says so: "12/03/21" is in no certain century. */
static int find_year(const struct date_words *words)
{
	bool has_era = is_before_christ(words) || date_words_say(words, TERM_AFTER_CHRIST);

	if (has_era && words->count > 1 && words->numbers[0].digits < 3 && date_words_month(words))
		return 1;
	for (int i = 0; i < words->count; i++)
		if (words->numbers[i].digits >= 3)
			return i;
	if (has_era || date_words_era(words))
		return words->count ? 0 : -1;
	return words->count == 1 && date_words_say(words, TERM_LONE_YEAR) ? 0 : -1;
}

/* 0 if there is no such number, or it is too large for a day or a month. */
static int small_number(const struct date_words *words, int index)
{
	bool is_there = index >= 0 && index < words->count;

	return is_there && words->numbers[index].value <= LONGEST_MONTH
		       ? (int)words->numbers[index].value
		       : 0;
}

static void read_day_and_month(int first, int second, enum date_order usual, struct date *date)
{
	if ((first > MONTHS) != (second > MONTHS))
		date->order = usual = first > MONTHS ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
	date->month = usual == ORDER_MONTH_FIRST ? first : second;
	date->day = usual == ORDER_MONTH_FIRST ? second : first;
}

/* "1905-06" is two years, and "1921-03" a month. */
static void read_after_year(const struct date_words *words, struct date *date)
{
	int month = small_number(words, 1);
	bool is_span = words->count == 2 && month == (int)fmod(date->year, 100) + 1;

	date->month = is_span ? 0 : month;
	date->day = small_number(words, 2);
}

static void read_within_year(const struct date_words *words, int year, enum date_order usual,
			     struct date *date)
{
	date->month = date_words_month(words);
	if (date->month)
		date->day = small_number(words, year ? 0 : 1);
	else if (year == 0)
		read_after_year(words, date);
	else if (year == 1)
		date->month = small_number(words, 0);
	else
		read_day_and_month(small_number(words, 0), small_number(words, 1), usual, date);
	if (!date->month || date->month > MONTHS)
		date->month = date->day = 0;
}

/* Turns the typed year into one of the Christian era. */
static double convert_year(const struct date_words *words, double year)
{
	static const double hijri_start = 621.57, hijri_year = 0.970229;

	if (is_before_christ(words))
		return -year;
	if (date_words_say(words, TERM_HIJRI) && year < 1500)
		return floor(hijri_start + year * hijri_year);
	if (date_words_say(words, TERM_DECADE))
		return year + into_span(words, 10);
	return year < 100 ? year + date_words_era(words) : year;
}

/* As in 19210312. */
static void split_compact_date(struct date_words *words)
{
	if (words->count != 1 || words->numbers[0].digits != 8 ||
	    !date_words_say(words, TERM_LONE_YEAR))
		return;

	int whole = (int)words->numbers[0].value;

	words->numbers[0] = (struct date_number){.value = floor(whole / 1e4), .digits = 4};
	words->numbers[1] = (struct date_number){.value = floor(whole % 10000 / 1e2), .digits = 2};
	words->numbers[2] = (struct date_number){.value = whole % 100, .digits = 2};
	words->count = 3;
}

bool date_parse(const char *text, enum date_order usual, struct date *date)
{
	struct date_words words = date_words_of(text);

	*date = (struct date){0};
	split_compact_date(&words);
	if (read_age(&words, date) || read_century(&words, text, date))
		return date->year <= LATEST_YEAR;

	int index = find_year(&words);

	if (index < 0)
		return false;
	date->year = words.numbers[index].value;
	read_within_year(&words, index, usual, date);
	date->year = convert_year(&words, date->year);
	date->is_exact = date->year == words.numbers[index].value;
	return date->year != 0 && date->year <= LATEST_YEAR;
}

bool date_is_unknown(const char *text)
{
	struct date_words words = date_words_of(text ? text : "");

	return date_words_say(&words, TERM_UNKNOWN);
}

int date_compare(const struct date *a, const struct date *b)
{
	if (a->year != b->year)
		return a->year < b->year ? -1 : 1;
	return a->month != b->month ? a->month - b->month : a->day - b->day;
}
