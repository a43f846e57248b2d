/* Reads an Excel workbook: the SpreadsheetML of ECMA-376, in a zip file. */
#pragma once

#include "base/error.h"
#include "sheet/workbook.h"

/* Every worksheet, with each formula's saved result. NULL if the file is damaged or too large. */
struct workbook *xlsx_read(const char *path, struct error *error);
