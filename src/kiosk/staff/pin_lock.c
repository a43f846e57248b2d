#include "kiosk/staff/pin_lock.h"

#include <string.h>

static moment delay_after(int wrong_tries)
{
	moment delay = wrong_tries > FREE_TRIES ? seconds(FIRST_DELAY_SECONDS) : 0;

	for (int i = FREE_TRIES + 1; i < wrong_tries && delay < seconds(LONGEST_DELAY_SECONDS); i++)
		delay *= 2;
	return moment_earlier(delay, seconds(LONGEST_DELAY_SECONDS));
}

bool pin_lock_try(struct pin_lock *lock, const char *digits, moment now)
{
	if (now < lock->next_try)
		return false;

	bool is_right = strcmp(digits, lock->pin) == 0;

	if (is_right || now - lock->next_try >= seconds(FORGIVING_SECONDS))
		lock->wrong_tries = 0;
	if (!is_right)
		lock->next_try = now + delay_after(++lock->wrong_tries);
	return is_right;
}
