/* An import whose outcome is one value, which can be handed to the studio. */
#pragma once

#include "sheet/import_request.h"

/* exhibit.ini before and after; errors and advice; values added and replaced, and rows unmatched;
 * new languages; and a line for each value that was replaced. */
#define IMPORT_REPORT "(ayayasasiiiass)"

/* As sheet_import. The result is a full reference, or NULL if the exhibit cannot be read. */
GVariant *sheet_import_reporting(const char *folder, const struct exhibit_schema *schema,
				 const struct import_request *request, struct error *error);
