/* The warning before a reset. It changes once a second. */
#pragma once

#include "ui/ui.h"

enum { COUNTDOWN_SECONDS = 20 };

struct countdown *countdown_create(struct ui *ui, moment reset_at);
void countdown_destroy(struct countdown *countdown); /* accepts NULL */
moment countdown_advance(struct countdown *countdown, moment now);
