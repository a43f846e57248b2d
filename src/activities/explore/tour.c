#include "activities/explore/tour.h"

/* Of the room's width or height, the most that is kept for the card. */
enum { CARD_PERCENT = 45 };

/* The card goes to the side that is further from the place, because the picture's edge cannot be
 * drawn in from the window's. */
static struct rect beside_card(const struct ui *ui, struct rect room, struct picture_point at)
{
	int width = int_min(ui->metrics.wide_column, rect_width(room) * CARD_PERCENT / 100);
	int height = rect_height(room) * CARD_PERCENT / 100;

	/* A zoom brings up arrows and the label at the foot, which is much of a small screen. */
	if (rect_height(room) < ui->metrics.column)
		room.y1 -= int_min(ui->metrics.thumbnail, rect_height(room) / 2);
	if (ui->screen.size.width > ui->screen.size.height)
		return at.x > 0.5 ? (struct rect){room.x0 + width, room.y0, room.x1, room.y1}
				  : (struct rect){room.x0, room.y0, room.x1 - width, room.y1};
	return at.y > 0.6 ? (struct rect){room.x0, room.y0 + height, room.x1, room.y1}
			  : (struct rect){room.x0, room.y0, room.x1, room.y1 - height};
}

struct viewpoint tour_viewpoint(const struct stage *stage, const struct camera *camera,
				struct rect window, const struct picture_place *place)
{
	return place_viewpoint(place, camera,
			       rect_encloses(window, stage->room)
				       ? beside_card(stage->ui, stage->room, place->at)
				       : rect_intersect(stage->room, window));
}
