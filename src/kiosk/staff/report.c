#include "kiosk/staff/report.h"

#include <glib.h>

enum { TAG_PREVIOUS, TAG_NEXT };

void report_show(struct staff *staff, struct listing *listing)
{
	staff->state.report.listing = listing;
	staff_rebuild(staff);
}

static void add_pager(struct staff_view *view, struct row_layout *row, int page, int count)
{
	int control = view->ui->metrics.control;
	g_autofree char *words = g_strdup_printf("%d / %d", page + 1, count);

	staff_view_add_button(
		view, row_layout_take_end(row, control),
		(struct button_spec){.name = "next", .icon = ICON_DOWN, .tag = TAG_NEXT});
	panel_add_text(view->panel, row_layout_take_end(row, control),
		       &(struct text){.words = words,
				      .role = TEXT_SMALL,
				      .colour = view->ui->theme.on_background_muted,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
	staff_view_add_button(
		view, row_layout_take_end(row, control),
		(struct button_spec){.name = "previous", .icon = ICON_UP, .tag = TAG_PREVIOUS});
}

/* The pager is in the bar, unless that would leave no room for the title. */
static void add_listing(struct staff *staff, struct staff_view *view)
{
	const struct metrics *metrics = &view->ui->metrics;
	struct listing *listing = staff->state.report.listing;
	struct row_layout foot = {.gap = metrics->gap, .mirrored = view->ui->right_to_left};
	bool is_narrow = rect_width(view->bar.rest) < 6 * metrics->control;
	int count = listing_lay_out(listing, view->ui, view->room);

	if (count > 1 && is_narrow) {
		foot.rest = rect_take_foot(&view->room, metrics->control, metrics->gap);
		count = listing_lay_out(listing, view->ui, view->room);
	}
	staff->state.report.page = int_wrap(staff->state.report.page, count);
	listing_show(listing, view->ui, view->panel, staff->state.report.page);
	if (count > 1)
		add_pager(view, is_narrow ? &foot : &view->bar, staff->state.report.page, count);
}

void report_build(struct staff *staff, const char *title, enum icon icon)
{
	struct staff_view *view = staff->view;

	staff_view_add_bar(view);
	staff_view_add_back(view);
	if (staff->state.report.listing)
		add_listing(staff, view);
	else
		staff_view_show_message(view, icon, staff_label(staff, "staff-wait"));
	staff_view_add_title(view, staff_label(staff, title));
}

void report_turn_page(struct staff *staff, int tag)
{
	staff->state.report.page += tag == TAG_NEXT ? 1 : -1;
	staff_rebuild(staff);
}

void report_leave(struct staff *staff)
{
	job_cancel(staff->state.report.job);
	listing_destroy(staff->state.report.listing);
}
