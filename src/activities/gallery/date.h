/* Dates as registrars type them, placed in time. A span, such as "1920s" or "1914-18", is placed at
 * its start. */
#pragma once

#include <stdbool.h>

/* Of the day and the month in a date such as 12/03/1921. */
enum date_order { ORDER_UNKNOWN, ORDER_DAY_FIRST, ORDER_MONTH_FIRST };

struct date {
	double year;    /* negative before Christ */
	int month, day; /* from 1; 0 if not given */
	bool is_exact;  /* the year is as typed, and not worked out from a century or an era */
	enum date_order order; /* that its numbers prove, by one of them being over 12 */
};

/* Returns whether it can be placed. Where the numbers allow both orders, the day comes first unless
 * `usual` says otherwise. */
bool date_parse(const char *text, enum date_order usual, struct date *date);

/* Whether it says that nobody knows, as "undated" and "n.d." do. Accepts NULL. */
bool date_is_unknown(const char *text);

/* Negative if `a` is the earlier, and 0 if neither is. */
int date_compare(const struct date *a, const struct date *b);
