#include "kiosk/attract/attraction_layout.h"

#include "activities/activity.h"
#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "ui/wall_label.h"

/* The invitation's share of the screen beside a picture. A band grows towards the last, where
 * its words need it. */
enum { COLUMN_PERCENT = 32, BAND_PERCENT = 30, MOST_BAND_PERCENT = 40 };

/* About two lines, which the invitation keeps clear of. */
static int subtitle_room(const struct metrics *metrics, struct rect room)
{
	return int_min(2 * metrics->control, rect_height(room) / 4);
}

static void divide(struct attraction_layout *layout, struct rect room,
		   const struct metrics *metrics, bool is_swapped)
{
	struct row_layout row = {.rest = room, .gap = metrics->gap, .mirrored = is_swapped};
	int band = int_clamp(metrics->narrow_card, rect_height(room) * BAND_PERCENT / 100,
			     rect_height(room) * MOST_BAND_PERCENT / 100);

	if (rect_width(room) > rect_height(room))
		layout->invitation =
			row_layout_take_start(&row, rect_width(room) * COLUMN_PERCENT / 100);
	else
		layout->invitation =
			(is_swapped ? rect_take_foot : rect_take_top)(&row.rest, band, row.gap);
	layout->picture = row.rest;
}

struct attraction_layout attraction_layout_of(const struct attraction *attraction,
					      const struct exhibit *exhibit,
					      const struct screen *screen)
{
	static const int shifts[] = {0, 100, 50};
	struct screen side = screen_from_side(screen);
	struct metrics metrics = metrics_of(screen);
	const struct activity *shown = attraction->number || !exhibit->attraction_count
					       ? attraction->activity
					       : exhibit->attractions[0];
	int changes = int_max(attraction->number - 1, 0);
	bool is_swapped = changes % 2;
	struct attraction_layout layout = {.company = INVITATION_BESIDE,
					   .facing = screen_near_facing(screen),
					   .invitation = bar_room_above_names(&side, exhibit),
					   .picture = bar_room(&side, exhibit),
					   .language_shift = shifts[changes % COUNT_OF(shifts)]};

	if (!shown || !(attraction->is_still || theme_of(exhibit).is_plain ||
			activity_type_of(shown)->attract.is_calm)) {
		layout.company = shown ? INVITATION_OVER : INVITATION_ALONE;
		if (shown && shown->film && shown->film->subtitles)
			layout.invitation.y1 = int_min(
				layout.invitation.y1,
				layout.picture.y1 - subtitle_room(&metrics, layout.picture));
		return layout;
	}
	/* Turning a table's picture round moves it to the other end too. */
	if (screen->is_table && attraction->is_still && is_swapped) {
		layout.facing = facing_opposite(layout.facing);
		is_swapped = false;
	}

	int margin = size_shorter(side.size) / 24;

	divide(&layout, rect_inset(layout.invitation, margin), &metrics, is_swapped);
	if (attraction->activity && !attraction->is_still &&
	    !attraction->activity->kind->is_collection)
		layout.label = rect_take_foot(
			&layout.picture,
			int_min(wall_label_height(screen) * 5 / 4, rect_height(layout.picture) / 3),
			0);
	return layout;
}

struct rect attraction_room(const struct attraction *attraction, const struct exhibit *exhibit,
			    const struct screen *screen)
{
	struct attraction_layout layout = attraction_layout_of(attraction, exhibit, screen);

	return turn_rect(screen_turn(screen, layout.facing), layout.picture);
}
