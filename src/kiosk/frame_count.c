#include "kiosk/frame_count.h"

/* During a movement, a late frame shows as a gap before the next, and so does whatever else held
 * the loop up. Any other frame can only be judged by how long it took. */
void frame_count_add(struct frame_count *count, const struct presented_frame *frame, moment period)
{
	const struct presented_frame last = count->last;

	count->last = frame ? *frame : (struct presented_frame){0};
	count->frames += frame != NULL;
	if (!frame || period <= 0)
		return;
	if (last.wants_next)
		count->missed +=
			moment_later((frame->shown - last.shown + period / 2) / period - 1, 0);
	if (!frame->wants_next)
		count->missed += frame->took / period;
}
