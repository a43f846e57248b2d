/* The panels that rise from the bar: the list of languages, and access and sound. */
#pragma once

#include "kiosk/chrome/state.h"

/* A veil keeps touches from what is beneath. `*area` is set to the sheet's own plate. */
struct panel *sheet_create(struct ui *ui, const struct chrome_state *state,
			   struct command_handler handler, struct rect *area);

/* The whole screen, dimmed, as the bottom of a panel that takes every touch. */
void panel_add_veil(struct panel *panel, const struct ui *ui);
