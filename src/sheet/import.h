/* Puts a sheet's cells into exhibit.ini: all of them, or none. */
#pragma once

#include "sheet/import_request.h"

/* Each finding names its row or cell. Returns false, and changes no file, if any is an error, which
 * includes whatever mistake the new exhibit.ini would have that the old one has not. A blank cell
 * changes nothing. The inventory is then only good for closing. */
bool sheet_import(struct inventory *inventory, const struct import_request *request,
		  struct import_outcome *outcome, struct findings *findings);
