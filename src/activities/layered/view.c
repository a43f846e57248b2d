#include "activities/layered/view.h"

#include "ui/banner.h"

static int pick_figure(void *scene, struct point at)
{
	return layered_scene_pick(scene, NULL, at);
}

struct layered_view layered_view_show(struct shell *shell, const struct layered_art *art,
				      moment now)
{
	struct stage *stage = &shell->stage;
	struct layered_view view = {.art = art, .scene = layered_scene_create(stage, art, now)};
	struct footprint others = art->targets;

	footprint_add_rect(&others, art->screen.size,
			   banner_add_title(stage, art->activity, art->area));
	callouts_avoid(shell->callouts, &others);
	view.glows = glows_create(stage, view.scene, art);
	shell->picker = (struct picker){.pick = pick_figure, .data = view.scene};
	return view;
}

struct callout_spec layered_view_callout(const struct layered_view *view, const struct ui *ui,
					 int index)
{
	const struct figure *figure = &view->art->figures[index];
	struct callout_spec callout = callout_about(ui, figure->object);

	callout.beside = figure_shows(figure) ? figure->shown.bounds : figure->bounds;
	callout.subject = figure->footprint;
	return callout;
}
