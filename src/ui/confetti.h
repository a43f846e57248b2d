/* The celebration that all games share. */
#pragma once

#include "ui/stage.h"

/* Bursts out of `from`, and is over in about three seconds. It takes no touches. With reduced
 * motion it shows nothing. */
void confetti_throw(struct stage *stage, struct rect from, uint64_t seed, moment now);
