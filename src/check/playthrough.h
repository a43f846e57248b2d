/* Plays every screen of an exhibit, in every language and both sizes of text. */
#pragma once

#include "check/stand.h"

void playthrough_run(struct stand *stand);
