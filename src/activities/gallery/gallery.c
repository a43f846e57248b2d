/* Only the kind's row in the table: it shows nothing yet. */
#include "activities/shell.h"

static void gallery_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void gallery_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void gallery_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type gallery_type = {
	.kind = {.name = "gallery",
		 .is_collection = true,
		 .object_keys =
			 (const struct key[]){
				 {.name = "date", .kind = VALUE_TEXT, .help = "When it was made"},
				 PLACE_KEYS,
				 {0}}},
	.invitation = "gallery",
	.icon = ICON_GALLERY,
	.size = sizeof(struct shell *),
	.show = gallery_show,
	.targets = gallery_targets,
	.select = gallery_select,
};
