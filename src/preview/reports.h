/* The preview's reports, as src/studio/pages/preview/preview.d.ts describes them. Each is JSON, and
 * the caller's to free. */
#pragma once

#include "kiosk/visit/regions.h"

/* `missing` is a section that was asked for and cannot be shown, or NULL. */
char *report_of_state(struct visit *visit, const char *missing);
char *report_of_inspection(int number, struct region region);
char *report_of_failure(const struct error *error);
