/* A number that moves to a new value over time. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

enum easing { EASE_LINEAR, EASE_OUT, EASE_IN_OUT };

/* A zeroed tween rests at 0. */
struct tween {
	double from, to;
	moment start, length;
	enum easing easing;
};

/* Maps 0..1 to 0..1. */
double ease(enum easing easing, double progress);

struct tween tween_at_rest(double value);

/* Sets off from wherever the tween is at `now`. A length of 0 jumps. */
void tween_to(struct tween *tween, double to, moment now, moment length, enum easing easing);

double tween_value(const struct tween *tween, moment now);

/* `now` while it moves, and NEVER once it rests: what `advance` functions return. */
moment tween_wake(const struct tween *tween, moment now);
