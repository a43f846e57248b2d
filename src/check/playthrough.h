/* Plays every screen of an exhibit, in every language and both sizes of text. */
#pragma once

#include "check/sim_kiosk.h"

void playthrough_run(struct sim_kiosk *sim);
