/* What was found wrong at the start. It needs no PIN, and turns its own pages. */
#include "kiosk/staff/report.h"

#include <glib.h>

enum { PAGE_SECONDS = 20, MOST_PAGES = 3, CROWDED_SHRINK = 20 };

static void notices_enter(struct staff *staff)
{
	staff->state.report.listing = listing_create();
	for (const char *const *line = staff->options->notices; *line; line++) {
		listing_add(staff->state.report.listing, ROW_PROBLEM, *line, NULL);
		staff_report(staff, "problem", *line);
	}
}

static void notices_build(struct staff *staff, struct staff_view *view)
{
	struct listing *listing = staff->state.report.listing;

	staff_view_add_bar(view);
	staff_view_add_note(view, "The exhibit plays all the same. Touch the screen, or wait.");
	listing_set_shrink(listing, 0);
	if (listing_lay_out(listing, view->ui, view->room) > 1)
		listing_set_shrink(listing, CROWDED_SHRINK);

	int count = listing_lay_out(listing, view->ui, view->room);
	int page = int_min(staff->state.report.page, count - 1);
	g_autofree char *title =
		count > 1 ? g_strdup_printf("Please tell staff (%d / %d)", page + 1, count)
			  : g_strdup("Please tell staff");

	staff->state.report.page_count = int_min(count, MOST_PAGES);
	listing_show(listing, view->ui, view->panel, page);
	staff_view_add_title(view, title);
}

static void notices_tapped(struct staff *staff, struct point at G_GNUC_UNUSED)
{
	staff_go_back(staff);
}

static bool notices_press(struct staff *staff, enum press key G_GNUC_UNUSED)
{
	staff_go_back(staff);
	return true;
}

static moment notices_step(struct staff *staff, moment now)
{
	int page = (int)((now - staff->entered) / seconds(PAGE_SECONDS));
	moment next = staff->entered + (page + 1) * seconds(PAGE_SECONDS);

	if (page >= staff->state.report.page_count) {
		staff_go_back(staff);
	} else if (page != staff->state.report.page) {
		staff->state.report.page = page;
		staff_rebuild(staff);
	}
	return next;
}

const struct staff_page notices_page = {
	.name = "notices",
	.enter = notices_enter,
	.leave = report_leave,
	.build = notices_build,
	.tapped = notices_tapped,
	.press = notices_press,
	.step = notices_step,
};
