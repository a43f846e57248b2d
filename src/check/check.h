/* `vitrine check`: reads an exhibit, plays it on a simulated screen, and reports what to fix. */
#pragma once

#include "check/checker.h"

/* Prints its findings on standard error, and its verdict on standard output; or, with `json`, only
 * its findings, on standard output. Returns whether the exhibit is ready for visitors and the
 * report, if one was asked for, was written. */
bool check_exhibit(const struct check_options *options);
