/* A puzzle's keys in exhibit.ini. */
#pragma once

#include "exhibit/schema.h"

enum { MODE_SLIDE, MODE_SWAP };
enum { CONTROLS_ALL, CONTROLS_HINT, CONTROLS_NONE };

extern const struct key puzzle_keys[];
