/* Makes what a curator has dropped into the studio ready for the kiosk's own reader. It decodes
 * their files, so it is for a child process. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdint.h>

/* The folder to read, from the one that was given; the name of its exhibit.ini, or nothing; whether
 * it is a whole exhibit; and a sentence for each thing that was left out. */
#define UNPACKED "(ayaybas)"

/* Changes `folder`, which must be ours: unpacks its zip files, within `room` bytes in all; removes
 * what cannot be read; and gathers loose pictures in one folder. An exhibit with an exhibit.ini
 * keeps every real file. The result is a full reference, or NULL. */
GVariant *unpacking_run(const char *folder, int64_t room, struct error *error);
