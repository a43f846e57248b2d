/* The `view` event: a viewer has come to rest, sharp. */
#pragma once

#include "activities/shell.h"

/* `rect` is where the whole picture lies. */
static inline void view_event_send(struct shell *shell, const char *name, struct rect rect)
{
	int numbers[] = {rect.x0, rect.y0, rect_width(rect), rect_height(rect)};

	shell_event(shell, "view",
		    (struct event_field[]){
			    {.name = "name", .kind = EVENT_TEXT, .text = name},
			    {.name = "rect", .kind = EVENT_NUMBERS, .number = 4, .numbers = numbers},
			    {0}});
}
