/* Whether a child, or someone in a wheelchair, can reach what is on the screen. */
#include "check/inspection.h"

/* Millimetres above the floor. ADA 2010, 308.2, and its advice for ages five to eight. */
enum { LOWEST_REACH = 380, SEATED_REACH = 1220, CHILD_REACH = 1015 };

enum { MAX_CONTROLS = 64 };

static int height_of(const struct inspection *inspection, int row)
{
	const struct screen *screen = &inspection->screen;
	double along = (screen->size.height - row) / screen->pixels_per_mm;

	return (int)lround(inspection->options->height +
			   along * cos(inspection->options->tilt * G_PI / 180));
}

static const char *who_cannot_reach(int height)
{
	return height > SEATED_REACH ? "a child or a wheelchair user" : "a child";
}

static int reach_missed(int height)
{
	return height > SEATED_REACH ? SEATED_REACH : CHILD_REACH;
}

void inspect_height(struct inspection *inspection, const char *subject, int row, struct spot spot)
{
	int height = height_of(inspection, row);
	int lowest = height_of(inspection, inspection->screen.size.height);

	/* If all of the screen is too high, that has been said once already. */
	if (inspection->options->has_height && height > CHILD_REACH &&
	    lowest <= reach_missed(height))
		findings_add(
			&inspection->findings, ADVICE, spot,
			"%s: too high for %s, at %d mm above the floor: paint it lower, or lower the screen by %d mm",
			subject, who_cannot_reach(height), height, height - reach_missed(height));
}

void inspect_mounting(struct inspection *inspection, const struct ui *ui, struct spot spot)
{
	struct stop controls[MAX_CONTROLS];
	int count = ui_stops(ui, Z_KIOSK, Z_MODAL, controls, MAX_CONTROLS);

	for (int i = 0; i < count; i++)
		spot.area = rect_union(spot.area, controls[i].area);
	if (!count || !inspection->options->has_height)
		return;

	int height = height_of(inspection, rect_centre(spot.area).y);

	if (height > CHILD_REACH)
		findings_add(
			&inspection->findings, height > SEATED_REACH ? SPOILS : ADVICE, spot,
			"the controls are too high for %s, at %d mm above the floor: lower the screen by %d mm",
			who_cannot_reach(height), height, height - reach_missed(height));
	else if (height < LOWEST_REACH)
		findings_add(
			&inspection->findings, ADVICE, spot,
			"the controls are too low for a wheelchair user, at %d mm above the floor: raise the screen by %d mm",
			height, LOWEST_REACH - height);
}
