/* Imports a table with a row for each object or question of one activity. */
#pragma once

#include "sheet/importer.h"

bool table_is_header(struct sheet_row row);

/* Whether the header has a column for a key that any object takes. */
bool table_has_keys(struct importer *importer, struct sheet_row header);

void table_import(struct importer *importer, const struct worksheet *sheet,
		  struct sheet_row header);
