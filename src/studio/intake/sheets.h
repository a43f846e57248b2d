/* Spreadsheets, out and in. A child does the work, on a snapshot of the draft. */
#pragma once

#include "studio/draft/draft.h"
#include "studio/http/http.h"

enum { SHEET_UPLOAD_MAX_BYTES = 64 << 20 };

void sheets_export(struct http_request *request, struct draft *draft);

/* A route's `begin` and `handle`. */
void sheets_begin_import(struct http_request *request, struct draft *draft);
void sheets_import(struct http_request *request, struct draft *draft);
