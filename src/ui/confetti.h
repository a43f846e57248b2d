/* The celebration that all games share. */
#pragma once

#include "ui/ui.h"

/* Bursts out of `from`, and is over in about three seconds. It takes no touches. With reduced
 * motion it shows nothing. */
struct confetti *confetti_create(struct ui *ui, struct rect from, uint64_t seed, moment now);
void confetti_destroy(struct confetti *confetti); /* accepts NULL */

/* Returns when to call it next, and NEVER once it is over. Accepts NULL. */
moment confetti_advance(struct confetti *confetti, moment now);
