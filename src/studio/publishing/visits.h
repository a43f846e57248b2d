/* The kiosk's usage counts, summed up by the same code as `vitrine stats`. */
#pragma once

#include "kiosk/usage/usage.h"
#include "studio/http/json.h"

/* Those of the kiosk that runs here, or else of one that has. `days` counts back from today, and is
 * 0 for all, dated or not. NULL on failure. */
struct usage *visits_read(int days, struct error *error);

/* Visits, as visits.d.ts has that. */
struct json_object *visits_describe(const struct usage *usage, int days);
