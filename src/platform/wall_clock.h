/* Whether the time of day can be believed. A Pi without a network or a battery wakes at the time
 * when it was switched off, which looks right and is not. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* `now` is in seconds since 1970. It is believed if `vouched` for, if systemd has set it from the
 * network, or if a hardware clock agrees; never if it is older than this program.
 * `root` is "/" on a real machine. */
bool wall_clock_is_sound(const char *root, int64_t now, bool vouched);
