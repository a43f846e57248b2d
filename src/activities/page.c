/* Only the kind's row in the table: it shows nothing yet. */
#include "activities/shell.h"

static void page_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void page_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void page_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type page_type = {
	.kind = {.name = "page", .needs_no_pictures = true},
	.invitation = "page",
	.icon = ICON_PAGE,
	.size = sizeof(struct shell *),
	.show = page_show,
	.targets = page_targets,
	.select = page_select,
};
