/* Hides one place while another is made ready, and shows that it is working if that is slow. */
#pragma once

#include "ui/stage.h"

/* The stage owns it. */
struct curtain *curtain_create(struct stage *stage, bool closed, moment now);

/* Does nothing if it is already on its way. `awaited` says whether a visitor is waiting. */
void curtain_set(struct curtain *curtain, bool closed, bool awaited, moment now, moment length);
