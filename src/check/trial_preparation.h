/* The slow work that a trial does so that no visitor waits for it: pyramids and thumbnails. */
#pragma once

#include "base/screen.h"
#include "exhibit/exhibit.h"

/* Failures go to the assets' auditor. Both calls may come from any thread. */
struct preparation_observer {
	/* Names what is about to be tried. */
	void (*begin)(void *data, const char *subject, struct source_location at);
	void (*progress)(void *data, double done);
	void *data;
};

/* How many pixels it will read, as a measure of its time. */
int64_t preparation_pixels(const struct exhibit *exhibit);

void preparation_run(const struct exhibit *exhibit, const struct screen *screen, bool reserves,
		     const struct preparation_observer *observer);
