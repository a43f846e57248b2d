/* Hides one place while another is made ready, and shows that it is working if that is slow. */
#pragma once

#include "ui/ui.h"

struct curtain *curtain_create(struct ui *ui, bool closed, moment now);
void curtain_destroy(struct curtain *curtain); /* accepts NULL */

/* Does nothing if it is already on its way. */
void curtain_set(struct curtain *curtain, bool closed, moment now, moment length);

/* `awaited` says whether a visitor is waiting. */
moment curtain_advance(struct curtain *curtain, bool awaited, moment now);
