/* The studio's preview: the real kiosk, played from a browser. It counts no usage. */
#pragma once

#include "base/error.h"

/* Reads orders (orders.h) from `input`, and writes messages (link.h) to `link`, until the first is
 * closed or has long been silent. Call it before any thread starts. */
bool preview_run(const char *folder, int input, int link, struct error *error);
