/* Compares what is made of a layered file with the flattened picture that its paint program saved.
 */
#pragma once

#include "check/checker.h"

/* Names the layers that do not look as they did. Does nothing for other activities. */
void check_flattened(struct checker *checker, struct location location);
