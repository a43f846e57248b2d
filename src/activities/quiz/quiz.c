/* Only the kind's row in the table: it shows nothing yet. */
#include "activities/shell.h"

static void quiz_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void quiz_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void quiz_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type quiz_type = {
	.kind = {.name = "quiz",
		 .needs_no_pictures = true,
		 .has_section_objects = true,
		 .object_keys = (const struct key[]){{.name = "answer1",
						      .kind = VALUE_TEXT,
						      .may_name_picture = true,
						      .help = "An answer"},
						     {0}}},
	.invitation = "quiz",
	.icon = ICON_QUIZ,
	.size = sizeof(struct shell *),
	.show = quiz_show,
	.targets = quiz_targets,
	.select = quiz_select,
};
