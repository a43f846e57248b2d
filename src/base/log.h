/* Messages from a running kiosk, on standard error. */
#pragma once

#include "base/error.h"

/* Prints one line. A fault that repeats for years must not wear out the card, so after a burst
 * only one line a minute passes, with a count of those dropped. Safe from any thread. */
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

/* For a command that reports the same faults itself. Call it before any thread starts. */
void log_silence(void);
