#include "kiosk/hours.h"

#include "base/geometry.h"

bool hours_are_open(const struct opening_hours *hours, const struct tm *time)
{
	int minute = time->tm_hour * 60 + time->tm_min;
	int today = time->tm_wday;
	int yesterday = int_wrap(today - 1, 7);
	bool since_yesterday = hours->days[yesterday].closes < hours->days[yesterday].opens &&
			       minute < hours->days[yesterday].closes;
	bool past_midnight = hours->days[today].closes < hours->days[today].opens;

	return since_yesterday || (minute >= hours->days[today].opens &&
				   (past_midnight || minute < hours->days[today].closes));
}
