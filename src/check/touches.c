/* Checks that each object is visible and large enough to touch, using the game's own hit
 * testing. */
#include "check/checker.h"

#include "activities/layered/canvas.h"
#include "activities/layered/picking.h"
#include "check/reach.h"

/* Diameters of a touch target in millimetres: a comfortable one, and the least that is usable. */
enum { GOOD_TARGET = 15, MIN_TARGET = 5 };

/* Visitors will not see anything smaller, however large its touch area is. */
static const double min_visible_mm = 1.5;

struct touch_survey {
	struct checker *checker;
	const struct layered_art *art;
	struct location location;
	struct stage stage;
	struct layered_scene *scene;
	struct pick_map *picks;
	struct markers *markers; /* NULL for art that has no places */
	struct target_list controls;
};

static bool picks(const struct touch_survey *survey, struct point at, const struct figure *figure)
{
	struct marked_scene marked = {.art = survey->art,
				      .scene = survey->scene,
				      .markers = survey->markers,
				      .map = survey->picks};

	return figure->object->index ==
	       (survey->markers ? marked_scene_pick(&marked, at)
				: layered_scene_pick(survey->scene, survey->picks, at));
}

/* Its place, if that has a marker or takes touches by its coordinates; else NULL. */
static const struct picture_place *place_on(const struct touch_survey *survey,
					    const struct figure *figure)
{
	const struct picture_place *place =
		place_list_find(&survey->art->places, figure->object->index);

	return place && (!place->is_unmarked || !place->is_painted) ? place : NULL;
}

static bool is_under_control(const struct touch_survey *survey, struct point at)
{
	for (int i = 0; i < survey->controls.count; i++)
		if (rect_contains(survey->controls.all[i].area, at))
			return true;
	return false;
}

static struct rect within_reach(const struct touch_survey *survey, const struct figure *figure)
{
	const struct layered_art *art = survey->art;
	struct rect area = figure_shows(figure) ? rect_inset(figure->shown.bounds, -art->reach)
						: (struct rect){0};

	if (place_on(survey, figure))
		area = rect_union(area, markers_area(survey->markers, figure->object->index));
	return rect_intersect(area, rect_of(art->screen.size));
}

/* The diameter in millimetres of a disc with the same area as the figure's touch area. Counting
 * stops once it exceeds GOOD_TARGET. */
static double target_width(struct touch_survey *survey, const struct figure *figure)
{
	double pixels_per_mm = survey->art->screen.pixels_per_mm;
	int step = int_max((int)(pixels_per_mm / 2), 1);
	double enough = G_PI / 4 * pow(GOOD_TARGET * pixels_per_mm, 2);
	struct rect area = within_reach(survey, figure);
	double pixels = 0;

	for (int y = area.y0; y < area.y1 && pixels <= enough; y += step)
		for (int x = area.x0; x < area.x1; x += step)
			if (!is_under_control(survey, (struct point){x, y}) &&
			    picks(survey, (struct point){x, y}, figure))
				pixels += step * step;
	return sqrt(pixels * 4 / G_PI) / pixels_per_mm;
}

/* One of the figure's pixels that would take a touch, were nothing over it. */
static bool find_paint(const struct layered_art *art, const struct figure *figure, struct point *at)
{
	for (const struct art_piece *piece = art->pieces; piece < art->pieces + art->piece_count;
	     piece++) {
		struct size size = rect_size(cutout_bounds(piece->frames));

		for (int i = 0; piece->figure == figure && i < size.width * size.height; i++) {
			struct point within = {i % size.width, i / size.width};

			*at = point_add(within, piece->frames->at);
			if ((int)pixel_alpha(image_pixel(piece->frames->image, within)) >
			    piece->threshold)
				return true;
		}
	}
	return false;
}

static void report_unpainted(struct touch_survey *survey, const struct figure *figure,
			     const char *subject, struct location location)
{
	const struct settings *settings = figure->object->settings;
	enum severity severity = settings_has(settings, "text") ? SEVERITY_ERROR : SEVERITY_ADVICE;

	if (settings_has(settings, "colour"))
		checker_report(
			survey->checker, SEVERITY_ERROR, location,
			"%s: its colour is nowhere in the map, so it cannot be touched: copy the colour from the paint program",
			subject);
	else if (figure->top_piece >= 0 && !survey->art->pieces[figure->top_piece].source)
		checker_report(
			survey->checker, SEVERITY_ERROR, location,
			"%s: its outline has no inside, so it cannot be touched: spread its corners out, or give it \"at\" instead",
			subject);
	else if (rect_is_empty(figure->bounds))
		checker_report(
			survey->checker, severity, location,
			"%s: the layer is empty, so it cannot be touched: paint it, or remove it",
			subject);
	else
		checker_report(
			survey->checker, severity, location,
			"%s: too faint to be touched: give it a lower \"threshold\", or role = overlay if it is only a shadow or a glow",
			subject);
}

