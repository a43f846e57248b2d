/* Only the kind's row in the table: it shows nothing yet. */
#include "activities/shell.h"

static void jigsaw_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void jigsaw_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void jigsaw_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type jigsaw_type = {
	.kind = {.name = "jigsaw", .keys = NULL},
	.invitation = "jigsaw",
	.icon = ICON_JIGSAW,
	.size = sizeof(struct shell *),
	.show = jigsaw_show,
	.targets = jigsaw_targets,
	.select = jigsaw_select,
};
