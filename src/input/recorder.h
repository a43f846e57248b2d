/* Writes a visit as an evemu recording of one ideal panel, whatever the devices and their
 * calibration were, so that replaying it lands on the very same pixels. */
#pragma once

#include "base/screen.h"
#include "input/contact.h"

#include <stdio.h>

/* `file` stays the caller's, who checks it for errors. Times count from the start of the visit.
 * The seed and each screen are noted in comments, as the options that `replay` needs. */
struct recorder *recorder_create(FILE *file, uint64_t seed);

/* These all accept NULL, which records nothing. */
void recorder_destroy(struct recorder *recorder, moment now);
void recorder_screen(struct recorder *recorder, const struct screen *screen);
void recorder_contact(struct recorder *recorder, const struct contact *contact);
void recorder_press(struct recorder *recorder, enum press key, moment now);

/* Cancels the contacts that are down, and leaves out all that land, and all keys, until it is
 * called with false. */
void recorder_suspend(struct recorder *recorder, bool suspended, moment now);