static void report_hidden(struct touch_survey *survey, const struct figure *figure,
			  const char *subject)
{
	struct location location = survey->location;
	struct point at;
	const struct figure *cover =
		find_paint(survey->art, figure, &at) ? layered_scene_top(survey->scene, at) : NULL;

	location.area = figure->bounds;
	location.source = figure->object->source;
	if (cover)
		checker_report(
			survey->checker, SEVERITY_ERROR, location,
			"%s: wholly covered by \"%s\", so it cannot be touched: move it up the layers, or give \"%s\" role = overlay",
			subject, cover->object->name, cover->object->name);
	else
		report_unpainted(survey, figure, subject, location);
}

/* How many times visitors can enlarge the scene, and still see more of it. */
static double useful_zoom(const struct layered_art *art)
{
	return art->zooms && has_finer_pixels(art->activity->canvas, rect_size(art->area))
		       ? (double)art->activity->canvas.width / rect_width(art->area)
		       : 1;
}

static bool is_too_small_to_see(const struct layered_art *art, const struct figure *figure,
				double zoom)
{
	struct size size = rect_size(figure->shown.bounds);

	return figure->object->role != ROLE_HOTSPOT &&
	       int_max(size.width, size.height) * zoom < min_visible_mm * art->screen.pixels_per_mm;
}

static void check_paint(struct touch_survey *survey, const struct figure *figure,
			const char *subject, struct location location)
{
	const struct layered_art *art = survey->art;
	double width = target_width(survey, figure);
	double zoom = useful_zoom(art);
	enum severity severity = width < MIN_TARGET ? SEVERITY_ERROR : SEVERITY_ADVICE;

	if (width < GOOD_TARGET && is_under_control(survey, figure->shown.middle))
		checker_report(survey->checker, severity, location,
			       "%s: covered by a button: paint it further from the edge", subject);
	else if (is_too_small_to_see(art, figure, zoom))
		checker_report(
			survey->checker, SEVERITY_ERROR, location,
			"%s: too small to see or touch, as under %.1f mm of it shows: paint it larger, or uncover it",
			subject, min_visible_mm);
	else if (is_too_small_to_see(art, figure, 1))
		checker_report(
			survey->checker, SEVERITY_ADVICE, location,
			"%s: too small to see until the scene is enlarged: give it a marker with \"at\"",
			subject);
	else if (width < GOOD_TARGET)
		checker_report(
			survey->checker,
			width * zoom < MIN_TARGET ? SEVERITY_ERROR : SEVERITY_ADVICE, location,
			"%s: too small to touch: near misses included it is about %d mm across, and fingers need %d: paint it larger, uncover it, or raise \"reach\"",
			subject, (int)width, GOOD_TARGET);
}

/* The tour reaches every marker, and a zoom parts those that crowd. */
static void check_place(struct touch_survey *survey, const struct figure *figure,
			const struct picture_place *place, const char *subject,
			struct location location)
{
	const struct layered_art *art = survey->art;
	double width = target_width(survey, figure);

	if (is_under_control(survey, picture_point_on(place->at, art->area)))
		checker_report(
			survey->checker, SEVERITY_ADVICE, location,
			"%s: its marker is covered by a button: move it further from the edge with \"at\", or set look = plain",
			subject);
	else if (width * useful_zoom(art) < MIN_TARGET)
		checker_report(
			survey->checker, place->is_unmarked ? SEVERITY_ERROR : SEVERITY_ADVICE,
			location,
			"%s: so close to other places that it is about %d mm across to a finger: move them apart, or use a larger picture that visitors can zoom into",
			subject, (int)width);
}

