/* A cell's number as a spreadsheet shows it, by the format codes of ECMA-376, part 1, 18.8.31. */
#pragma once

#include <stdbool.h>

/* The code for a numFmtId that a workbook need not define. */
const char *number_format_built_in(int id);

/* A year always gets four digits, and a date's time is left out at midnight. A date whose look
 * depends on the reader's country is 1987-03-14. The result is the caller's, to g_free. */
char *number_format(double number, const char *code, bool counts_from_1904);
