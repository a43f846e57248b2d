#include "activities/layered/survey.h"

#include "activities/layered/shapes.h"
#include "base/memory.h"

void survey_figures(struct layered_art *art)
{
	struct stage stage = {.scene = scene_create(art->screen.size, art->screen.rotation)};
	struct layered_scene *layers = layered_scene_create(&stage, art, 0);

	for (int i = 0; i < art->figure_count; i++) {
		struct figure *figure = &art->figures[i];

		if (object_is_target(figure->object))
			figure->shown = layered_scene_exposure(layers, figure);
		if (!figure_shows(figure))
			continue;
		footprint_add(&art->targets, &figure->footprint);
		if (figure_is_unseen(art, figure))
			figure->shown.middle = shape_inner_point(layers, figure);
	}
	stage_clear(&stage);
	scene_destroy(stage.scene);
}

/* What is painted needs no marker to be seen, and has one only if it is given `at`. */
static struct picture_place place_of_figure(const struct layered_art *art,
					    const struct figure *figure)
{
	struct rect bounds = figure->shown.bounds;
	struct picture_place place = {.object = figure->object,
				      .at = picture_point_under(figure->shown.middle, art->area),
				      .is_unmarked = !figure_is_unseen(art, figure)};

	if (object_is_placed(figure->object))
		place = place_of_object(figure->object);
	if (place.outline.count || !figure_shows(figure))
		return place;
	place.is_painted = true;
	place.low = picture_point_under(rect_origin(bounds), art->area);
	place.high = picture_point_under((struct point){bounds.x1 - 1, bounds.y1 - 1}, art->area);
	return place;
}

void survey_places(struct layered_art *art)
{
	bool has_markers =
		settings_shared_number(art->activity->settings, &(struct key)MARKERS_KEY) != 0;
	struct size target = size_square(metrics_of(&art->screen).badge);
	struct place_list *places = &art->places;

	places->all = memory_create((size_t)art->figure_count, sizeof *places->all);
	for (const struct figure *figure = art->figures; figure < art->figures + art->figure_count;
	     figure++) {
		if (!object_is_target(figure->object) ||
		    !(figure_shows(figure) || object_is_placed(figure->object)))
			continue;

		struct picture_place place = place_of_figure(art, figure);
		struct rect spot = rect_at(picture_point_on(place.at, art->area), size_square(1));

		place.is_unmarked |= !has_markers;
		places->all[places->count++] = place;
		if (!place.is_painted)
			footprint_add_rect(&art->targets, art->screen.size,
					   rect_centred(target, spot));
	}
}
