/* The warning before a reset. It changes once a second. */
#pragma once

#include "ui/panel.h"

enum { COUNTDOWN_SECONDS = 20 };

/* The caller destroys the panel. */
struct panel *countdown_show(struct ui *ui, moment reset_at, enum rotation facing);
