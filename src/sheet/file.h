/* Spreadsheet files of every kind. Messages start with the file's name. */
#pragma once

#include "sheet/delimited.h"

/* By what the file holds, whatever its name. NULL on failure. */
struct workbook *sheet_file_read(const char *path, struct header_test test, struct error *error);

/* By its name's ending. A file that is there is replaced only by a whole one. */
bool sheet_file_write(const struct worksheet *sheet, const char *path, struct error *error);
