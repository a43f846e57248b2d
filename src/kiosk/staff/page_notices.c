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
	struct rect foot = rect_take_foot(&view->room, view->ui->metrics.badge, 0);

	staff_view_add_bar(view);
	listing_set_shrink(listing, 0);
	if (listing_lay_out(listing, view->ui, view->room) > 1)
		listing_set_shrink(listing, CROWDED_SHRINK);

	int count = listing_lay_out(listing, view->ui, view->room);
	int page = int_min(staff->state.report.page, count - 1);
	const char *plea = staff_label(staff, "staff-tell");
	g_autofree char *title =
		count > 1 ? g_strdup_printf("%s (%d / %d)", plea, page + 1, count) : g_strdup(plea);

	staff->state.report.page_count = int_min(count, MOST_PAGES);
	listing_show(listing, view->ui, view->panel, page);
	staff_view_add_title(view, title);
	panel_add_text(view->panel,
		       rect_shift(foot, (struct point){0, -listing_spare_height(listing)}),
		       &(struct text){.words = staff_label(staff, "staff-tell-note"),
				      .role = TEXT_SMALL,
				      .colour = view->ui->theme.on_background_muted,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
	layer_move(panel_layer(view->panel), (struct point){0, listing_spare_height(listing) / 2});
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
