#include "kiosk/staff/page.h"

#include "base/memory.h"

#include <glib.h>

static const struct {
	const char *name, *label;
	enum icon icon;
	const struct staff_page *page; /* NULL to copy the counts */
} entries[] = {
	{.name = "calibrate",
	 .label = "staff-calibrate",
	 .icon = ICON_TARGET,
	 .page = &calibrate_page},
	{.name = "rotate", .label = "staff-rotate", .icon = ICON_AGAIN, .page = &rotate_page},
	{.name = "clock", .label = "staff-clock", .icon = ICON_CLOCK, .page = &clock_page},
	{.name = "touch", .label = "staff-touch", .icon = ICON_HAND, .page = &touch_page},
	{.name = "sound", .label = "staff-sound", .icon = ICON_SOUND, .page = &sound_page},
	{.name = "findings", .label = "staff-findings", .icon = ICON_FIND, .page = &findings_page},
	{.name = "counts", .label = "staff-counts", .icon = ICON_CHART, .page = &counts_page},
	{.name = "copy", .label = "staff-copy", .icon = ICON_STICK},
	{.name = "power", .label = "staff-shut-down", .icon = ICON_POWER, .page = &power_page},
};

static void menu_build(struct staff *staff, struct staff_view *view)
{
	struct button_spec tiles[COUNT_OF(entries)];
	const char *studio = staff->options->studio_address;
	g_autofree char *note = g_strconcat(staff->options->name, "  ·  Vitrine " VITRINE_VERSION,
					    studio ? "\nStudio: " : NULL, studio, NULL);

	for (int i = 0; i < COUNT_OF(entries); i++)
		tiles[i] = (struct button_spec){.name = entries[i].name,
						.label = staff_label(staff, entries[i].label),
						.icon = entries[i].icon,
						.tag = i};
	staff_view_add_bar(view);
	staff_view_add_note(view, note);
	staff_view_add_tiles(view, tiles, COUNT_OF(tiles));
	staff_view_add_button(view, row_layout_take_end(&view->bar, view->ui->metrics.control),
			      (struct button_spec){.name = "close",
						   .look = BUTTON_PRIMARY,
						   .icon = ICON_CLOSE,
						   .tag = TAG_BACK});
	staff_view_add_title(view, staff_label(staff, "staff-title"));
}

static void copy_counts(struct staff *staff)
{
	struct staff_request request = {.action = STAFF_COPY_COUNTS};
	struct tm time;

	if (staff->platform->ops->local_time(staff->platform, &time))
		strftime(request.day, sizeof request.day, "%Y-%m-%d", &time);
	staff_perform(staff, &request);
}

static void menu_pressed(struct staff *staff, int tag)
{
	if (entries[tag].page)
		staff_go(staff, entries[tag].page);
	else
		copy_counts(staff);
}

const struct staff_page staff_menu_page = {
	.name = "menu",
	.build = menu_build,
	.pressed = menu_pressed,
};
