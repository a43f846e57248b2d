/* Only the kind's row in the table: it shows nothing yet. */
#include "activities/shell.h"

static void pairs_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void pairs_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void pairs_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type pairs_type = {
	.kind = {.name = "pairs", .is_collection = true, .object_keys = (const struct key[]){{0}}},
	.invitation = "pairs",
	.icon = ICON_PAIRS,
	.size = sizeof(struct shell *),
	.show = pairs_show,
	.targets = pairs_targets,
	.select = pairs_select,
};
