/* The view that games of tapping on layered art share. Its targets' ids are objects' indexes. */
#pragma once

#include "activities/layered/art.h"
#include "activities/layered/glows.h"
#include "activities/shell.h"

struct layered_view {
	const struct layered_art *art;
	struct layered_scene *scene;
	struct glows *glows;
};

/* For `show`. Taps then go by the figures' shapes. */
struct layered_view layered_view_show(struct shell *shell, const struct layered_art *art,
				      moment now);

/* The same, but as layered_scene_create_over. */
struct layered_view layered_view_show_over(struct shell *shell, const struct layered_art *art,
					   int first, moment now);

/* What a figure's keys say of it, placed beside it wherever it may move. */
struct callout_spec layered_view_callout(const struct layered_view *view, const struct ui *ui,
					 int index);
