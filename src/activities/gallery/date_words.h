/* The numbers and the words of a typed date, and what those words mean in the usual languages. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MAX_DATE_NUMBERS = 8, MAX_DATE_WORDS = 256 };

struct date_number {
	double value;
	int digits;
};

struct date_words {
	struct date_number numbers[MAX_DATE_NUMBERS]; /* in any script's digits */
	int count;
	bool starts_with_minus;
	bool has_fraction; /* only a point or a comma parts the first two numbers */
	/* In lower case and without accents, with a space on both sides of each word. Each number
	 * is the word "#". */
	char words[MAX_DATE_WORDS];
};

struct date_words date_words_of(const char *text);

enum date_term {
	TERM_BEFORE_CHRIST,
	TERM_AFTER_CHRIST,
	TERM_HIJRI,
	TERM_AGO,
	TERM_MILLION,
	TERM_CENTURY,
	TERM_MILLENNIUM,
	TERM_MIDDLE,
	TERM_LATE,
	TERM_DECADE,
	TERM_UNKNOWN,
	TERM_LONE_YEAR, /* nothing but a number, and perhaps "circa" */
};

bool date_words_say(const struct date_words *words, enum date_term term);

/* Each of these is 0 if there is none. An ordinal is a word or a Roman numeral, and an era is
 * Japanese, given as the year before its first. */
int date_words_month(const struct date_words *words);
int date_words_ordinal(const struct date_words *words);
int date_words_era(const struct date_words *words);
