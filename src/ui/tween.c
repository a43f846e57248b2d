#include "ui/tween.h"

#include <math.h>

double ease(enum easing easing, double progress)
{
	double done = fmin(fmax(progress, 0), 1);
	double left = 1 - done;

	switch (easing) {
	case EASE_OUT:
		return 1 - left * left * left;
	case EASE_IN_OUT:
		return done * done * (3 - 2 * done);
	default:
		return done;
	}
}

struct tween tween_at_rest(double value)
{
	return (struct tween){.from = value, .to = value};
}

void tween_to(struct tween *tween, double to, moment now, moment length, enum easing easing)
{
	*tween = (struct tween){tween_value(tween, now), to, now, length, easing};
}

static bool tween_is_over(const struct tween *tween, moment now)
{
	return tween->length <= 0 || now - tween->start >= tween->length;
}

double tween_value(const struct tween *tween, moment now)
{
	if (tween_is_over(tween, now))
		return tween->to;

	double progress = (double)(now - tween->start) / (double)tween->length;

	return tween->from + (tween->to - tween->from) * ease(tween->easing, progress);
}

moment tween_wake(const struct tween *tween, moment now)
{
	return tween_is_over(tween, now) || tween->from == tween->to ? NEVER : now;
}
