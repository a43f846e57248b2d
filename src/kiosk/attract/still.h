/* An activity in the attract loop of the plain look: its picture, whole, over its title and credit.
 * One that plays there has only the words. */
#pragma once

#include "base/jobs.h"
#include "kiosk/attract/attraction.h"
#include "ui/ui.h"

/* An activity whose pictures cannot be read is struck off the activity list. */
struct still *still_create(struct ui *ui, struct jobs *jobs, struct activity_list *activities,
			   const struct attraction *attraction);
void still_destroy(struct still *still); /* accepts NULL */

bool still_is_loading(const struct still *still);
