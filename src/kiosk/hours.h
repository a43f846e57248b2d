/* Opening hours. */
#pragma once

#include "kiosk/kiosk.h"

bool hours_are_open(const struct opening_hours *hours, const struct tm *time);
