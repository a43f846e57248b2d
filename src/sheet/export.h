/* An exhibit's texts as a sheet: columns section and key, then one for each language. */
#pragma once

#include "sheet/inventory.h"
#include "sheet/workbook.h"

/* It has every text that is set, every title, and the built-in labels that a language lacks.
 * `further` are codes of languages to add columns for, and may be NULL. The result has one
 * worksheet, and must not outlive the inventory or those codes. */
struct workbook *sheet_export(const struct inventory *inventory, char *const *further);
