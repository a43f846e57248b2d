/* Only the kind's row in the table: it shows nothing yet. */
#include "activities/shell.h"

static void compare_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void compare_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void compare_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type compare_type = {
	.kind = {.name = "compare",
		 .is_collection = true,
		 .object_keys = (const struct key[]){{0}}},
	.invitation = "compare",
	.icon = ICON_COMPARE,
	.size = sizeof(struct shell *),
	.show = compare_show,
	.targets = compare_targets,
	.select = compare_select,
};
