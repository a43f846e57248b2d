/* CSV and tab-separated text. */
#pragma once

#include "base/error.h"
#include "sheet/workbook.h"

typedef bool header_test(struct sheet_row row);

/* The separator is the one that a first line such as "sep=;" names, or else the one that gives a
 * header. NULL, with the row or line in the message, if the text is not UTF-8 or is misquoted. */
struct workbook *delimited_read(const char *bytes, size_t length, header_test *is_header,
				struct error *error);

/* As Excel reads it: with a byte-order mark, and with no cell that it would run. */
GString *delimited_print(const struct worksheet *sheet, char separator);
