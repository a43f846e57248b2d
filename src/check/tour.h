/* Plays every screen of an exhibit, in every language, on the real kiosk and a simulated screen. */
#pragma once

#include "check/inspection.h"
#include "kiosk/kiosk.h"

/* Takes over `exhibit`, which is the inspection's, and keeps it open until tour_destroy. */
struct tour *tour_create(struct inspection *inspection, struct exhibit *exhibit);
void tour_destroy(struct tour *tour);

void tour_play(struct tour *tour);