static void check_figure(struct touch_survey *survey, const struct figure *figure)
{
	const struct picture_place *place = place_on(survey, figure);
	g_autofree char *subject =
		g_strdup_printf("%s: \"%s\"", survey->art->activity->shown, figure->object->name);
	struct location location = survey->location;

	if (!figure_shows(figure) && (!place || has_region(figure->object)))
		report_hidden(survey, figure, subject);
	if (!figure_shows(figure) && !place)
		return;
	location.area = figure_shows(figure) ? figure->shown.bounds : within_reach(survey, figure);
	location.source = figure->object->source;
	/* A reach that the curator has set holds for paint, marker or no marker. */
	if (place && !(place->is_painted && settings_has(survey->art->activity->settings, "reach")))
		check_place(survey, figure, place, subject, location);
	else
		check_paint(survey, figure, subject, location);
	reach_add_object(survey->checker->reach, figure->object, within_reach(survey, figure),
			 location);
}

/* Steps of the golden angle keep the colours of neighbouring layers apart. */
static uint32_t colour_of(const struct figure *figure)
{
	uint32_t colour = 0xff000000;

	for (int channel = 0; channel < 3; channel++) {
		double wave = cos(figure->object->index * 2.39996 + channel * 2 * G_PI / 3);

		colour |= (uint32_t)lround(165 + 90 * wave) << 8 * channel;
	}
	return colour;
}

static uint32_t dimmed(uint32_t pixel)
{
	return 0xff0a0e12 +
	       ((pixel >> 16 & 255) + 2 * (pixel >> 8 & 255) + (pixel & 255)) / 11 * 0x010101;
}

static void paint_figure(struct touch_survey *survey, const struct figure *figure,
			 struct bitmap *map)
{
	struct size screen = survey->art->screen.size;
	struct rect area = within_reach(survey, figure);
	uint32_t colour = colour_of(figure);

	for (int y = area.y0 * map->size.height / screen.height;
	     y * screen.height < area.y1 * map->size.height; y++)
		for (int x = area.x0 * map->size.width / screen.width;
		     x * screen.width < area.x1 * map->size.width; x++) {
			struct point at = {x * screen.width / map->size.width,
					   y * screen.height / map->size.height};
			uint32_t *pixel = &bitmap_row(map, y)[x];

			if (is_under_control(survey, at) || !picks(survey, at, figure))
				continue;
			*pixel = pixel_over(
				pixel_scale(colour, pick_at(survey->stage.scene, at) ||
								    place_on(survey, figure)
							    ? 215
							    : 80),
				*pixel);
		}
}

static int add_touch_shapes(struct touch_survey *survey, const struct bitmap *view)
{
	const struct layered_art *art = survey->art;
	struct bitmap map = picture_scale(view, screenshot_size(view->size, SCREENSHOT_TOUCHES));

	for (int64_t i = 0; i < rect_area(rect_of(map.size)); i++)
		map.pixels[i] = dimmed(map.pixels[i]);
	for (int i = 0; i < art->figure_count; i++)
		if (figure_shows(&art->figures[i]) || place_on(survey, &art->figures[i]))
			paint_figure(survey, &art->figures[i], &map);

	int shot = screenshots_add(survey->checker->screenshots, &map,
				   &(struct screenshot_caption){.activity = art->activity,
								.kind = SCREENSHOT_TOUCHES,
								.title = "Touch shapes"});

	bitmap_finish(&map);
	return shot;
}

static void add_markers(struct touch_survey *survey, const struct ui *ui)
{
	const struct layered_art *art = survey->art;

	survey->stage.ui =
		ui_create(survey->stage.scene, &art->screen, ui->exhibit, ui->fonts,
			  &(struct ui_style){.language = ui->language, .reduced_motion = true});
	survey->markers = markers_create(&survey->stage, &art->places, Z_CARD);
	markers_follow(survey->markers, art->area, art->window, 0);
}

void check_touches(struct checker *checker, const struct opened_activity *opened,
		   const struct layered_art *art)
{
	struct touch_survey survey = {.checker = checker, .art = art, .location = opened->location};

	survey.stage.scene = scene_create(art->screen.size, art->screen.rotation);
	survey.scene = layered_scene_create(&survey.stage, art, 0);
	if (art->places.count)
		add_markers(&survey, opened->ui);
	survey.picks = pick_map_create(survey.stage.scene);
	ui_list_targets(opened->ui, Z_GAME, Z_TOP, &survey.controls);
	if (opened->view->pixels)
		survey.location.screenshot = add_touch_shapes(&survey, opened->view);
	for (int i = 0; i < art->figure_count; i++)
		if (object_is_target(art->figures[i].object))
			check_figure(&survey, &art->figures[i]);
	pick_map_destroy(survey.picks);
	target_list_finish(&survey.controls);
	stage_clear(&survey.stage);
	g_clear_pointer(&survey.stage.ui, ui_destroy);
	scene_destroy(survey.stage.scene);
}
