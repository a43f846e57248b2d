/* Imports a sheet of texts, as `export` writes it and a translator returns it. */
#pragma once

#include "sheet/importer.h"

bool texts_is_header(struct sheet_row row);
void texts_import(struct importer *importer, const struct worksheet *sheet,
		  struct sheet_row header);
