/* Writes an Excel workbook for a translator to work in. */
#pragma once

#include "base/error.h"
#include "sheet/workbook.h"

/* Every cell, and every column that is left blank, is text, so that nothing typed there becomes a
 * formula or a date. The header and the first two columns stay in view. */
bool xlsx_write(const struct worksheet *sheet, const char *path, struct error *error);
