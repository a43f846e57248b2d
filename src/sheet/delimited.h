/* CSV and tab-separated text. */
#pragma once

#include "base/error.h"
#include "sheet/workbook.h"

/* A note or a story can look like a header when it is cut at the wrong separator. */
enum header_match { HEADER_NONE, HEADER_POSSIBLE, HEADER_CERTAIN };

struct header_test {
	enum header_match (*match)(void *data, struct sheet_row row);
	void *data;
};

/* The separator is the one that a first line such as "sep=;" names, or else the one that gives the
 * best header, soonest. NULL, with the row or line in the message, if the text is not UTF-8 or is
 * misquoted. */
struct workbook *delimited_read(const char *bytes, size_t length, struct header_test test,
				struct error *error);

/* As Excel reads it: with a byte-order mark, and with no cell that it would run. */
GString *delimited_print(const struct worksheet *sheet, char separator);
