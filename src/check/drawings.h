/* Names what visitors would miss in an activity's SVG drawings. */
#pragma once

#include "check/checker.h"

void check_drawings(struct checker *checker, struct location location);
