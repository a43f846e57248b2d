#include "activities/layered/view.h"

static int pick_figure(void *scene, struct point at)
{
	return layered_scene_pick(scene, NULL, at);
}

struct layered_view layered_view_show_over(struct shell *shell, const struct layered_art *art,
					   int first, moment now)
{
	struct stage *stage = &shell->stage;
	struct layered_view view = {.art = art,
				    .scene = layered_scene_create_over(stage, art, first, now)};

	stage->picture = art->area;
	callouts_avoid(shell->callouts, &art->targets);
	view.glows = glows_create(stage, view.scene, art);
	shell->picker = (struct picker){.pick = pick_figure, .data = view.scene};
	return view;
}

struct layered_view layered_view_show(struct shell *shell, const struct layered_art *art,
				      moment now)
{
	return layered_view_show_over(shell, art, 0, now);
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
